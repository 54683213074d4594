# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: spelling
  types: [vault_*]
  paths: [ttl, max_ttl]
  spellings: [seconds]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-vault/issues/1524

- kind: quirk
  types: [vault_jwt_auth_backend]
  paths: [oidc_client_secret]
  cause: not-persisted
  why: Vault never returns the client secret, and older providers overwrite it on every read.
  fix: Keep the secret, which is in force, and upgrade the Vault provider.
  source: https://github.com/hashicorp/terraform-provider-vault/pull/768

- kind: quirk
  types: [vault_generic_endpoint]
  paths: [data_json]
  cause: not-persisted
  why: Many endpoints return other fields than were written, and leave secrets out.
  fix: >-
    Set `ignore_absent_fields` to true, which compares only the fields that you write. For an endpoint that cannot be
    read, `disable_read` ends it, and hides all drift.
  source: https://github.com/hashicorp/terraform-provider-vault/blob/main/website/docs/r/generic_endpoint.html.md

- kind: owner
  types: [vault_identity_group]
  paths: [policies]
  cause: competing-owner
  owner: a vault_identity_group_policies resource
  fix: >-
    Grant all of the group's policies through `vault_identity_group_policies` resources, and then set
    `external_policies` to true on the group.
  source: https://github.com/hashicorp/terraform-provider-vault/pull/321
  rivalTypes: [vault_identity_group_policies]

- kind: owner
  types: [vault_identity_group]
  paths: [member_entity_ids]
  cause: competing-owner
  owner: a vault_identity_group_member_entity_ids resource, or a login to an external group
  fix: Set external_member_entity_ids to true on the group.
  source: https://github.com/hashicorp/terraform-provider-vault/pull/724

- kind: order
  types: [vault_identity_group]
  paths: [policies, member_entity_ids, member_group_ids]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-vault/pull/301

- kind: stateful
  types: [vault_mount]
  source: https://github.com/hashicorp/terraform-provider-vault/blob/main/website/docs/r/mount.html.md
