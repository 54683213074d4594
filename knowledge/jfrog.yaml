# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: default
  types: [platform_permission]
  paths: [artifact.actions.groups]
  values: ["[]"]
  source: https://github.com/jfrog/terraform-provider-platform/issues/70
