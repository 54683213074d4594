# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: owner
  types: [azurerm_*]
  paths: [tags.hidden-link:*]
  cause: competing-owner
  owner: Application Insights
  evident: true
  fix: >-
    Azure links the two resources through this tag. Add the tag to the configuration with the value that Azure gave it,
    or put that one key in ignore_changes.
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/7026

- kind: owner
  types: [azurerm_key_vault]
  paths: [access_policy]
  cause: competing-owner
  owner: an azurerm_key_vault_access_policy resource
  fix: >-
    Keep all policies of the vault in one form: move the inline ones to `azurerm_key_vault_access_policy` resources,
    each with an `import` block since it exists. Then leave `access_policy` out, which keeps the live policies; `[]`
    would delete them.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/key_vault.html.markdown
  rivalTypes: [azurerm_key_vault_access_policy]

- kind: owner
  types: [azurerm_network_security_group]
  paths: [security_rule]
  cause: competing-owner
  owner: an azurerm_network_security_rule resource
  fix: >-
    Keep all rules of the group in one form: move the inline ones to `azurerm_network_security_rule` resources, each
    with an `import` block since it exists. Then leave `security_rule` out, which keeps the live rules; `[]` would
    delete them.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/network_security_group.html.markdown
  rivalTypes: [azurerm_network_security_rule]

- kind: owner
  types: [azurerm_route_table]
  paths: [route]
  cause: competing-owner
  owner: an azurerm_route resource
  fix: >-
    Keep all routes of the table in one form: move the inline ones to `azurerm_route` resources, each with an `import`
    block since it exists. Then leave `route` out, which keeps the live routes; `[]` would delete them.
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/3699
  rivalTypes: [azurerm_route]

- kind: owner
  types: [azurerm_virtual_network]
  paths: [subnet]
  cause: competing-owner
  owner: an azurerm_subnet resource
  fix: >-
    Keep all subnets in one form: move the inline ones to `azurerm_subnet` resources, each with an `import` block since
    it exists. Then leave `subnet` out, which keeps the live subnets; `[]` would delete them.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/virtual_network.html.markdown
  rivalTypes: [azurerm_subnet]

- kind: owner
  types: [azurerm_virtual_network]
  paths: [dns_servers]
  cause: competing-owner
  owner: an azurerm_virtual_network_dns_servers resource
  fix: >-
    List all DNS servers in the separate resource, and leave `dns_servers` out of the network, which keeps them.
    Deleting the separate resource would clear them.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/virtual_network.html.markdown
  rivalTypes: [azurerm_virtual_network_dns_servers]

- kind: owner
  types: [azurerm_subnet]
  paths: [network_security_group_id, route_table_id]
  notInSchema: [network_security_group_id, route_table_id]
  cause: competing-owner
  owner: a subnet association resource
  fix: Upgrade to a provider in which only the association sets it. Until then, give the same ID in both places.
  source: https://github.com/hashicorp/terraform-provider-azurerm/issues/3077

- kind: owner
  types: [azurerm_storage_account]
  paths: [network_rules]
  cause: competing-owner
  owner: an azurerm_storage_account_network_rules resource
  fix: >-
    Put all network rules in the separate resource, and leave `network_rules` out of the account, or add it to
    `ignore_changes` there. Deleting the separate resource would open the account to every network.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_account.html.markdown

- kind: owner
  types: [azurerm_*_web_app*, azurerm_*_function_app*]
  paths: [virtual_network_subnet_id]
  cause: competing-owner
  owner: an azurerm_app_service_virtual_network_swift_connection resource
  fix: >-
    Add `virtual_network_subnet_id` to `ignore_changes` on the app, so that the connection resource owns it. Deleting
    that resource would cut the app off from its network.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/linux_function_app.html.markdown
  rivalTypes:
    - type: azurerm_app_service_virtual_network_swift_connection
      owners: [azurerm_linux_web_app]
      link: app_service_id
      mayBeIgnored: true
    - type: azurerm_app_service_virtual_network_swift_connection
      owners: [azurerm_windows_web_app]
      link: app_service_id
      mayBeIgnored: true

- kind: owner
  types: [azurerm_*_web_app*, azurerm_*function_app*, azurerm_app_service]
  paths: [app_settings.WEBSITE_RUN_FROM_PACKAGE, app_settings.WEBSITE_ENABLE_SYNC_UPDATE_SITE]
  cause: competing-owner
  owner: the tool that deploys the code
  fix: Give the setting the value that the deployment writes, or put that one key in ignore_changes.
  source: https://github.com/projectkudu/kudu/issues/3172

- kind: owner
  types: [azurerm_private_endpoint]
  paths: [private_dns_zone_group]
  cause: competing-owner
  owner: Azure Policy
  fix: >-
    Add private_dns_zone_group to ignore_changes. An apply that removes it also removes the DNS records of the endpoint.
  remedy: { kind: ignore }
  source: https://github.com/aztfmod/terraform-azurerm-caf/issues/1204

- kind: owner
  types: [azurerm_application_gateway]
  paths:
    - backend_address_pool
    - backend_http_settings
    - frontend_port
    - http_listener
    - probe
    - redirect_configuration
    - request_routing_rule
    - ssl_certificate
    - url_path_map
  cause: competing-owner
  owner: the Application Gateway Ingress Controller
  fix: >-
    If the controller runs this gateway, add the blocks that it writes to ignore_changes. An apply would remove its
    routes.
  source: https://github.com/MicrosoftDocs/azure-dev-docs/issues/372

- kind: owner
  types: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
  paths: [node_count, default_node_pool.node_count]
  cause: competing-owner
  owner: the cluster autoscaler
  fix: Leave node_count out of a pool that scales itself, and set only min_count and max_count.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/kubernetes_cluster_node_pool.html.markdown

- kind: owner
  types: [azurerm_postgresql_flexible_server]
  paths: [zone, high_availability.standby_availability_zone]
  cause: external-change
  owner: a failover
  fix: >-
    Add zone and high_availability[0].standby_availability_zone to ignore_changes, unless an apply should fail the
    server back.
  source: https://github.com/jenkins-infra/azure/pull/180

- kind: owner
  types: [azuread_group]
  paths: [members]
  cause: competing-owner
  owner: an azuread_group_member resource
  fix: List all members on the group, or leave members out and use only azuread_group_member.
  source: https://github.com/hashicorp/terraform-provider-azuread/blob/main/docs/resources/group_member.md

- kind: owner
  types: [azuread_application]
  paths: [identifier_uris]
  cause: competing-owner
  owner: an azuread_application_identifier_uri resource
  fix: Use azuread_application_registration with the separate resource, or add identifier_uris to ignore_changes.
  source: https://github.com/hashicorp/terraform-provider-azuread/blob/main/docs/resources/application_identifier_uri.md

- kind: owner
  types: [azuread_application]
  paths: [required_resource_access]
  cause: competing-owner
  owner: an azuread_application_api_access resource
  fix: >-
    Use azuread_application_registration with the separate resource, or add required_resource_access to ignore_changes.
  source: https://github.com/hashicorp/terraform-provider-azuread/blob/main/docs/resources/application_api_access.md

- kind: owner
  types: [azurerm_mysql_flexible_server]
  paths: [zone, high_availability.standby_availability_zone]
  cause: external-change
  owner: a failover
  fix: >-
    Add `zone` and `high_availability[0].standby_availability_zone` to `ignore_changes`, unless an apply should fail the
    server back.
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/mysql_flexible_server.html.markdown

- kind: owner
  types: [azurerm_static_web_app]
  paths: [repository_url, repository_branch]
  cause: competing-owner
  owner: the pipeline that deploys the site
  fix: Add `repository_url` and `repository_branch` to `ignore_changes`, since each deployment sets them.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/static_web_app.html.markdown

- kind: owner
  types: [azurerm_linux_virtual_machine, azurerm_windows_virtual_machine]
  paths: [gallery_application]
  cause: competing-owner
  owner: an azurerm_virtual_machine_gallery_application_assignment resource
  fix: >-
    Add `gallery_application` to `ignore_changes` on the machine, so that the assignment resources own the applications.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/virtual_machine_gallery_application_assignment.html.markdown
  rivalTypes:
    [{ type: azurerm_virtual_machine_gallery_application_assignment, link: virtual_machine_id, mayBeIgnored: true }]

- kind: owner
  types: [azurerm_stream_analytics_job]
  paths: [job_storage_account]
  cause: competing-owner
  owner: an azurerm_stream_analytics_job_storage_account resource
  fix: Add `job_storage_account` to `ignore_changes` on the job, so that the separate resource owns it.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/stream_analytics_job.html.markdown
  rivalTypes:
    [{ type: azurerm_stream_analytics_job_storage_account, link: stream_analytics_job_id, mayBeIgnored: true }]

- kind: owner
  types: [azuread_group]
  paths: [administrative_unit_ids]
  cause: competing-owner
  owner: the members of an azuread_administrative_unit
  fix: List the units on the group too, so that both agree. An apply without that takes the group out of them.
  source: https://github.com/hashicorp/terraform-provider-azuread/blob/main/docs/resources/administrative_unit.md
