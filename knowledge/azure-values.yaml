# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: order
  types: [azurerm_virtual_network, azurerm_virtual_network_dns_servers, azurerm_network_interface]
  paths: [dns_servers]
  matters: true
  source: https://github.com/MicrosoftDocs/azure-docs/blob/main/articles/virtual-network/manage-virtual-network.md

- kind: order
  types: [azurerm_key_vault, azurerm_key_vault_access_policy]
  paths:
    - access_policy
    - key_permissions
    - secret_permissions
    - certificate_permissions
    - storage_permissions
    - access_policy.key_permissions
    - access_policy.secret_permissions
    - access_policy.certificate_permissions
    - access_policy.storage_permissions
  matters: false
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/key_vault.html.markdown

- kind: spelling
  types: [azurerm_*, azapi_resource]
  paths: [location, geo_location.location, georeplications.location, additional_location.location]
  spellings: [case-and-spaces]
  ignored: true
  source: https://github.com/hashicorp/go-azure-helpers/blob/main/resourcemanager/location/normalize.go

- kind: spelling
  types: [azurerm_*]
  paths: [resource_group_name]
  spellings: [case]
  ignored: true
  source: https://github.com/MicrosoftDocs/azure-docs/blob/main/articles/azure-resource-manager/management/resource-name-rules.md

- kind: spelling
  types: [azurerm_resource_group]
  paths: [name]
  spellings: [case]
  ignored: true
  source: https://github.com/MicrosoftDocs/azure-docs/blob/main/articles/azure-resource-manager/management/resource-name-rules.md

- kind: spelling
  types: [azurerm_role_assignment]
  paths: [scope]
  spellings: [case]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/24434

- kind: spelling
  types: [azurerm_key_vault, azurerm_key_vault_access_policy]
  paths:
    - key_permissions
    - secret_permissions
    - certificate_permissions
    - storage_permissions
    - access_policy.key_permissions
    - access_policy.secret_permissions
    - access_policy.certificate_permissions
    - access_policy.storage_permissions
  spellings: [case]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-azurerm/pull/10593

- kind: spelling
  types: [azurerm_storage_account, azurerm_storage_account_static_website]
  paths: [index_document, error_404_document, static_website.index_document, static_website.error_404_document]
  spellings: [case]
  ignored: false
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_account.html.markdown

- kind: meaningful-empty
  types: [azurerm_subnet]
  paths: [default_outbound_access_enabled, private_link_service_network_policies_enabled]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/subnet.html.markdown

- kind: meaningful-empty
  types: [azurerm_*_web_app*, azurerm_*_function_app*]
  paths:
    - enabled
    - builtin_logging_enabled
    - public_network_access_enabled
    - "*_publish_basic_authentication_enabled"
    - auth_settings_v2.require_https
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/linux_function_app.html.markdown

- kind: meaningful-empty
  types: [azurerm_storage_account]
  paths:
    - enable_https_traffic_only
    - https_traffic_only_enabled
    - blob_properties.delete_retention_policy
    - static_website
  notInSchema: [enable_https_traffic_only]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_account.html.markdown

- kind: meaningful-empty
  types: [azurerm_kubernetes_cluster]
  paths: [monitor_metrics]
  source: https://github.com/Azure/terraform-azurerm-aks/issues/701

- kind: default
  types: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
  paths: [upgrade_settings.max_surge, default_node_pool.upgrade_settings.max_surge]
  values: [10%]
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/24020

- kind: default
  types: [azurerm_storage_account]
  paths: [access_tier]
  values: [Hot]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_account.html.markdown

- kind: default
  types: [azurerm_key_vault]
  paths: [soft_delete_retention_days]
  values: ["90"]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/key_vault.html.markdown

- kind: spelling
  types: [azurerm_storage_blob]
  paths: [name]
  spellings: [case, trailing-dot, trailing-slash, number]
  ignored: false
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_blob.html.markdown

- kind: meaningful-empty
  types: [azurerm_servicebus_queue]
  paths: [enable_batched_operations, batched_operations_enabled]
  notInSchema: [enable_batched_operations]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/servicebus_queue.html.markdown
