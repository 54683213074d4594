# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: quirk
  types: [databricks_permissions]
  paths: [access_control]
  cause: not-persisted
  shape: set
  conditional: true
  why: Of several levels for one user or group, Databricks returns only the highest.
  fix: If one is listed twice, keep only its highest level.
  source: https://github.com/databricks/terraform-provider-databricks/blob/main/docs/resources/permissions.md
