# yaml-language-server: $schema=../../docs/knowledge.schema.json

- {
    kind: release,
    types: [aws_acmpca_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28788,
  }
- {
    kind: release,
    types: [aws_amplify_domain_association],
    paths: [certificate_settings],
    version: 5.82.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40589,
  }
- {
    kind: release,
    types: [aws_api_gateway_integration],
    paths: [connection_type],
    version: 4.52.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/29016,
  }
- {
    kind: release,
    types: [aws_api_gateway_model],
    paths: [schema],
    version: 4.20.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/25245,
  }
- {
    kind: release,
    types: [aws_api_gateway_rest_api],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28789,
  }
- {
    kind: release,
    types: [aws_api_gateway_rest_api_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28789,
  }
- {
    kind: release,
    types: [aws_appflow_flow],
    paths: [destination_flow_config],
    version: 5.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/34770,
  }
- {
    kind: release,
    types: [aws_appflow_flow],
    paths: [task],
    version: 5.39.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35993,
  }
- {
    kind: release,
    types: [aws_appstream_stack],
    paths: [embed_host_domains],
    version: 6.58.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/49015,
  }
- {
    kind: release,
    types: [aws_backup_vault_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28791,
  }
- {
    kind: release,
    types: [aws_batch_job_definition],
    paths: [container_properties],
    version: 4.58.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/29820,
  }
- {
    kind: release,
    types: [aws_batch_job_definition],
    paths: [container_properties],
    version: 5.71.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/21834,
  }
- {
    kind: release,
    types: [aws_bedrock_guardrail],
    paths: [content_policy_config.filters_config],
    version: 5.78.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40304,
  }
- {
    kind: release,
    types: [aws_bedrockagentcore_memory],
    paths: [indexed_key],
    version: 6.62.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48877,
  }
- {
    kind: release,
    types: [aws_ce_cost_category],
    paths: [rule],
    version: 5.60.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/38449,
  }
- {
    kind: release,
    types: [aws_cloudformation_stack],
    paths: [template_body],
    version: 5.46.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/14270,
  }
- {
    kind: release,
    types: [aws_cloudformation_stack_set],
    paths: [auto_deployment],
    version: 6.29.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/45992,
  }
- {
    kind: release,
    types: [aws_cloudsearch_domain],
    paths: [index_field.facet, index_field.highlight, index_field.return, index_field.search, index_field.sort],
    version: 4.6.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/23687,
  }
- {
    kind: release,
    types: [aws_cloudsearch_domain_service_access_policy],
    paths: [access_policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28792,
  }
- {
    kind: release,
    types: [aws_cloudtrail],
    paths: [sns_topic_name],
    version: 5.86.1,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/41279,
  }
- {
    kind: release,
    types: [aws_cloudwatch_event_bus_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28802,
  }
- {
    kind: release,
    types: [aws_codeartifact_domain_permissions_policy],
    paths: [policy_document],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28794,
  }
- {
    kind: release,
    types: [aws_codeartifact_repository_permissions_policy],
    paths: [policy_document],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28794,
  }
- {
    kind: release,
    types: [aws_codebuild_project],
    paths: [build_timeout, queued_timeout],
    version: 5.32.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35043,
  }
- {
    kind: release,
    types: [aws_codebuild_resource_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28796,
  }
- {
    kind: release,
    types: [aws_cognito_user_pool],
    paths: [schema.string_attribute_constraints],
    version: 5.9.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32445,
  }
- {
    kind: release,
    types: [aws_datasync_agent],
    paths: [private_link_endpoint],
    version: 5.9.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32546,
  }
- {
    kind: release,
    types: [aws_db_option_group],
    paths: [option.port, option.version],
    version: 5.18.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33511,
  }
- {
    kind: release,
    types: [aws_db_proxy],
    paths: [auth],
    version: 5.37.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35819,
  }
- {
    kind: release,
    types: [aws_default_route_table],
    paths: [route.gateway_id],
    version: 6.50.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48239,
  }
- {
    kind: release,
    types: [aws_devopsguru_notification_channel],
    paths: [filters.message_types, filters.severities],
    version: 5.45.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36804,
  }
- {
    kind: release,
    types: [aws_dms_replication_config],
    paths: [replication_settings],
    version: 5.32.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/34356,
  }
- {
    kind: release,
    types: [aws_dms_replication_config],
    paths: [replication_settings],
    version: 5.42.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35670,
  }
- {
    kind: release,
    types: [aws_dms_replication_config],
    paths: [replication_settings],
    version: 5.46.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36936,
  }
- {
    kind: release,
    types: [aws_dms_replication_task],
    paths: [replication_task_settings],
    version: 4.65.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/30885,
  }
- {
    kind: release,
    types: [aws_dms_replication_task],
    paths: [replication_task_settings],
    version: 5.32.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/34356,
  }
- {
    kind: release,
    types: [aws_dms_replication_task],
    paths: [replication_task_settings],
    version: 5.42.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35670,
  }
- {
    kind: release,
    types: [aws_dms_replication_task],
    paths: [replication_task_settings],
    version: 5.46.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36936,
  }
- {
    kind: release,
    types: [aws_dms_s3_endpoint],
    paths: [kms_key_arn],
    version: 6.51.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48441,
  }
- {
    kind: release,
    types: [aws_dynamodb_table],
    paths: [global_secondary_index],
    version: 6.27.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/41113,
  }
- {
    kind: release,
    types: [aws_dynamodb_table],
    paths: [global_secondary_index.key_schema],
    version: 6.32.1,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/46442,
  }
- {
    kind: release,
    types: [aws_dynamodb_table],
    paths: [global_secondary_index.warm_throughput],
    version: 6.29.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/46094,
  }
- {
    kind: release,
    types: [aws_dynamodb_table],
    paths: [server_side_encryption.kms_key_arn, replica.kms_key_arn],
    version: 4.52.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/29102,
  }
- {
    kind: release,
    types: [aws_dynamodb_table],
    paths: [stream_enabled, stream_view_type],
    version: 4.38.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/27566,
  }
- {
    kind: release,
    types: [aws_dynamodb_table],
    paths: [ttl.attribute_name],
    version: 5.55.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/37991,
  }
- {
    kind: release,
    types: [aws_dynamodb_table_item],
    paths: [item],
    version: 4.63.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/30712,
  }
- {
    kind: release,
    types: [aws_ec2_client_vpn_endpoint],
    paths: [authentication_options],
    version: 4.54.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/29294,
  }
- {
    kind: release,
    types: [aws_ec2_client_vpn_endpoint],
    paths: [connection_log_options.cloudwatch_log_stream],
    version: 4.0.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/22891,
  }
- {
    kind: release,
    types: [aws_ec2_host],
    paths: [asset_id],
    version: 5.14.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33142,
  }
- {
    kind: release,
    types: [aws_ec2_instance_connect_endpoint],
    paths: [fips_dns_name],
    version: 5.83.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/37939,
  }
- {
    kind: release,
    types: [aws_ec2_network_insights_path],
    paths: [source, destination],
    version: 5.14.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33168,
  }
- {
    kind: release,
    types: [aws_ec2_transit_gateway_peering_attachment],
    paths: [options],
    version: 6.69.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/50405,
  }
- {
    kind: release,
    types: [aws_ec2_transit_gateway_route_table_association],
    paths: [],
    version: 5.87.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/41292,
  }
- {
    kind: release,
    types: [aws_ec2_transit_gateway_vpc_attachment],
    paths: [security_group_referencing_support],
    version: 5.70.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/39519,
  }
- {
    kind: release,
    types: [aws_ecr_registry_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28799,
  }
- {
    kind: release,
    types: [aws_ecr_repository_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28799,
  }
- {
    kind: release,
    types: [aws_ecrpublic_repository_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28799,
  }
- {
    kind: release,
    types: [aws_ecs_task_definition],
    paths: [container_definitions],
    version: 5.37.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35792,
  }
- {
    kind: release,
    types: [aws_ecs_task_definition],
    paths: [container_definitions],
    version: 5.39.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36029,
  }
- {
    kind: release,
    types: [aws_ecs_task_definition],
    paths: [container_definitions],
    version: 5.63.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/38872,
  }
- {
    kind: release,
    types: [aws_ecs_task_definition],
    paths: [volume.efs_volume_configuration],
    version: 5.3.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/26880,
  }
- {
    kind: release,
    types: [aws_ecs_task_definition],
    paths: [volume.efs_volume_configuration.transit_encryption_port],
    version: 5.23.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/34020,
  }
- {
    kind: release,
    types: [aws_efs_file_system_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28800,
  }
- {
    kind: release,
    types: [aws_eks_addon],
    paths: [pod_identity_association],
    version: 5.77.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40168,
  }
- {
    kind: release,
    types: [aws_elasticache_global_replication_group],
    paths: [automatic_failover_enabled],
    version: 6.52.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/47647,
  }
- {
    kind: release,
    types: [aws_elasticache_replication_group],
    paths: [],
    version: 6.58.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48246,
  }
- {
    kind: release,
    types: [aws_elasticache_replication_group],
    paths: [at_rest_encryption_enabled],
    version: 5.82.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40514,
  }
- {
    kind: release,
    types: [aws_elasticache_replication_group],
    paths: [auto_minor_version_upgrade],
    version: 4.15.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/24688,
  }
- {
    kind: release,
    types: [aws_elasticache_replication_group],
    paths: [automatic_failover_enabled],
    version: 6.52.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/47647,
  }
- {
    kind: release,
    types: [aws_elasticache_replication_group],
    paths: [security_group_names],
    version: 5.71.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/39591,
  }
- {
    kind: release,
    types: [aws_elasticsearch_domain],
    paths: [access_policies],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28801,
  }
- {
    kind: release,
    types: [aws_elasticsearch_domain],
    paths: [ebs_options.iops],
    version: 4.51.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28901,
  }
- {
    kind: release,
    types: [aws_elasticsearch_domain],
    paths: [log_publishing_options],
    version: 6.2.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/43033,
  }
- {
    kind: release,
    types: [aws_elasticsearch_domain_policy],
    paths: [access_policies],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28801,
  }
- {
    kind: release,
    types: [aws_elasticsearch_domain_saml_options],
    paths: [saml_options.subject_key],
    version: 4.9.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/20892,
  }
- {
    kind: release,
    types: [aws_emr_cluster],
    paths:
      [
        master_instance_fleet.launch_specifications.on_demand_specification.allocation_strategy,
        master_instance_fleet.launch_specifications.spot_specification.allocation_strategy,
        core_instance_fleet.launch_specifications.on_demand_specification.allocation_strategy,
        core_instance_fleet.launch_specifications.spot_specification.allocation_strategy,
      ],
    version: 5.36.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/34367,
  }
- {
    kind: release,
    types: [aws_emr_instance_group],
    paths: [instance_count],
    version: 4.26.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/26154,
  }
- {
    kind: release,
    types: [aws_emrserverless_application],
    paths: [maximum_capacity],
    version: 4.42.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28027,
  }
- {
    kind: release,
    types: [aws_finspace_kx_dataview],
    paths: [tags],
    version: 5.32.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/34998,
  }
- {
    kind: release,
    types: [aws_fms_policy],
    paths: [security_service_policy_data.managed_service_data],
    version: 5.12.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32860,
  }
- {
    kind: release,
    types: [aws_fsx_lustre_file_system],
    paths: [data_read_cache_configuration.size],
    version: 6.56.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/49023,
  }
- {
    kind: release,
    types: [aws_fsx_ontap_storage_virtual_machine],
    paths:
      [active_directory_configuration.self_managed_active_directory_configuration.file_system_administrators_group],
    version: 5.18.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33466,
  }
- {
    kind: release,
    types: [aws_glacier_vault],
    paths: [access_policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28804,
  }
- {
    kind: release,
    types: [aws_glacier_vault_lock],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28804,
  }
- {
    kind: release,
    types: [aws_glue_catalog_table],
    paths:
      [
        view_definition.representations.validation_connection,
        view_definition.representations.view_original_text,
        view_definition.representations.view_expanded_text,
      ],
    version: 6.58.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/49156,
  }
- {
    kind: release,
    types: [aws_glue_job],
    paths: [number_of_workers, worker_type],
    version: 5.46.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36770,
  }
- {
    kind: release,
    types: [aws_glue_resource_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28807,
  }
- {
    kind: release,
    types: [aws_grafana_workspace],
    paths: [network_access_control],
    version: 6.32.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/45637,
  }
- {
    kind: release,
    types: [aws_guardduty_detector_feature],
    paths: [additional_configuration],
    version: 6.18.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/44627,
  }
- {
    kind: release,
    types: [aws_guardduty_detector_feature],
    paths: [additional_configuration],
    version: 6.70.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/50445,
  }
- {
    kind: release,
    types: [aws_guardduty_member_detector_feature],
    paths: [additional_configuration],
    version: 6.70.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/50445,
  }
- {
    kind: release,
    types: [aws_guardduty_organization_configuration_feature],
    paths: [additional_configuration],
    version: 6.70.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/50445,
  }
- {
    kind: release,
    types: [aws_iam_group_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28777,
  }
- {
    kind: release,
    types: [aws_iam_policy],
    paths: [policy, tags],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28836,
  }
- {
    kind: release,
    types: [aws_iam_role],
    paths: [arn],
    version: 5.67.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36794,
  }
- {
    kind: release,
    types: [aws_iam_role],
    paths: [assume_role_policy],
    version: 4.23.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/23060,
  }
- {
    kind: release,
    types: [aws_iam_role],
    paths: [assume_role_policy, inline_policy.policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28777,
  }
- {
    kind: release,
    types: [aws_iam_role],
    paths: [inline_policy.policy, tags],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28836,
  }
- {
    kind: release,
    types: [aws_iam_role_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28777,
  }
- {
    kind: release,
    types: [aws_iam_user_login_profile],
    paths: [password_reset_required],
    version: 5.46.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36926,
  }
- {
    kind: release,
    types: [aws_iam_user_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28777,
  }
- {
    kind: release,
    types: [aws_instance],
    paths: [instance_market_options],
    version: 6.53.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48701,
  }
- {
    kind: release,
    types: [aws_instance],
    paths: [volume_tags, root_block_device.tags, ebs_block_device.tags],
    version: 5.71.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/37441,
  }
- {
    kind: release,
    types: [aws_internet_gateway],
    paths: [vpc_id],
    version: 4.3.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/16386,
  }
- {
    kind: release,
    types: [aws_iot_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28838,
  }
- {
    kind: release,
    types: [aws_kinesis_firehose_delivery_stream],
    paths: [extended_s3_configuration.processing_configuration.processors.parameters],
    version: 5.32.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35137,
  }
- {
    kind: release,
    types: [aws_kinesis_firehose_delivery_stream],
    paths: [extended_s3_configuration.processing_configuration.processors.parameters],
    version: 5.36.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35672,
  }
- {
    kind: release,
    types: [aws_kms_external_key],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28853,
  }
- {
    kind: release,
    types: [aws_kms_key],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28853,
  }
- {
    kind: release,
    types: [aws_lakeformation_permissions],
    paths: [lf_tag_policy.expression],
    version: 4.64.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/26643,
  }
- {
    kind: release,
    types: [aws_lakeformation_permissions],
    paths: [permissions, permissions_with_grant_option],
    version: 5.82.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/38047,
  }
- {
    kind: release,
    types: [aws_lambda_alias],
    paths: [routing_config],
    version: 6.48.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48116,
  }
- {
    kind: release,
    types: [aws_lambda_function],
    paths: [image_config],
    version: 6.26.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/45511,
  }
- {
    kind: release,
    types: [aws_lambda_function],
    paths: [logging_config],
    version: 5.36.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35694,
  }
- {
    kind: release,
    types: [aws_lambda_function],
    paths: [logging_config],
    version: 6.2.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/42660,
  }
- {
    kind: release,
    types: [aws_lambda_function],
    paths: [source_code_hash],
    version: 5.51.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/37669,
  }
- {
    kind: release,
    types: [aws_lambda_layer_version],
    paths: [source_code_hash],
    version: 5.13.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32535,
  }
- {
    kind: release,
    types: [aws_lambda_layer_version],
    paths: [source_code_hash],
    version: 5.51.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/37646,
  }
- {
    kind: release,
    types: [aws_lb_listener],
    paths: [],
    version: 5.69.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/39413,
  }
- {
    kind: release,
    types: [aws_lb_listener],
    paths: [default_action],
    version: 5.36.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35678,
  }
- {
    kind: release,
    types: [aws_lb_listener_rule],
    paths: [],
    version: 5.69.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/39413,
  }
- {
    kind: release,
    types: [aws_lb_listener_rule],
    paths: [action],
    version: 5.36.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35678,
  }
- {
    kind: release,
    types: [aws_lb_target_group],
    paths: [],
    version: 5.69.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/39413,
  }
- {
    kind: release,
    types: [aws_lb_target_group],
    paths: [stickiness.cookie_name],
    version: 5.32.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/31436,
  }
- {
    kind: release,
    types: [aws_macie2_classification_job],
    paths: [],
    version: 4.26.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/19837,
  }
- {
    kind: release,
    types: [aws_mq_broker],
    paths: [shared_resources],
    version: 6.56.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48962,
  }
- {
    kind: release,
    types: [aws_mq_broker],
    paths: [user],
    version: 6.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/46883,
  }
- {
    kind: release,
    types: [aws_mq_configuration],
    paths: [data],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28837,
  }
- {
    kind: release,
    types: [aws_msk_cluster],
    paths: [broker_node_group_info.storage_info.ebs_storage_info.provisioned_throughput],
    version: 5.84.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40910,
  }
- {
    kind: release,
    types: [aws_msk_cluster],
    paths: [client_authentication.sasl, client_authentication.tls],
    version: 6.37.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/42163,
  }
- {
    kind: release,
    types: [aws_neptune_cluster_parameter_group],
    paths: [parameter],
    version: 5.22.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33487,
  }
- {
    kind: release,
    types: [aws_notifications_event_rule],
    paths: [event_pattern],
    version: 6.26.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/45524,
  }
- {
    kind: release,
    types: [aws_opensearch_domain],
    paths: [log_publishing_options],
    version: 6.2.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/43033,
  }
- {
    kind: release,
    types: [aws_opensearchserverless_security_policy],
    paths: [policy],
    version: 5.61.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/38604,
  }
- {
    kind: release,
    types: [aws_organizations_policy],
    paths: [content],
    version: 6.73.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/47190,
  }
- {
    kind: release,
    types: [aws_pinpointsmsvoicev2_phone_number],
    paths: [opt_out_list_name, two_way_channel_enabled],
    version: 6.53.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48414,
  }
- {
    kind: release,
    types: [aws_quicksight_analysis],
    paths: [definition.calculated_fields],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33040,
  }
- {
    kind: release,
    types: [aws_quicksight_analysis],
    paths: [definition.parameter_declarations],
    version: 5.14.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33120,
  }
- {
    kind: release,
    types: [aws_quicksight_analysis],
    paths: [definition.parameter_declarations],
    version: 5.14.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33161,
  }
- {
    kind: release,
    types: [aws_quicksight_analysis],
    paths: [permissions],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33023,
  }
- {
    kind: release,
    types: [aws_quicksight_dashboard],
    paths: [definition.calculated_fields],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33040,
  }
- {
    kind: release,
    types: [aws_quicksight_dashboard],
    paths: [definition.parameter_declarations],
    version: 5.14.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33120,
  }
- {
    kind: release,
    types: [aws_quicksight_dashboard],
    paths: [definition.parameter_declarations],
    version: 5.14.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33161,
  }
- {
    kind: release,
    types: [aws_quicksight_dashboard],
    paths: [permissions],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33023,
  }
- {
    kind: release,
    types: [aws_quicksight_template],
    paths: [definition.calculated_fields],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33040,
  }
- {
    kind: release,
    types: [aws_quicksight_template],
    paths: [definition.parameters_declarations],
    version: 5.14.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33120,
  }
- {
    kind: release,
    types: [aws_quicksight_template],
    paths: [definition.parameters_declarations],
    version: 5.14.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33161,
  }
- {
    kind: release,
    types: [aws_quicksight_template],
    paths: [permissions],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33023,
  }
- {
    kind: release,
    types: [aws_rds_cluster_parameter_group],
    paths: [parameter],
    version: 4.63.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/30536,
  }
- {
    kind: release,
    types: [aws_rds_global_cluster],
    paths: [database_name],
    version: 5.81.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40469,
  }
- {
    kind: release,
    types: [aws_redshift_cluster],
    paths: [encrypted],
    version: 6.0.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/42631,
  }
- {
    kind: release,
    types: [aws_redshiftserverless_namespace],
    paths: [iam_roles],
    version: 5.2.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/31749,
  }
- {
    kind: release,
    types: [aws_redshiftserverless_workgroup],
    paths: [config_parameter],
    version: 5.2.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/31747,
  }
- {
    kind: release,
    types: [aws_resiliencehubv2_input_source],
    paths: [resource_configuration.resource_tag],
    version: 6.62.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/49585,
  }
- {
    kind: release,
    types: [aws_route],
    paths: [gateway_id],
    version: 6.50.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48239,
  }
- {
    kind: release,
    types: [aws_route53_health_check],
    paths: [regions],
    version: 6.29.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/45829,
  }
- {
    kind: release,
    types: [aws_route53_record],
    paths: [alias.name],
    version: 5.83.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40154,
  }
- {
    kind: release,
    types: [aws_route53_zone],
    paths: [name],
    version: 5.43.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36563,
  }
- {
    kind: release,
    types: [aws_route53_zone],
    paths: [name],
    version: 5.83.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40154,
  }
- {
    kind: release,
    types: [aws_route_table],
    paths: [route.gateway_id],
    version: 6.50.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48239,
  }
- {
    kind: release,
    types: [aws_s3_access_point],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28866,
  }
- {
    kind: release,
    types: [aws_s3_bucket],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28855,
  }
- {
    kind: release,
    types: [aws_s3_bucket_lifecycle_configuration],
    paths: [],
    version: 4.1.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/23144,
  }
- {
    kind: release,
    types: [aws_s3_bucket_lifecycle_configuration],
    paths: [rule.filter],
    version: 4.2.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/23232,
  }
- {
    kind: release,
    types: [aws_s3_bucket_lifecycle_configuration],
    paths:
      [
        rule.noncurrent_version_expiration.newer_noncurrent_versions,
        rule.noncurrent_version_transition.newer_noncurrent_versions,
      ],
    version: 4.5.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/23441,
  }
- {
    kind: release,
    types: [aws_s3_bucket_logging],
    paths: [expected_bucket_owner],
    version: 5.13.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32989,
  }
- {
    kind: release,
    types: [aws_s3_bucket_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28855,
  }
- {
    kind: release,
    types: [aws_s3_bucket_replication_configuration],
    paths: [rule.id],
    version: 4.6.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/23703,
  }
- {
    kind: release,
    types: [aws_s3_bucket_server_side_encryption_configuration],
    paths:
      [
        rule.apply_server_side_encryption_by_default.kms_master_key_id,
        rule.blocked_encryption_types,
        rule.bucket_key_enabled,
      ],
    version: 6.40.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/47359,
  }
- {
    kind: release,
    types: [aws_s3_bucket_versioning],
    paths: [versioning_configuration.mfa_delete],
    version: 6.48.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/48161,
  }
- {
    kind: release,
    types: [aws_s3_object],
    paths: [acl],
    version: 5.14.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33138,
  }
- {
    kind: release,
    types: [aws_s3_object_copy],
    paths: [acl],
    version: 5.14.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33138,
  }
- {
    kind: release,
    types: [aws_s3control_access_point_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28866,
  }
- {
    kind: release,
    types: [aws_s3control_bucket_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28866,
  }
- {
    kind: release,
    types: [aws_s3control_multi_region_access_point_policy],
    paths: [details.policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28866,
  }
- {
    kind: release,
    types: [aws_s3control_object_lambda_access_point_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28866,
  }
- {
    kind: release,
    types: [aws_sagemaker_model_package_group_policy],
    paths: [resource_policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28865,
  }
- {
    kind: release,
    types: [aws_schemas_registry_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28864,
  }
- {
    kind: release,
    types: [aws_secretsmanager_secret],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28863,
  }
- {
    kind: release,
    types: [aws_secretsmanager_secret_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28863,
  }
- {
    kind: release,
    types: [aws_securityhub_member],
    paths: [email, invite],
    version: 6.42.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/47106,
  }
- {
    kind: release,
    types: [aws_serverlessapplicationrepository_cloudformation_stack],
    paths: [parameters],
    version: 6.52.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/46748,
  }
- {
    kind: release,
    types: [aws_ses_configuration_set],
    paths: [tracking_options],
    version: 5.32.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/35056,
  }
- {
    kind: release,
    types: [aws_ses_identity_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28861,
  }
- {
    kind: release,
    types: [aws_sesv2_configuration_set_event_destination],
    paths: [event_destination.matching_event_types],
    version: 5.67.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/36897,
  }
- {
    kind: release,
    types: [aws_sns_topic],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28860,
  }
- {
    kind: release,
    types: [aws_sns_topic_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28860,
  }
- {
    kind: release,
    types: [aws_sqs_queue],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28840,
  }
- {
    kind: release,
    types: [aws_sqs_queue_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28840,
  }
- {
    kind: release,
    types: [aws_sqs_queue_redrive_allow_policy],
    paths: [redrive_allow_policy],
    version: 5.82.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/40604,
  }
- {
    kind: release,
    types: [aws_synthetics_canary],
    paths: [schedule.expression],
    version: 5.26.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/34084,
  }
- {
    kind: release,
    types: [aws_transfer_access],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28859,
  }
- {
    kind: release,
    types: [aws_transfer_user],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28859,
  }
- {
    kind: release,
    types: [aws_vpc_endpoint],
    paths: [dns_options.dns_record_ip_type],
    version: 5.20.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/33743,
  }
- {
    kind: release,
    types: [aws_vpc_endpoint],
    paths: [ip_address_type],
    version: 6.29.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/45947,
  }
- {
    kind: release,
    types: [aws_vpc_endpoint],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28798,
  }
- {
    kind: release,
    types: [aws_vpc_endpoint_policy],
    paths: [policy],
    version: 4.50.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/28798,
  }
- {
    kind: release,
    types: [aws_vpc_ipam_pool_cidr],
    paths: [netmask_length],
    version: 6.9.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/43262,
  }
- {
    kind: release,
    types: [aws_vpclattice_access_log_subscription],
    paths: [destination_arn, resource_identifier],
    version: 5.10.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32186,
  }
- {
    kind: release,
    types: [aws_vpclattice_service_network_service_association],
    paths: [service_identifier, service_network_identifier],
    version: 5.10.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32658,
  }
- {
    kind: release,
    types: [aws_vpclattice_service_network_vpc_association],
    paths: [service_network_identifier],
    version: 5.10.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/32658,
  }
- {
    kind: release,
    types: [aws_wafv2_web_acl],
    paths: [rule],
    version: 4.56.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/29575,
  }
- {
    kind: release,
    types: [aws_wafv2_web_acl],
    paths:
      [
        rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_atp_rule_set.response_inspection.header.name,
        rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.response_inspection.header.name,
      ],
    version: 6.11.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-aws/issues/44032,
  }
