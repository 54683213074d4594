# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: quirk
  types: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
  paths: [upgrade_settings, default_node_pool.upgrade_settings]
  cause: server-default
  shape: unset
  why: AKS gives a node pool upgrade settings when the configuration has none.
  fix: Add an upgrade_settings block with the values that the plan removes, usually a max_surge of "10%".
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/24020

- kind: quirk
  types: [azurerm_kubernetes_cluster_node_pool]
  paths: [node_taints, node_labels.kubernetes.azure.com/scalesetpriority]
  cause: server-default
  shape: unset
  why: AKS adds a taint and a label to every Spot pool.
  fix: On a Spot pool, declare the kubernetes.azure.com/scalesetpriority taint and label.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/kubernetes_cluster_node_pool.html.markdown

- kind: quirk
  types: [azurerm_monitor_diagnostic_setting]
  paths: [log, metric, enabled_log.retention_policy]
  notInSchema: [log]
  cause: server-default
  shape: unset
  why: Azure returns every log and metric category of the target, even those that were left out.
  fix: >-
    Declare the categories that the plan removes as Azure returns them, with `enabled` as it is, or move to
    `enabled_log` and `enabled_metric` blocks.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/10388

- kind: quirk
  types: [azurerm_monitor_diagnostic_setting]
  paths: [enabled_log.retention_policy.days, enabled_log.retention_policy.enabled]
  cause: not-persisted
  why: Azure no longer keeps a retention policy on a diagnostic setting.
  fix: Set the retention on the workspace or with `azurerm_storage_management_policy`, and leave `retention_policy` out.
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/23025

- kind: quirk
  types: [azurerm_subnet, azurerm_virtual_network]
  paths: [delegation.service_delegation.actions, subnet.delegation.service_delegation.actions]
  cause: server-default
  why: Azure sets the actions of a delegation itself, according to the service.
  fix: List exactly the actions that Azure returns.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/subnet.html.markdown

- kind: quirk
  types: [azurerm_subnet, azurerm_virtual_network]
  paths: [address_prefixes, address_space]
  cause: server-default
  shape: unset
  conditional: true
  why: With `ip_address_pool`, Azure allocates the addresses and writes them here. They cannot be configured beside it.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/subnet.html.markdown

- kind: quirk
  types: [azurerm_postgresql_flexible_server]
  paths: [zone, high_availability.standby_availability_zone]
  cause: server-default
  shape: unset
  why: Azure picks a zone when none is given.
  fix: Set the zone to the one that Azure picked.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/25538

- kind: quirk
  types: [azurerm_container_app_environment]
  paths: [workload_profile]
  cause: server-default
  why: Azure returns the Consumption profile in its own form, and the provider plans the block again.
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/31840

- kind: quirk
  types: [azurerm_linux_function_app*, azurerm_windows_function_app*]
  paths: [app_settings.APPINSIGHTS_INSTRUMENTATIONKEY, app_settings.APPLICATIONINSIGHTS_CONNECTION_STRING]
  cause: not-persisted
  shape: set
  why: The provider reads this setting into site_config, so it never appears in app_settings.
  fix: Use application_insights_key and application_insights_connection_string in site_config.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/linux_function_app.html.markdown

- kind: quirk
  types: [azurerm_linux_function_app*, azurerm_windows_function_app*]
  paths:
    - app_settings.AzureWebJobsStorage
    - app_settings.AzureWebJobsDashboard
    - app_settings.FUNCTIONS_EXTENSION_VERSION
    - app_settings.WEBSITE_NODE_DEFAULT_VERSION
    - app_settings.WEBSITE_HEALTHCHECK_MAXPINGFAILURES
  cause: not-persisted
  shape: set
  why: The provider manages this setting through an argument of its own, and keeps it out of app_settings.
  fix: Move the value to that argument, such as `functions_extension_version` or `storage_account_access_key`.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/linux_function_app.html.markdown

- kind: quirk
  types: [azurerm_role_assignment]
  paths: [role_definition_id]
  cause: identifier-form
  shape: edit
  why: Azure returns the ID of the role under the scope of the assignment, which may not be the one that was given.
  fix: Read the role definition with the same scope as the assignment, so that its ID is the one that Azure returns.
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/4847

- kind: quirk
  types: [azurerm_api_management_policy, azurerm_api_management_*_policy]
  paths: [xml_content]
  cause: equivalent-document
  shape: edit
  why: API Management lays the XML out again, with its own indentation and line ends.
  fix: Write the policy as the service returns it.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/29521

- kind: quirk
  types: [azurerm_api_connection]
  paths: [parameter_values]
  cause: not-persisted
  shape: set
  conditional: true
  why: Azure does not return the secret parameters of a connection.
  fix: >-
    Keep the parameter. If it is a secret, put that one key in `ignore_changes`, and take it out again to change it.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/api_connection.html.markdown

- kind: quirk
  types: [azurerm_redis_cache]
  paths: [redis_configuration.rdb_storage_connection_string]
  cause: not-persisted
  why: Azure does not return the connection string for backups as it was given.
  fix: Keep it, and put that one value in `ignore_changes`. Take it out again to change the key.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/redis_cache.html.markdown

- kind: quirk
  types: [azurerm_backup_protected_vm]
  paths: [backup_policy_id]
  cause: not-persisted
  shape: set
  conditional: true
  why: Azure may return no policy for a machine whose backups are suspended or stopped.
  fix: Check `protection_state`. Only if backups are meant to be off, add `backup_policy_id` to `ignore_changes`.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/backup_protected_vm.html.markdown

- kind: quirk
  types: [azurerm_mysql_flexible_server]
  paths: [create_mode]
  cause: not-persisted
  shape: set
  conditional: true
  why: Azure does not return `create_mode`, so an imported server lacks it, and setting it replaces the server.
  fix: Add `create_mode` to `ignore_changes`. It only matters when the server is made.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/mysql_flexible_server.html.markdown

- kind: quirk
  types: [azurerm_mysql_flexible_server]
  paths: [zone, high_availability.standby_availability_zone]
  cause: server-default
  shape: unset
  conditional: true
  why: Azure picks a zone when none is given.
  fix: Set the zone to the one that Azure picked.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/mysql_flexible_server.html.markdown

- kind: quirk
  types: [azurerm_container_app_custom_domain]
  paths: [container_app_environment_certificate_id, certificate_binding_type]
  cause: server-default
  shape: unset
  conditional: true
  why: Azure binds a managed certificate to the domain after it is made, and undoing that replaces the domain.
  fix: >-
    With a managed certificate, add `container_app_environment_certificate_id` and `certificate_binding_type` to
    `ignore_changes`.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/container_app_custom_domain.html.markdown

- kind: quirk
  types: [azurerm_mongo_cluster]
  paths: [source_server_id]
  cause: server-default
  shape: unset
  conditional: true
  why: Azure fills in the source of a cluster that was restored to a point in time.
  fix: Set `source_server_id` to the value that Azure gave it.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/mongo_cluster.html.markdown

- kind: quirk
  types: [azurerm_mssql_job_schedule]
  paths: [enabled]
  cause: not-persisted
  shape: set
  conditional: true
  why: Azure switches a schedule of the type `Once` off after the job has run.
  fix: For such a schedule, add `enabled` to `ignore_changes`, so that an apply does not switch it on again.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/mssql_job_schedule.html.markdown

- kind: quirk
  types: [azurerm_kubernetes_cluster]
  paths: [oidc_issuer_enabled]
  cause: server-default
  shape: unset
  conditional: true
  why: From 1.34, AKS switches the OIDC issuer on for new clusters, and it cannot be switched off.
  fix: Set `oidc_issuer_enabled` to `true`.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md

- kind: quirk
  types: [azurerm_monitor_diagnostic_setting]
  paths: [log_analytics_destination_type]
  cause: not-persisted
  shape: set
  conditional: true
  why: Azure keeps a destination type only for the resources that offer a choice of tables.
  fix: Leave it out for this kind of resource.
  remedy: { kind: omit }
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/22406
