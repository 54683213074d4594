# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: quirk
  types: [okta_auth_server_default]
  paths: [credentials_rotation_mode]
  cause: not-persisted
  shape: edit
  why: Okta often ignores `MANUAL` here, and goes on rotating the keys itself.
  fix: If automatic rotation is what you want, set `AUTO`.
  source: https://github.com/okta/terraform-provider-okta/blob/master/docs/resources/auth_server_default.md
