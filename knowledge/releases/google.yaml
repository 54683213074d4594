# yaml-language-server: $schema=../../docs/knowledge.schema.json

- {
    kind: release,
    types: [google_access_context_manager_service_perimeter_dry_run_egress_policy],
    paths: [egress_from.identities],
    version: 6.15.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20794,
  }
- {
    kind: release,
    types: [google_access_context_manager_service_perimeter_dry_run_ingress_policy],
    paths: [ingress_from.identities],
    version: 6.15.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20794,
  }
- {
    kind: release,
    types: [google_access_context_manager_service_perimeter_egress_policy],
    paths: [egress_to.resources],
    version: 6.12.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20294,
  }
- {
    kind: release,
    types: [google_access_context_manager_service_perimeter_egress_policy],
    paths: [egress_from.identities],
    version: 6.15.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20794,
  }
- {
    kind: release,
    types: [google_access_context_manager_service_perimeter_ingress_policy],
    paths: [ingress_to.resources],
    version: 6.12.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20294,
  }
- {
    kind: release,
    types: [google_access_context_manager_service_perimeter_ingress_policy],
    paths: [ingress_from.identities],
    version: 6.15.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20794,
  }
- {
    kind: release,
    types: [google_access_context_manager_service_perimeters],
    paths: [service_perimeters],
    version: 5.36.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18520,
  }
- {
    kind: release,
    types: [google_alloydb_cluster],
    paths: [],
    version: 4.76.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15219,
  }
- {
    kind: release,
    types: [google_alloydb_cluster],
    paths: [],
    version: 4.79.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15444,
  }
- {
    kind: release,
    types: [google_alloydb_cluster],
    paths: [automated_backup_policy.weekly_schedule],
    version: 4.58.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13948,
  }
- {
    kind: release,
    types: [google_alloydb_instance],
    paths: [database_flags],
    version: 5.15.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17128,
  }
- {
    kind: release,
    types: [google_alloydb_instance],
    paths: [network_config],
    version: 6.33.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22504,
  }
- {
    kind: release,
    types: [google_alloydb_instance],
    paths: [psc_instance_config],
    version: 5.43.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19143,
  }
- {
    kind: release,
    types: [google_apigee_developer_app],
    paths: [api_products, scopes],
    version: 7.37.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27789,
  }
- {
    kind: release,
    types: [google_apigee_instance],
    paths: [consumer_accept_list],
    version: 4.44.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13037,
  }
- {
    kind: release,
    types: [google_apigee_organization],
    paths: [properties.property],
    version: 5.26.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17850,
  }
- {
    kind: release,
    types: [google_apihub_plugin],
    paths: [config_template],
    version: 7.5.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24429,
  }
- {
    kind: release,
    types: [google_app_engine_domain_mapping],
    paths: [ssl_settings.certificate_id],
    version: 2.19.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/4754,
  }
- {
    kind: release,
    types: [google_app_engine_flexible_app_version],
    paths: [],
    version: 4.44.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12982,
  }
- {
    kind: release,
    types: [google_app_engine_standard_app_version],
    paths: [],
    version: 7.45.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28745,
  }
- {
    kind: release,
    types: [google_app_engine_standard_app_version],
    paths: [automatic_scaling],
    version: 5.27.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17905,
  }
- {
    kind: release,
    types: [google_artifact_registry_repository],
    paths: [],
    version: 5.9.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16646,
  }
- {
    kind: release,
    types: [google_artifact_registry_repository],
    paths: [],
    version: 6.18.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20989,
  }
- {
    kind: release,
    types: [google_biglake_iceberg_namespace],
    paths: [properties],
    version: 7.26.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26595,
  }
- {
    kind: release,
    types: [google_biglake_iceberg_table],
    paths: [],
    version: 7.44.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28650,
  }
- {
    kind: release,
    types: [google_biglake_iceberg_table],
    paths: [location],
    version: 7.44.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28577,
  }
- {
    kind: release,
    types: [google_biglake_iceberg_table],
    paths: [properties],
    version: 7.26.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26595,
  }
- {
    kind: release,
    types: [google_bigquery_capacity_commitment],
    paths: [renewal_plan],
    version: 6.20.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21103,
  }
- {
    kind: release,
    types: [google_bigquery_data_transfer_config],
    paths: [params],
    version: 5.40.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18898,
  }
- {
    kind: release,
    types: [google_bigquery_datapolicy_data_policy],
    paths: [policy_tag],
    version: 6.5.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19563,
  }
- {
    kind: release,
    types: [google_bigquery_dataset],
    paths: [friendly_name],
    version: 4.58.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13973,
  }
- {
    kind: release,
    types: [google_bigquery_dataset],
    paths: [],
    version: 7.13.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25317,
  }
- {
    kind: release,
    types: [google_bigquery_dataset],
    paths: [],
    version: 7.20.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26065,
  }
- {
    kind: release,
    types: [google_bigquery_dataset],
    paths: [labels],
    version: 4.48.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13333,
  }
- {
    kind: release,
    types: [google_bigquery_dataset],
    paths: [location],
    version: 3.81.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9810,
  }
- {
    kind: release,
    types: [google_bigquery_dataset],
    paths: [max_time_travel_hours],
    version: 4.54.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13691,
  }
- {
    kind: release,
    types: [google_bigquery_job],
    paths: [],
    version: 3.24.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6451,
  }
- {
    kind: release,
    types: [google_bigquery_job],
    paths: [query],
    version: 4.28.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/11936,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [],
    version: 3.75.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9499,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [],
    version: 7.13.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25256,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [encryption_configuration],
    version: 5.12.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16926,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [external_data_configuration.connection_id],
    version: 4.51.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13560,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [external_data_configuration.connection_id],
    version: 5.0.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15983,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [external_data_configuration.schema],
    version: 7.11.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24936,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [schema],
    version: 7.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25762,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [schema],
    version: 7.20.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26065,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [schema],
    version: 7.8.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24711,
  }
- {
    kind: release,
    types: [google_bigquery_table],
    paths: [time_partitioning.expiration_ms],
    version: 3.55.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8298,
  }
- {
    kind: release,
    types: [google_bigtable_gc_policy],
    paths: [gc_rules],
    version: 4.80.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15595,
  }
- {
    kind: release,
    types: [google_billing_budget],
    paths: [amount.specified_amount.currency_code],
    version: 3.55.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8266,
  }
- {
    kind: release,
    types: [google_binary_authorization_attestor],
    paths: [],
    version: 3.60.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8636,
  }
- {
    kind: release,
    types: [google_binary_authorization_attestor],
    paths: [],
    version: 4.23.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/11731,
  }
- {
    kind: release,
    types: [google_ces_app],
    paths: [logging_settings],
    version: 7.29.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26899,
  }
- {
    kind: release,
    types: [google_ces_guardrail],
    paths: [],
    version: 7.37.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27766,
  }
- {
    kind: release,
    types: [google_chronicle_rule],
    paths: [text],
    version: 7.40.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28216,
  }
- {
    kind: release,
    types: [google_cloud_quotas_quota_preference],
    paths: [quota_config.preferred_value],
    version: 7.9.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24776,
  }
- {
    kind: release,
    types: [google_cloud_run_domain_mapping],
    paths: [],
    version: 3.43.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/7407,
  }
- {
    kind: release,
    types: [google_cloud_run_domain_mapping],
    paths: [metadata.annotations],
    version: 3.48.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/7764,
  }
- {
    kind: release,
    types: [google_cloud_run_domain_mapping],
    paths: [metadata.labels],
    version: 3.67.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8971,
  }
- {
    kind: release,
    types: [google_cloud_run_domain_mapping],
    paths: [spec.force_override],
    version: 3.52.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8026,
  }
- {
    kind: release,
    types: [google_cloud_run_service],
    paths: [metadata.annotations],
    version: 4.67.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/14642,
  }
- {
    kind: release,
    types: [google_cloud_run_service],
    paths: [],
    version: 7.37.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27787,
  }
- {
    kind: release,
    types: [google_cloud_run_service],
    paths: [template.spec.containers.env],
    version: 6.27.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21916,
  }
- {
    kind: release,
    types: [google_cloud_run_service],
    paths: [template.spec.containers.ports.name],
    version: 3.90.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10340,
  }
- {
    kind: release,
    types: [google_cloud_run_service],
    paths: [template.spec.service_account_name],
    version: 4.8.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10940,
  }
- {
    kind: release,
    types: [google_cloud_run_v2_job],
    paths: [template.template.containers.env],
    version: 6.28.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22115,
  }
- {
    kind: release,
    types: [google_cloud_run_v2_service],
    paths: [],
    version: 7.15.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25569,
  }
- {
    kind: release,
    types: [google_cloud_run_v2_service],
    paths: [],
    version: 7.44.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28644,
  }
- {
    kind: release,
    types: [google_cloud_run_v2_service],
    paths: [scaling],
    version: 7.13.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25310,
  }
- {
    kind: release,
    types: [google_cloud_run_v2_service],
    paths: [template.containers.env],
    version: 6.27.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21916,
  }
- {
    kind: release,
    types: [google_cloud_run_v2_service],
    paths: [template.containers.resources.limits],
    version: 7.44.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28670,
  }
- {
    kind: release,
    types: [google_cloud_run_v2_worker_pool],
    paths: [scaling.scaling_mode],
    version: 7.18.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25927,
  }
- {
    kind: release,
    types: [google_cloud_scheduler_job],
    paths: [],
    version: 4.29.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12027,
  }
- {
    kind: release,
    types: [google_cloud_scheduler_job],
    paths: [app_engine_http_target.app_engine_routing],
    version: 2.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/4444,
  }
- {
    kind: release,
    types: [google_cloud_scheduler_job],
    paths: [http_target.headers],
    version: 7.31.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27173,
  }
- {
    kind: release,
    types: [google_cloud_scheduler_job],
    paths: [retry_config],
    version: 3.21.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6278,
  }
- {
    kind: release,
    types: [google_cloud_security_compliance_framework],
    paths: [supported_enforcement_modes],
    version: 7.44.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28676,
  }
- {
    kind: release,
    types: [google_cloud_security_compliance_framework],
    paths: [supported_enforcement_modes],
    version: 7.45.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28676,
  }
- {
    kind: release,
    types: [google_cloud_tasks_queue],
    paths: [],
    version: 4.76.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15237,
  }
- {
    kind: release,
    types: [google_cloud_tasks_queue],
    paths: [http_target.uri_override.query_override],
    version: 7.21.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26172,
  }
- {
    kind: release,
    types: [google_cloudbuild_trigger],
    paths: [pubsub_config.service_account_email],
    version: 7.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25792,
  }
- {
    kind: release,
    types: [google_clouddeploy_target],
    paths: [execution_configs],
    version: 4.29.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12033,
  }
- {
    kind: release,
    types: [google_cloudfunctions2_function],
    paths: [event_trigger.trigger_region],
    version: 5.18.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17328,
  }
- {
    kind: release,
    types: [google_cloudfunctions2_function],
    paths: [build_config.docker_repository],
    version: 5.14.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17072,
  }
- {
    kind: release,
    types: [google_cloudfunctions2_function],
    paths: [build_config.source.storage_source.generation],
    version: 4.77.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15364,
  }
- {
    kind: release,
    types: [google_cloudfunctions2_function],
    paths: [build_config.source.storage_source.generation],
    version: 5.42.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19031,
  }
- {
    kind: release,
    types: [google_cloudfunctions2_function],
    paths: [service_config],
    version: 4.72.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/14975,
  }
- {
    kind: release,
    types: [google_cloudfunctions2_function],
    paths: [service_config.environment_variables],
    version: 5.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18651,
  }
- {
    kind: release,
    types: [google_colab_runtime_template],
    paths: [],
    version: 6.31.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22338,
  }
- {
    kind: release,
    types: [google_colab_runtime_template],
    paths: [],
    version: 6.38.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23137,
  }
- {
    kind: release,
    types: [google_colab_runtime_template],
    paths: [],
    version: 6.39.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23137,
  }
- {
    kind: release,
    types: [google_colab_runtime_template],
    paths: [],
    version: 6.39.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23163,
  }
- {
    kind: release,
    types: [google_compute_backend_service],
    paths: [],
    version: 3.22.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6316,
  }
- {
    kind: release,
    types: [google_compute_backend_service],
    paths: [iap.oauth2_client_id],
    version: 7.24.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26385,
  }
- {
    kind: release,
    types: [google_compute_backend_service],
    paths: [iap.oauth2_client_id],
    version: 7.29.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26975,
  }
- {
    kind: release,
    types: [google_compute_backend_service],
    paths: [iap.oauth2_client_id],
    version: 7.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26975,
  }
- {
    kind: release,
    types: [google_compute_backend_service],
    paths: [log_config.enable],
    version: 4.0.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10378,
  }
- {
    kind: release,
    types: [google_compute_backend_service],
    paths: [log_config.sample_rate],
    version: 4.66.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/14590,
  }
- {
    kind: release,
    types: [google_compute_disk],
    paths: [],
    version: 1.5.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/issues/884,
  }
- {
    kind: release,
    types: [google_compute_disk],
    paths: [],
    version: 4.31.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12184,
  }
- {
    kind: release,
    types: [google_compute_disk],
    paths: [],
    version: 4.32.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12184,
  }
- {
    kind: release,
    types: [google_compute_disk],
    paths: [],
    version: 4.44.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12961,
  }
- {
    kind: release,
    types: [google_compute_disk],
    paths: [image],
    version: 5.35.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18418,
  }
- {
    kind: release,
    types: [google_compute_disk],
    paths: [],
    version: 7.45.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28712,
  }
- {
    kind: release,
    types: [google_compute_disk],
    paths: [type],
    version: 5.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18071,
  }
- {
    kind: release,
    types: [google_compute_firewall],
    paths: [],
    version: 7.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25867,
  }
- {
    kind: release,
    types: [google_compute_forwarding_rule],
    paths: [],
    version: 5.8.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16550,
  }
- {
    kind: release,
    types: [google_compute_forwarding_rule],
    paths: [ip_address],
    version: 5.2.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16115,
  }
- {
    kind: release,
    types: [google_compute_global_forwarding_rule],
    paths: [],
    version: 5.8.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16550,
  }
- {
    kind: release,
    types: [google_compute_ha_vpn_gateway],
    paths: [stack_type],
    version: 4.62.1,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/14311,
  }
- {
    kind: release,
    types: [google_compute_health_check],
    paths: [],
    version: 3.46.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/7623,
  }
- {
    kind: release,
    types: [google_compute_health_check],
    paths: [],
    version: 3.54.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8209,
  }
- {
    kind: release,
    types: [google_compute_instance],
    paths: [],
    version: 1.6.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/issues/866,
  }
- {
    kind: release,
    types: [google_compute_instance],
    paths: [],
    version: 3.75.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9460,
  }
- {
    kind: release,
    types: [google_compute_instance],
    paths: [machine_type],
    version: 5.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18071,
  }
- {
    kind: release,
    types: [google_compute_instance],
    paths: [min_cpu_platform],
    version: 3.1.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/4980,
  }
- {
    kind: release,
    types: [google_compute_instance],
    paths: [network_interface.network_ip],
    version: 5.43.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19135,
  }
- {
    kind: release,
    types: [google_compute_instance_group],
    paths: [network],
    version: 2.18.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/4728,
  }
- {
    kind: release,
    types: [google_compute_instance_group_manager],
    paths: [],
    version: 3.0.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/issues/4929,
  }
- {
    kind: release,
    types: [google_compute_instance_group_manager],
    paths: [stateful_external_ip, stateful_internal_ip],
    version: 5.12.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16910,
  }
- {
    kind: release,
    types: [google_compute_instance_template],
    paths: [],
    version: 1.6.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/issues/866,
  }
- {
    kind: release,
    types: [google_compute_instance_template],
    paths: [],
    version: 2.9.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/issues/3789,
  }
- {
    kind: release,
    types: [google_compute_instance_template],
    paths: [network_interface.access_config.network_tier, network_interface.ipv6_access_config.network_tier],
    version: 3.22.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6344,
  }
- {
    kind: release,
    types: [google_compute_instance_template],
    paths: [scheduling.instance_termination_action],
    version: 4.33.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12309,
  }
- {
    kind: release,
    types: [google_compute_interconnect],
    paths: [interconnect_type],
    version: 5.39.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18761,
  }
- {
    kind: release,
    types: [google_compute_interconnect_attachment],
    paths: [admin_enabled],
    version: 3.17.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6046,
  }
- {
    kind: release,
    types: [google_compute_interconnect_attachment],
    paths: [candidate_subnets],
    version: 3.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6046,
  }
- {
    kind: release,
    types: [google_compute_interconnect_attachment],
    paths: [edge_availability_domain],
    version: 3.23.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6419,
  }
- {
    kind: release,
    types: [google_compute_network],
    paths: [network_profile],
    version: 6.39.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23164,
  }
- {
    kind: release,
    types: [google_compute_network_endpoint_group],
    paths: [subnetwork],
    version: 4.0.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10420,
  }
- {
    kind: release,
    types: [google_compute_network_firewall_policy_rule],
    paths: [security_profile_group],
    version: 6.31.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22402,
  }
- {
    kind: release,
    types: [google_compute_network_firewall_policy_rule],
    paths: [match.src_address_groups, match.dest_address_groups],
    version: 6.11.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20148,
  }
- {
    kind: release,
    types: [google_compute_organization_security_policy],
    paths: [display_name],
    version: 7.10.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24882,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [],
    version: 3.22.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6316,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [backend.group],
    version: 7.1.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24157,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [failover_policy],
    version: 3.90.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10316,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [iap.oauth2_client_id],
    version: 7.24.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26385,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [iap.oauth2_client_id],
    version: 7.29.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26975,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [iap.oauth2_client_id],
    version: 7.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26975,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [log_config],
    version: 3.77.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9568,
  }
- {
    kind: release,
    types: [google_compute_region_backend_service],
    paths: [log_config.enable],
    version: 4.0.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10378,
  }
- {
    kind: release,
    types: [google_compute_region_health_check],
    paths: [],
    version: 4.2.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10553,
  }
- {
    kind: release,
    types: [google_compute_region_health_check],
    paths: [log_config.enable],
    version: 3.71.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9274,
  }
- {
    kind: release,
    types: [google_compute_region_instance_group_manager],
    paths: [],
    version: 3.0.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/issues/4929,
  }
- {
    kind: release,
    types: [google_compute_region_instance_group_manager],
    paths: [stateful_external_ip, stateful_internal_ip],
    version: 5.12.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16910,
  }
- {
    kind: release,
    types: [google_compute_region_network_endpoint_group],
    paths: [network],
    version: 7.1.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24182,
  }
- {
    kind: release,
    types: [google_compute_region_security_policy],
    paths: [],
    version: 6.38.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23076,
  }
- {
    kind: release,
    types: [google_compute_route],
    paths: [next_hop_instance],
    version: 1.3.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/issues/716,
  }
- {
    kind: release,
    types: [google_compute_route],
    paths: [next_hop_instance_zone],
    version: 3.83.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9931,
  }
- {
    kind: release,
    types: [google_compute_router],
    paths: [bgp.advertised_ip_ranges],
    version: 5.40.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18869,
  }
- {
    kind: release,
    types: [google_compute_router],
    paths: [bgp.advertised_ip_ranges.range],
    version: 5.32.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18228,
  }
- {
    kind: release,
    types: [google_compute_router],
    paths: [bgp.keepalive_interval],
    version: 7.41.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28285,
  }
- {
    kind: release,
    types: [google_compute_router_nat],
    paths: [],
    version: 2.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/4549,
  }
- {
    kind: release,
    types: [google_compute_router_nat],
    paths: [],
    version: 3.5.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/5353,
  }
- {
    kind: release,
    types: [google_compute_router_nat],
    paths: [log_config],
    version: 3.83.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9950,
  }
- {
    kind: release,
    types: [google_compute_router_nat],
    paths: [log_config],
    version: 3.84.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9950,
  }
- {
    kind: release,
    types: [google_compute_router_nat],
    paths: [min_ports_per_vm],
    version: 5.18.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17337,
  }
- {
    kind: release,
    types: [google_compute_router_nat],
    paths: [nat_ips],
    version: 3.60.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8576,
  }
- {
    kind: release,
    types: [google_compute_router_peer],
    paths: [],
    version: 3.89.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10292,
  }
- {
    kind: release,
    types: [google_compute_security_policy],
    paths: [],
    version: 7.32.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27276,
  }
- {
    kind: release,
    types: [google_compute_security_policy],
    paths: [adaptive_protection_config],
    version: 7.27.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26692,
  }
- {
    kind: release,
    types: [google_compute_security_policy],
    paths: [adaptive_protection_config.layer_7_ddos_defense_config.enable],
    version: 7.45.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28751,
  }
- {
    kind: release,
    types: [google_compute_security_policy],
    paths: [rule.match.expr_options.recaptcha_options],
    version: 6.14.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20617,
  }
- {
    kind: release,
    types: [google_compute_security_policy],
    paths: [rule.preconfigured_waf_config],
    version: 6.11.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20183,
  }
- {
    kind: release,
    types: [google_compute_subnetwork],
    paths: [],
    version: 2.6.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/issues/3496,
  }
- {
    kind: release,
    types: [google_compute_subnetwork],
    paths: [private_ip_google_access],
    version: 4.48.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13244,
  }
- {
    kind: release,
    types: [google_compute_target_https_proxy],
    paths: [quic_override],
    version: 3.5.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/5351,
  }
- {
    kind: release,
    types: [google_compute_vpn_tunnel],
    paths: [router, self_link],
    version: 1.18.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/issues/2003,
  }
- {
    kind: release,
    types: [google_container_aws_cluster],
    paths: [],
    version: 4.79.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15491,
  }
- {
    kind: release,
    types: [google_container_aws_node_pool],
    paths: [],
    version: 4.79.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15491,
  }
- {
    kind: release,
    types: [google_container_azure_cluster],
    paths: [],
    version: 4.80.0,
    symptom: case,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15536,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [],
    version: 1.6.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/issues/1031,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [],
    version: 1.6.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/issues/1061,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [private_cluster_config.master_ipv4_cidr_block],
    version: 5.23.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17687,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [node_config.gcfs_config],
    version: 5.44.1,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19512,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [dns_config.cluster_dns_scope],
    version: 6.25.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21637,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [],
    version: 7.18.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25929,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [],
    version: 7.38.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27896,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [addons_config.gce_persistent_disk_csi_driver_config],
    version: 5.11.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16794,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [cluster_autoscaling.auto_provisioning_defaults],
    version: 3.7.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/5486,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [database_encryption.state],
    version: 7.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27040,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [dns_config.cluster_dns_scope],
    version: 6.26.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21861,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [enable_l4_ilb_subsetting],
    version: 7.13.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25323,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [fleet],
    version: 6.30.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22240,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [gateway_api_config.channel],
    version: 4.66.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/14576,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [node_config.gcfs_config],
    version: 6.4.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19512,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [node_config.guest_accelerator, node_pool.node_config.guest_accelerator],
    version: 2.9.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/issues/3860,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [node_config.min_cpu_platform],
    version: 4.28.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/11986,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [node_pool],
    version: 7.44.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28573,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [node_pool.autoscaling.location_policy],
    version: 4.48.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13283,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [private_cluster_config.master_ipv4_cidr_block],
    version: 2.2.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/issues/460,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [user_managed_keys_config],
    version: 6.11.1,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20314,
  }
- {
    kind: release,
    types: [google_container_cluster],
    paths: [user_managed_keys_config],
    version: 7.2.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24256,
  }
- {
    kind: release,
    types: [google_container_node_pool],
    paths: [upgrade_settings.max_surge, upgrade_settings.max_unavailable],
    version: 4.46.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13171,
  }
- {
    kind: release,
    types: [google_container_node_pool],
    paths: [],
    version: 7.38.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27896,
  }
- {
    kind: release,
    types: [google_container_node_pool],
    paths: [autoscaling.location_policy],
    version: 4.48.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13283,
  }
- {
    kind: release,
    types: [google_container_node_pool],
    paths: [node_config.gcfs_config],
    version: 5.44.1,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19512,
  }
- {
    kind: release,
    types: [google_container_node_pool],
    paths: [node_config.gcfs_config],
    version: 6.4.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19512,
  }
- {
    kind: release,
    types: [google_container_node_pool],
    paths: [node_config.guest_accelerator.gpu_driver_installation_config],
    version: 5.40.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18835,
  }
- {
    kind: release,
    types: [google_container_node_pool],
    paths: [node_config.workload_metadata_config.mode],
    version: 3.90.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10313,
  }
- {
    kind: release,
    types: [google_data_pipeline_pipeline],
    paths: [scheduler_service_account_email],
    version: 5.12.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16917,
  }
- {
    kind: release,
    types: [google_dataflow_job],
    paths: [additional_experiments],
    version: 4.32.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12268,
  }
- {
    kind: release,
    types: [google_dataflow_job],
    paths: [template_gcs_path],
    version: 6.27.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21894,
  }
- {
    kind: release,
    types: [google_dataplex_asset],
    paths: [labels],
    version: 4.48.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13333,
  }
- {
    kind: release,
    types: [google_dataproc_cluster],
    paths: [],
    version: 3.19.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6123,
  }
- {
    kind: release,
    types: [google_dataproc_cluster],
    paths: [],
    version: 6.40.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23207,
  }
- {
    kind: release,
    types: [google_datastream_connection_profile],
    paths: [],
    version: 7.22.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26201,
  }
- {
    kind: release,
    types: [google_datastream_connection_profile],
    paths: [create_without_validation],
    version: 6.46.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23711,
  }
- {
    kind: release,
    types: [google_datastream_stream],
    paths: [],
    version: 7.38.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27926,
  }
- {
    kind: release,
    types: [google_datastream_stream],
    paths: [source_config.mysql_source_config.binary_log_position],
    version: 7.24.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26435,
  }
- {
    kind: release,
    types: [google_dialogflow_cx_test_case],
    paths: [],
    version: 7.30.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26985,
  }
- {
    kind: release,
    types: [google_discovery_engine_data_store],
    paths: [advanced_site_search_config],
    version: 7.13.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25387,
  }
- {
    kind: release,
    types: [google_dns_managed_zone],
    paths: [],
    version: 2.4.1,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/issues/3461,
  }
- {
    kind: release,
    types: [google_dns_managed_zone],
    paths: [],
    version: 2.5.1,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/issues/3461,
  }
- {
    kind: release,
    types: [google_dns_managed_zone],
    paths: [],
    version: 4.25.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/11846,
  }
- {
    kind: release,
    types: [google_dns_managed_zone],
    paths: [dnssec_config],
    version: 6.4.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19456,
  }
- {
    kind: release,
    types: [google_dns_record_set],
    paths: [],
    version: 1.14.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/issues/1551,
  }
- {
    kind: release,
    types: [google_eventarc_trigger],
    paths: [event_data_content_type],
    version: 4.84.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15862,
  }
- {
    kind: release,
    types: [google_filestore_instance],
    paths: [networks.reserved_ip_range],
    version: 4.81.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15614,
  }
- {
    kind: release,
    types: [google_firestore_index],
    paths: [],
    version: 3.81.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9820,
  }
- {
    kind: release,
    types: [google_gemini_logging_setting_binding],
    paths: [product],
    version: 6.37.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22819,
  }
- {
    kind: release,
    types: [google_gemini_release_channel_setting_binding],
    paths: [product],
    version: 6.37.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22929,
  }
- {
    kind: release,
    types: [google_gkeonprem_vmware_cluster],
    paths: [vcenter],
    version: 6.16.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20837,
  }
- {
    kind: release,
    types: [google_hypercomputecluster_cluster],
    paths: [],
    version: 7.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27073,
  }
- {
    kind: release,
    types: [google_iam_workload_identity_pool],
    paths: [mode],
    version: 7.26.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26601,
  }
- {
    kind: release,
    types: [google_iam_workload_identity_pool_provider],
    paths: [oidc.jwks_json],
    version: 6.44.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23526,
  }
- {
    kind: release,
    types: [google_iam_workload_identity_pool_provider],
    paths: [oidc.jwks_json],
    version: 7.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25847,
  }
- {
    kind: release,
    types: [google_identity_platform_config],
    paths: [blocking_functions.forward_inbound_credentials],
    version: 6.31.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22384,
  }
- {
    kind: release,
    types: [google_identity_platform_config],
    paths: [authorized_domains],
    version: 4.81.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15607,
  }
- {
    kind: release,
    types: [google_identity_platform_config],
    paths: [sign_in],
    version: 4.84.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15907,
  }
- {
    kind: release,
    types: [google_identity_platform_config],
    paths: [sign_in],
    version: 5.0.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15907,
  }
- {
    kind: release,
    types: [google_identity_platform_config],
    paths: [sign_in.anonymous.enabled],
    version: 6.12.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20244,
  }
- {
    kind: release,
    types: [google_identity_platform_config],
    paths: [sms_region_config],
    version: 5.36.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18537,
  }
- {
    kind: release,
    types: [google_logging_billing_account_sink],
    paths: [exclusions.filter],
    version: 6.7.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19744,
  }
- {
    kind: release,
    types: [google_logging_folder_sink],
    paths: [exclusions.filter],
    version: 6.7.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19744,
  }
- {
    kind: release,
    types: [google_logging_metric],
    paths: [],
    version: 3.4.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/5258,
  }
- {
    kind: release,
    types: [google_logging_organization_bucket_config],
    paths: [index_configs],
    version: 5.36.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18501,
  }
- {
    kind: release,
    types: [google_logging_organization_sink],
    paths: [exclusions.filter],
    version: 6.7.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19744,
  }
- {
    kind: release,
    types: [google_logging_project_sink],
    paths: [exclusions.filter],
    version: 6.7.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19744,
  }
- {
    kind: release,
    types: [google_memorystore_instance],
    paths: [],
    version: 7.1.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24212,
  }
- {
    kind: release,
    types: [google_memorystore_instance],
    paths: [desired_auto_created_endpoints],
    version: 7.13.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25278,
  }
- {
    kind: release,
    types: [google_model_armor_template],
    paths: [template_metadata],
    version: 7.33.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google-beta/pull/12222,
  }
- {
    kind: release,
    types: [google_monitoring_alert_policy],
    paths: [],
    version: 4.41.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12741,
  }
- {
    kind: release,
    types: [google_monitoring_dashboard],
    paths: [dashboard_json],
    version: 5.0.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16014,
  }
- {
    kind: release,
    types: [google_monitoring_uptime_check_config],
    paths: [],
    version: 4.16.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/11301,
  }
- {
    kind: release,
    types: [google_monitoring_uptime_check_config],
    paths: [monitored_resource.labels],
    version: 5.31.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18174,
  }
- {
    kind: release,
    types: [google_netapp_storage_pool],
    paths: [total_iops],
    version: 7.1.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24207,
  }
- {
    kind: release,
    types: [google_netapp_storage_pool],
    paths: [zone],
    version: 6.19.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21060,
  }
- {
    kind: release,
    types: [google_netapp_volume],
    paths: [smb_settings],
    version: 5.39.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18790,
  }
- {
    kind: release,
    types: [google_network_connectivity_multicloud_data_transfer_config],
    paths: [services],
    version: 7.17.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/25767,
  }
- {
    kind: release,
    types: [google_network_connectivity_regional_endpoint],
    paths: [],
    version: 7.38.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27923,
  }
- {
    kind: release,
    types: [google_network_security_authz_policy],
    paths: [policy_profile],
    version: 7.28.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26865,
  }
- {
    kind: release,
    types: [google_network_security_tls_inspection_policy],
    paths: [min_tls_version, tls_feature_profile],
    version: 6.26.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21788,
  }
- {
    kind: release,
    types: [google_network_services_gateway],
    paths: [addresses],
    version: 5.13.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17035,
  }
- {
    kind: release,
    types: [google_notebooks_instance],
    paths: [],
    version: 3.54.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8246,
  }
- {
    kind: release,
    types: [google_notebooks_instance],
    paths: [],
    version: 4.37.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/12493,
  }
- {
    kind: release,
    types: [google_notebooks_instance],
    paths: [],
    version: 5.21.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-google/pull/17559,
  }
- {
    kind: release,
    types: [google_notebooks_runtime],
    paths: [software_config],
    version: 4.9.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/10947,
  }
- {
    kind: release,
    types: [google_oracle_database_autonomous_database],
    paths: [odb_network, odb_subnet],
    version: 7.1.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24184,
  }
- {
    kind: release,
    types: [google_org_policy_policy],
    paths: [spec.rules],
    version: 6.28.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/21981,
  }
- {
    kind: release,
    types: [google_privateca_ca_pool],
    paths: [publishing_options],
    version: 3.83.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9926,
  }
- {
    kind: release,
    types: [google_privileged_access_manager_entitlement],
    paths: [],
    version: 7.40.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28224,
  }
- {
    kind: release,
    types: [google_project],
    paths: [],
    version: 7.40.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/28229,
  }
- {
    kind: release,
    types: [google_pubsub_subscription],
    paths: [retry_policy.minimum_backoff, retry_policy.maximum_backoff],
    version: 3.67.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9048,
  }
- {
    kind: release,
    types: [google_pubsub_subscription],
    paths: [retry_policy.minimum_backoff, retry_policy.maximum_backoff],
    version: 6.7.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/pull/19784,
  }
- {
    kind: release,
    types: [google_pubsub_topic],
    paths: [],
    version: 2.18.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/4721,
  }
- {
    kind: release,
    types: [google_pubsub_topic],
    paths: [message_storage_policy.allowed_persistence_regions],
    version: 6.30.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22273,
  }
- {
    kind: release,
    types: [google_service_networking_connection],
    paths: [reserved_peering_ranges],
    version: 7.31.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/27132,
  }
- {
    kind: release,
    types: [google_sourcerepo_repository],
    paths: [],
    version: 3.34.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6886,
  }
- {
    kind: release,
    types: [google_sql_database],
    paths: [charset],
    version: 3.58.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8462,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [],
    version: 3.51.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8006,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [],
    version: 3.52.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/8006,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.data_cache_config],
    version: 6.14.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20656,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.data_cache_config],
    version: 6.15.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20656,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [database_version],
    version: 6.31.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22356,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [replication_cluster.failover_dr_replica_name],
    version: 6.31.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22319,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.database_flags],
    version: 5.0.0,
    symptom: order,
    source: https://github.com/hashicorp/terraform-provider-google/pull/15678,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.disk_size],
    version: 7.4.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24399,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.edition],
    version: 5.3.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/16215,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.insights_config],
    version: 5.40.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18962,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.insights_config],
    version: 5.41.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18962,
  }
- {
    kind: release,
    types: [google_sql_database_instance],
    paths: [settings.ip_configuration.authorized_networks],
    version: 1.3.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/issues/733,
  }
- {
    kind: release,
    types: [google_sql_user],
    paths: [type],
    version: 3.82.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9864,
  }
- {
    kind: release,
    types: [google_storage_bucket],
    paths: [autoclass.enabled],
    version: 4.71.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/14902,
  }
- {
    kind: release,
    types: [google_storage_bucket],
    paths: [autoclass],
    version: 5.31.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18197,
  }
- {
    kind: release,
    types: [google_storage_bucket_acl],
    paths: [],
    version: 3.7.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/5479,
  }
- {
    kind: release,
    types: [google_storage_bucket_iam_member],
    paths: [],
    version: 3.16.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6019,
  }
- {
    kind: release,
    types: [google_storage_bucket_iam_member],
    paths: [],
    version: 3.17.0,
    symptom: format,
    source: https://github.com/hashicorp/terraform-provider-google/pull/6019,
  }
- {
    kind: release,
    types: [google_storage_transfer_job],
    paths: [replication_spec.transfer_options, transfer_spec.transfer_options],
    version: 4.25.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-google/pull/11812,
  }
- {
    kind: release,
    types: [google_storage_transfer_job],
    paths: [transfer_spec.aws_s3_data_source.aws_access_key],
    version: 6.17.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/20849,
  }
- {
    kind: release,
    types: [google_tags_location_tag_binding],
    paths: [parent],
    version: 6.41.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/23331,
  }
- {
    kind: release,
    types: [google_vertex_ai_reasoning_engine],
    paths: [spec],
    version: 7.25.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26470,
  }
- {
    kind: release,
    types: [google_vpc_access_connector],
    paths: [max_throughput],
    version: 3.71.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-google/pull/9282,
  }
- {
    kind: release,
    types: [google_workbench_instance],
    paths: [gce_setup.metadata],
    version: 6.28.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22056,
  }
- {
    kind: release,
    types: [google_workbench_instance],
    paths: [gce_setup.accelerator_configs],
    version: 5.35.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-google/pull/18464,
  }
- {
    kind: release,
    types: [google_workbench_instance],
    paths: [gce_setup.metadata],
    version: 6.34.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/22553,
  }
- {
    kind: release,
    types: [google_workstations_workstation],
    paths: [source_workstation],
    version: 7.11.0,
    symptom: replace,
    source: https://github.com/hashicorp/terraform-provider-google/pull/24941,
  }
- {
    kind: release,
    types: [google_workstations_workstation_config],
    paths: [host.gce_instance.service_account],
    version: 4.59.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/13989,
  }
- {
    kind: release,
    types: [google_workstations_workstation_config],
    paths: [persistent_directories.gce_pd.reclaim_policy],
    version: 7.29.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-google/pull/26971,
  }
