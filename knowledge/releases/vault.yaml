# yaml-language-server: $schema=../../docs/knowledge.schema.json

- { kind: release, types: [vault_approle_auth_backend_role], paths: [policies, period, token_policies, token_period], version: 2.11.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-vault/pull/744 }
- { kind: release, types: [vault_azure_secret_backend_role], paths: [max_ttl, explicit_max_ttl], version: 5.3.0, symptom: unset, source: https://github.com/hashicorp/terraform-provider-vault/pull/2581 }
- { kind: release, types: [vault_database_secret_backend_connection], paths: [mongodb.connection_url], version: 2.8.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-vault/pull/659 }
- { kind: release, types: [vault_jwt_auth_backend], paths: [oidc_client_secret], version: 2.16.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-vault/pull/803 }
- { kind: release, types: [vault_jwt_auth_backend], paths: [provider_config], version: 5.11.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-vault/pull/2993 }
- { kind: release, types: [vault_kubernetes_auth_backend_config], paths: [kubernetes_ca_cert], version: 3.3.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-vault/pull/1337 }
- { kind: release, types: [vault_rabbitmq_secret_backend_role], paths: [vhost, vhost_topic], version: 5.9.0, symptom: order, source: https://github.com/hashicorp/terraform-provider-vault/pull/2872 }
- { kind: release, types: [vault_ssh_secret_backend_role], paths: [default_extensions, default_extensions_template, exclude_cidr_list, port], version: 5.8.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-vault/pull/2747 }
