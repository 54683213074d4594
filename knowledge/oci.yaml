# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: owner
  types: [oci_*]
  paths: ["*defined_tags.Oracle-Tags.*"]
  cause: competing-owner
  owner: the tenancy's tag defaults
  evident: true
  fix: List these tags in the provider's ignore_defined_tags.
  source: https://github.com/oracle/terraform-provider-oci/issues/1283
