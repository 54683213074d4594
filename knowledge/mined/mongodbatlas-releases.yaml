# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [mongodbatlas_federated_settings_org_config], paths: [post_auth_role_grants, data_access_identity_provider_ids], version: 2.11.0, symptom: order, source: https://github.com/mongodb/terraform-provider-mongodbatlas/pull/4384}
