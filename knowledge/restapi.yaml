# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: exemption
  types: [restapi_object]
  paths: [data]
  list: ignore_changes_to
  source: https://github.com/alphagov/govuk-infrastructure/commit/960b6d31d8acb1b35e7718a2047aad5be48b9ec5
