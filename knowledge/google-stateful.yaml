# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: stateful
  types:
    - google_project
    - google_sql_database_instance
    - google_sql_database
    - google_bigquery_dataset
    - google_bigquery_table
  source: https://github.com/sourcegraph/sourcegraph-public-snapshot/pull/59228

- kind: stateful
  types: [google_spanner_instance, google_spanner_database, google_bigtable_instance, google_bigtable_table]
  source: https://github.com/hashicorp/terraform-provider-google/issues/6898

- kind: stateful
  types: [google_compute_disk, google_compute_region_disk, google_compute_snapshot]
  source: https://github.com/hashicorp/terraform-provider-google/issues/12317

- kind: stateful
  types: [google_storage_bucket]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/storage_bucket.html.markdown

- kind: stateful
  types: [google_kms_crypto_key, google_kms_crypto_key_version]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/kms_crypto_key.html.markdown

- kind: stateful
  types: [google_pubsub_subscription, google_pubsub_topic]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/pubsub_subscription.html.markdown

- kind: stateful
  types:
    - google_filestore_instance
    - google_firestore_database
    - google_redis_instance
    - google_redis_cluster
    - google_memorystore_instance
  source: https://cookiemr.github.io/gcp_ace_notes/summary_cstorage_and_databases.html

- kind: stateful
  types: [google_alloydb_cluster]
  source: https://vettom.github.io/Reference/Certification/DB-storege

- kind: stateful
  types: [google_secret_manager_secret]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/secret_manager_secret.html.markdown

- kind: stateful
  types: [google_artifact_registry_repository]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/artifact_registry_repository.html.markdown
