# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: spelling
  types: [snowflake_*]
  paths: [name, database, schema, column.name, column.masking_policy]
  spellings: [case]
  ignored: false
  source: https://github.com/airbytehq/airbyte/issues/28638

- kind: synonyms
  types: [snowflake_table]
  paths: [column.type]
  groups: [[VARCHAR, STRING, TEXT]]
  source: https://github.com/snowflakedb/terraform-provider-snowflake/issues/760

- kind: synonyms
  types: [snowflake_table]
  paths: [column.type]
  groups: [[VARCHAR, VARCHAR(16777216)]]
  source: https://github.com/snowflakedb/terraform-provider-snowflake/issues/1271

- kind: owner
  types: [postgresql_role]
  paths: [roles]
  cause: competing-owner
  owner: a postgresql_grant_role resource
  fix: >-
    List all of its roles in `roles`, those that are granted separately too, or add `roles` to `ignore_changes` on the
    role.
  source: https://github.com/cyrilgdn/terraform-provider-postgresql/issues/583
  rivalTypes: [postgresql_grant_role]

- kind: owner
  types: [mongodbatlas_advanced_cluster, mongodbatlas_cluster]
  paths: ["*.instance_size", "*disk_size_gb", "*.disk_iops", provider_instance_size_name]
  cause: competing-owner
  owner: Atlas auto-scaling
  fix: >-
    On an advanced cluster with provider 2.3.0 or later, set use_effective_fields to true. Otherwise add the size to
    ignore_changes.
  source: https://github.com/mongodb/terraform-provider-mongodbatlas/issues/3427

- kind: quirk
  types: [elasticsearch_index]
  paths: [mappings]
  cause: equivalent-document
  shape: edit
  why: The cluster returns the mappings in compact form, and the provider compares them as text.
  fix: Pass the mappings through jsonencode().
  source: https://github.com/phillbaker/terraform-provider-elasticsearch/issues/362

- kind: stateful
  types: [snowflake_database, snowflake_schema, snowflake_table]
  source: https://github.com/snowflakedb/terraform-provider-snowflake/issues/760

- kind: stateful
  types: [mongodbatlas_cluster, mongodbatlas_advanced_cluster]
  source: https://github.com/mongodb/terraform-provider-mongodbatlas/issues/3427

- kind: stateful
  types: [elasticsearch_index]
  source: https://github.com/phillbaker/terraform-provider-elasticsearch/issues/362

- kind: stateful
  types: [confluent_kafka_topic]
  source: https://github.com/confluentinc/terraform-provider-confluent/issues/223

- kind: stateful
  types: [postgresql_database]
  source: https://github.com/cyrilgdn/terraform-provider-postgresql/blob/main/website/docs/r/postgresql_database.html.markdown

- kind: meaningful-empty
  types: [postgresql_database]
  paths: [connection_limit, allow_connections]
  source: https://github.com/cyrilgdn/terraform-provider-postgresql/blob/main/website/docs/r/postgresql_database.html.markdown

- kind: quirk
  types: [postgresql_grant, postgresql_default_privileges]
  paths: [privileges]
  cause: value-format
  rewrites: [[ALL, "*"]]
  why: PostgreSQL returns each privilege that `ALL` stands for.
  fix: List the privileges one by one in place of `ALL`.
  source: https://github.com/cyrilgdn/terraform-provider-postgresql/blob/main/postgresql/helpers.go
