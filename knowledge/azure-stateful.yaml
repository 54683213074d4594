# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: stateful
  types:
    - azurerm_resource_group
    - azurerm_key_vault
    - azurerm_key_vault_key
    - azurerm_key_vault_secret
    - azurerm_key_vault_certificate
    - azurerm_key_vault_managed_hardware_security_module
    - azurerm_log_analytics_workspace
    - azurerm_linux_virtual_machine
    - azurerm_windows_virtual_machine
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/guides/features-block.html.markdown

- kind: stateful
  types:
    - azurerm_storage_account
    - azurerm_storage_container
    - azurerm_storage_share
    - azurerm_storage_table
    - azurerm_storage_queue
    - azurerm_storage_data_lake_gen2_filesystem
    - azurerm_container_registry
    - azurerm_app_configuration
  source: https://github.com/equinor/terraform-baseline/issues/184

- kind: stateful
  types:
    - azurerm_mssql_server
    - azurerm_mssql_database
    - azurerm_mssql_managed_instance
    - azurerm_mssql_managed_database
    - azurerm_postgresql_server
    - azurerm_postgresql_database
    - azurerm_postgresql_flexible_server
    - azurerm_postgresql_flexible_server_database
    - azurerm_mysql_flexible_server
    - azurerm_mysql_flexible_database
    - azurerm_cosmosdb_account
    - azurerm_cosmosdb_*_database
    - azurerm_cosmosdb_sql_container
    - azurerm_cosmosdb_mongo_collection
    - azurerm_cosmosdb_table
    - azurerm_cosmosdb_cassandra_cluster
    - azurerm_cosmosdb_postgresql_cluster
    - azurerm_redis_cache
    - azurerm_synapse_sql_pool
    - azurerm_search_service
  source: https://github.com/MicrosoftDocs/architecture-center/blob/main/docs/guide/technology-choices/data-options.md

- kind: stateful
  types: [azurerm_managed_disk, azurerm_snapshot]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/snapshot.html.markdown

- kind: stateful
  types: [azurerm_eventhub, azurerm_eventhub_namespace]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/eventhub.html.markdown

- kind: stateful
  types: [azurerm_servicebus_queue, azurerm_servicebus_namespace]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/servicebus_queue.html.markdown
