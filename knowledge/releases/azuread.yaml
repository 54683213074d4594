# yaml-language-server: $schema=../../docs/knowledge.schema.json

- { kind: release, types: [azuread_application], paths: [identifier_uris], version: 2.0.0, symptom: order, source: https://github.com/hashicorp/terraform-provider-azuread/issues/461 }
- { kind: release, types: [azuread_application_certificate], paths: [application_object_id], version: 2.44.1, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-azuread/issues/1221 }
- { kind: release, types: [azuread_application_federated_identity_credential], paths: [application_object_id], version: 2.44.1, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-azuread/issues/1221 }
- { kind: release, types: [azuread_application_password], paths: [application_object_id], version: 2.44.1, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-azuread/issues/1221 }
- { kind: release, types: [azuread_application_pre_authorized], paths: [application_object_id], version: 2.44.1, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-azuread/issues/1221 }
- { kind: release, types: [azuread_conditional_access_policy], paths: [session_controls], version: 2.50.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-azuread/issues/1382 }
- { kind: release, types: [azuread_user], paths: [account_enabled, show_in_address_list], version: 2.34.1, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-azuread/issues/1023 }
