# yaml-language-server: $schema=../../docs/knowledge.schema.json

- {
    kind: release,
    types: [azurerm_api_management],
    paths: [],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/7299,
  }
- {
    kind: release,
    types: [azurerm_api_management_custom_domain],
    paths: [],
    version: 2.51.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/10636,
  }
- {
    kind: release,
    types: [azurerm_api_management_identity_provider_aad],
    paths: [client_secret],
    version: 2.18.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/7529,
  }
- {
    kind: release,
    types: [azurerm_app_configuration_feature],
    paths: [configuration_store_id],
    version: 4.27.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/29285,
  }
- {
    kind: release,
    types: [azurerm_app_configuration_key],
    paths: [configuration_store_id],
    version: 4.27.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/29285,
  }
- {
    kind: release,
    types: [azurerm_app_service_environment_v3],
    paths: [allow_new_private_endpoint_connections],
    version: 4.41.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30391,
  }
- {
    kind: release,
    types: [azurerm_app_service_managed_certificate],
    paths: [],
    version: 2.40.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/9701,
  }
- {
    kind: release,
    types: [azurerm_application_gateway],
    paths: [],
    version: 1.19.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/2054,
  }
- {
    kind: release,
    types: [azurerm_automation_schedule],
    paths: [expiry_time],
    version: 3.63.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/21886,
  }
- {
    kind: release,
    types: [azurerm_cdn_frontdoor_route],
    paths: [cdn_frontdoor_origin_group_id],
    version: 5.1.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/32980,
  }
- {
    kind: release,
    types: [azurerm_container_app_environment],
    paths: [infrastructure_resource_group_name],
    version: 3.116.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/27007,
  }
- {
    kind: release,
    types: [azurerm_cosmosdb_account],
    paths: [default_identity_type],
    version: 3.115.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26525,
  }
- {
    kind: release,
    types: [azurerm_cosmosdb_account],
    paths: [geo_location.zone_redundant],
    version: 4.78.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/32620,
  }
- {
    kind: release,
    types: [azurerm_databricks_workspace],
    paths: [managed_disk_cmk_key_vault_key_id, managed_services_cmk_key_vault_key_id],
    version: 5.2.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/33136,
  }
- {
    kind: release,
    types: [azurerm_dev_center_project],
    paths: [dev_center_id],
    version: 5.1.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/32798,
  }
- {
    kind: release,
    types: [azurerm_dev_test_lab],
    paths: [key_vault_id],
    version: 2.94.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/15054,
  }
- {
    kind: release,
    types: [azurerm_eventgrid_system_topic],
    paths: [source_resource_id],
    version: 4.40.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30379,
  }
- {
    kind: release,
    types: [azurerm_eventhub],
    paths: [message_retention],
    version: 4.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30169,
  }
- {
    kind: release,
    types: [azurerm_federated_identity_credential],
    paths: [],
    version: 3.42.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/20219,
  }
- {
    kind: release,
    types: [azurerm_iothub],
    paths: [endpoint.connection_string, file_upload.connection_string],
    version: 2.79.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/13517,
  }
- {
    kind: release,
    types: [azurerm_iothub_shared_access_policy],
    paths: [primary_connection_string, secondary_connection_string],
    version: 2.22.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/8017,
  }
- {
    kind: release,
    types: [azurerm_key_vault],
    paths: [],
    version: 2.34.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/8983,
  }
- {
    kind: release,
    types: [azurerm_key_vault],
    paths: [soft_delete_retention_days],
    version: 2.42.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/10088,
  }
- {
    kind: release,
    types: [azurerm_kubernetes_cluster],
    paths: [],
    version: 4.68.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/32117,
  }
- {
    kind: release,
    types: [azurerm_kubernetes_cluster],
    paths: [azure_policy_enabled],
    version: 4.55.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30917,
  }
- {
    kind: release,
    types: [azurerm_kubernetes_cluster],
    paths: [default_node_pool.upgrade_settings],
    version: 3.111.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26541,
  }
- {
    kind: release,
    types: [azurerm_kubernetes_cluster_node_pool],
    paths: [upgrade_settings],
    version: 3.111.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26541,
  }
- {
    kind: release,
    types: [azurerm_kubernetes_cluster_node_pool],
    paths: [windows_profile.outbound_nat_enabled],
    version: 3.100.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/25644,
  }
- {
    kind: release,
    types: [azurerm_lb_probe],
    paths: [protocol],
    version: 1.37.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/4631,
  }
- {
    kind: release,
    types: [azurerm_lb_rule],
    paths: [protocol],
    version: 1.37.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/4631,
  }
- {
    kind: release,
    types: [azurerm_linux_function_app],
    paths: [app_settings],
    version: 3.28.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/18836,
  }
- {
    kind: release,
    types: [azurerm_linux_function_app],
    paths: [site_config.cors],
    version: 4.19.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/28703,
  }
- {
    kind: release,
    types: [azurerm_linux_function_app_slot],
    paths: [app_settings],
    version: 3.28.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/18836,
  }
- {
    kind: release,
    types: [azurerm_management_group_policy_remediation],
    paths: [policy_definition_reference_id],
    version: 4.47.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30736,
  }
- {
    kind: release,
    types: [azurerm_monitor_activity_log_alert],
    paths: [criteria.service_health],
    version: 2.57.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/11383,
  }
- {
    kind: release,
    types: [azurerm_mssql_database_vulnerability_assessment_rule_baseline],
    paths: [],
    version: 3.0.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/14759,
  }
- {
    kind: release,
    types: [azurerm_mssql_managed_instance_active_directory_administrator],
    paths: [],
    version: 2.99.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/15725,
  }
- {
    kind: release,
    types: [azurerm_mssql_virtual_machine],
    paths: [],
    version: 2.43.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/10125,
  }
- {
    kind: release,
    types: [azurerm_pim_active_role_assignment],
    paths: [ticket],
    version: 3.105.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26059,
  }
- {
    kind: release,
    types: [azurerm_pim_eligible_role_assignment],
    paths: [ticket],
    version: 3.105.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26059,
  }
- {
    kind: release,
    types: [azurerm_resource_group_policy_remediation],
    paths: [policy_definition_reference_id],
    version: 4.47.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30736,
  }
- {
    kind: release,
    types: [azurerm_resource_policy_remediation],
    paths: [policy_definition_reference_id],
    version: 4.47.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30736,
  }
- {
    kind: release,
    types: [azurerm_role_management_policy],
    paths: [activation_rules.approval_stage],
    version: 4.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/29084,
  }
- {
    kind: release,
    types: [azurerm_service_plan],
    paths: [sku_name],
    version: 4.54.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30907,
  }
- {
    kind: release,
    types: [azurerm_servicebus_topic],
    paths: [],
    version: 4.19.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26680,
  }
- {
    kind: release,
    types: [azurerm_signalr_service],
    paths: [connectivity_logs_enabled, http_request_logs_enabled, messaging_logs_enabled],
    version: 4.61.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/31566,
  }
- {
    kind: release,
    types: [azurerm_storage_account],
    paths: [customer_managed_key],
    version: 3.113.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26218,
  }
- {
    kind: release,
    types: [azurerm_storage_data_lake_gen2_filesystem],
    paths: [ace],
    version: 3.39.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/18494,
  }
- {
    kind: release,
    types: [azurerm_storage_data_lake_gen2_path],
    paths: [ace],
    version: 3.39.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/18494,
  }
- {
    kind: release,
    types: [azurerm_subscription_policy_remediation],
    paths: [policy_definition_reference_id],
    version: 4.47.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30736,
  }
- {
    kind: release,
    types: [azurerm_synapse_spark_pool],
    paths: [],
    version: 3.116.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26953,
  }
- {
    kind: release,
    types: [azurerm_virtual_network],
    paths: [address_space],
    version: 3.101.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/23793,
  }
- {
    kind: release,
    types: [azurerm_virtual_network],
    paths: [address_space],
    version: 4.37.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/30073,
  }
- {
    kind: release,
    types: [azurerm_virtual_network_gateway],
    paths: [vpn_client_configuration.vpn_client_protocols],
    version: 2.13.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/7168,
  }
- {
    kind: release,
    types: [azurerm_windows_function_app],
    paths: [app_settings],
    version: 3.28.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/18836,
  }
- {
    kind: release,
    types: [azurerm_windows_function_app_slot],
    paths: [app_settings],
    version: 3.28.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/18836,
  }
- {
    kind: release,
    types: [azurerm_windows_web_app],
    paths: [site_config.always_on, logs.application_logs],
    version: 4.28.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/29150,
  }
- {
    kind: release,
    types: [azurerm_windows_web_app_slot],
    paths: [site_config.always_on, logs.application_logs],
    version: 4.28.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-azurerm/issues/29150,
  }
