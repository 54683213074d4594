# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: order
  types: [google_cloudbuild_trigger]
  paths: [build.step]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/cloudbuild_trigger.html.markdown

- kind: order
  types: [google_bigquery_table]
  paths: [clustering]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/google/services/bigquery/resource_bigquery_table.go

- kind: order
  types: [google_compute_firewall]
  paths: [allow.ports, deny.ports]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_firewall.html.markdown

- kind: order
  types: [google_compute_subnetwork]
  paths: [secondary_ip_range]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-google/issues/16026

- kind: order
  types: [google_*_iam_binding]
  paths: [members]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/google_project_iam.html.markdown

- kind: order
  types: [google_storage_bucket]
  paths:
    - lifecycle_rule.condition.matches_prefix
    - lifecycle_rule.condition.matches_suffix
    - lifecycle_rule.condition.matches_storage_class
    - cors.origin
    - cors.method
    - cors.response_header
  matters: false
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/storage_bucket.html.markdown

- kind: synonyms
  types: [google_compute_firewall]
  paths: [allow.protocol, deny.protocol]
  groups: [["1", icmp], ["6", tcp], ["17", udp], ["50", esp], ["51", ah], ["132", sctp]]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_firewall.html.markdown

- kind: spelling
  types: [google_compute_firewall]
  paths: [network]
  spellings: [short-name]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_firewall.html.markdown

- kind: spelling
  types: [google_compute_instance]
  paths: [network_interface.network, network_interface.subnetwork, boot_disk.source, attached_disk.source]
  spellings: [short-name]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_instance.html.markdown

- kind: spelling
  types: [google_bigquery_table]
  paths: [schema.type, schema.mode, schema.*fields.type, schema.*fields.mode]
  spellings: [case]
  ignored: true
  source: https://github.com/GoogleCloudPlatform/magic-modules/pull/4943

- kind: synonyms
  types: [google_bigquery_table]
  paths: [schema.type, schema.*fields.type]
  groups: [[INTEGER, INT64], [FLOAT, FLOAT64], [BOOLEAN, BOOL]]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/google/services/bigquery/resource_bigquery_table.go

- kind: meaningful-empty
  types: [google_pubsub_subscription]
  paths: [expiration_policy, retry_policy]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/pubsub_subscription.html.markdown

- kind: meaningful-empty
  types: [google_compute_firewall]
  paths: [priority]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_firewall.html.markdown

- kind: meaningful-empty
  types: [google_compute_instance, google_compute_instance_template]
  paths: [network_interface.access_config, boot_disk.auto_delete]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_instance.html.markdown

- kind: meaningful-empty
  types: [google_storage_bucket]
  paths: [lifecycle_rule.condition.send_*_if_zero, soft_delete_policy]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/storage_bucket.html.markdown

- kind: meaningful-empty
  types: [google_sql_database_instance]
  paths: [settings.disk_autoresize]
  source: https://github.com/hashicorp/terraform-provider-google/issues/9845

- kind: default
  types: [google_bigquery_table]
  paths: [schema.mode, schema.*fields.mode]
  values: [NULLABLE]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/google/services/bigquery/resource_bigquery_table.go

- kind: default
  types: [google_monitoring_dashboard]
  paths: [dashboard_json.*.targetAxis]
  values: [Y1]
  source: https://github.com/hashicorp/terraform-provider-google/issues/9976

- kind: default
  types: [google_monitoring_dashboard]
  paths: [dashboard_json.name, dashboard_json.etag]
  source: https://github.com/GoogleCloudPlatform/magic-modules/pull/16878

- kind: default
  types: [google_pubsub_subscription]
  paths: [push_config.attributes.x-goog-version]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/pubsub_subscription.html.markdown

- kind: default
  types: [google_pubsub_subscription]
  paths: [expiration_policy.ttl]
  values: [2678400s]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/pubsub_subscription.html.markdown

- kind: default
  types: [google_pubsub_subscription]
  paths: [dead_letter_policy.max_delivery_attempts]
  values: ["5"]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/pubsub_subscription.html.markdown

- kind: default
  types: [google_cloud_run_service]
  paths:
    - template.metadata.annotations.run.googleapis.com/sandbox
    - template.metadata.annotations.autoscaling.knative.dev/maxScale
    - template.metadata.labels.run.googleapis.com/startupProbeType
  source: https://github.com/GoogleCloudPlatform/magic-modules/blob/main/mmv1/templates/terraform/constants/cloud_run_service.go.tmpl

- kind: default
  types: [google_cloud_run_service]
  paths: [template.metadata.annotations.run.googleapis.com/startup-cpu-boost]
  source: https://github.com/GoogleCloudPlatform/magic-modules/pull/8918

- kind: default
  types: [google_cloud_run_service]
  paths: [metadata.annotations.run.googleapis.com/ingress]
  values: [all]
  source: https://github.com/GoogleCloudPlatform/magic-modules/pull/7938

- kind: default
  types: [google_compute_subnetwork]
  paths: [secondary_ip_range.reserved_internal_range]
  source: https://github.com/terraform-google-modules/terraform-google-network/pull/693

- kind: order
  types: [google_firestore_index]
  paths: [fields]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/firestore_index.html.markdown

- kind: default
  types: [google_cloud_run_service]
  paths: [template.metadata.annotations.run.googleapis.com/vpc-access-egress]
  values: [private-ranges-only]
  beside: run.googleapis.com/vpc-access-connector
  source: https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/commit/950ad088e9052c6fb37fe367451c42b12701e3d3
