# yaml-language-server: $schema=../docs/knowledge.schema.json

# People make passwords and tokens with these, and the provider marks neither.
- kind: secret
  types: [random_string]
  paths: [id, result]
  source: https://registry.terraform.io/providers/hashicorp/random/latest/docs/resources/string

- kind: secret
  types: [random_id]
  paths: [id, hex, dec, b64_std, b64_url]
  source: https://registry.terraform.io/providers/hashicorp/random/latest/docs/resources/id
