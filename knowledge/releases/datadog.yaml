# yaml-language-server: $schema=../../docs/knowledge.schema.json

- {
    kind: release,
    types: [datadog_dashboard],
    paths: [notify_list],
    version: 3.7.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1295,
  }
- {
    kind: release,
    types: [datadog_dashboard],
    paths: [url],
    version: 3.18.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1614,
  }
- {
    kind: release,
    types: [datadog_dashboard_json],
    paths: [dashboard],
    version: 2.26.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1028,
  }
- {
    kind: release,
    types: [datadog_dashboard_json],
    paths: [dashboard],
    version: 3.24.0,
    symptom: unset,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1854,
  }
- {
    kind: release,
    types: [datadog_dashboard_json],
    paths: [dashboard],
    version: 3.7.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1280,
  }
- {
    kind: release,
    types: [datadog_dashboard_json],
    paths: [dashboard],
    version: 3.7.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1295,
  }
- {
    kind: release,
    types: [datadog_dashboard_json],
    paths: [dashboard],
    version: 3.9.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1280,
  }
- {
    kind: release,
    types: [datadog_downtime],
    paths: [active, disabled],
    version: 2.26.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1034,
  }
- {
    kind: release,
    types: [datadog_downtime],
    paths: [monitor_tags],
    version: 2.1.0,
    symptom: unset,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/264,
  }
- {
    kind: release,
    types: [datadog_downtime],
    paths: [monitor_tags],
    version: 2.12.0,
    symptom: order,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/540,
  }
- {
    kind: release,
    types: [datadog_downtime],
    paths: [start],
    version: 2.13.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/597,
  }
- {
    kind: release,
    types: [datadog_integration_pagerduty],
    paths: [api_token],
    version: 2.8.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/518,
  }
- {
    kind: release,
    types: [datadog_logs_index],
    paths: [daily_limit_reset],
    version: 3.36.1,
    symptom: unset,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/2280,
  }
- {
    kind: release,
    types: [datadog_metric_metadata],
    paths: [],
    version: 3.59.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/2922,
  }
- {
    kind: release,
    types: [datadog_metric_metadata],
    paths: [statsd_interval],
    version: 4.6.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/3691,
  }
- {
    kind: release,
    types: [datadog_metric_metadata],
    paths: [type],
    version: 4.16.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/3975,
  }
- {
    kind: release,
    types: [datadog_monitor],
    paths: [],
    version: 3.11.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1384,
  }
- {
    kind: release,
    types: [datadog_monitor],
    paths: [monitor_thresholds.ok, monitor_thresholds.unknown],
    version: 3.15.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1529,
  }
- {
    kind: release,
    types: [datadog_monitor],
    paths: [no_data_timeframe],
    version: 2.6.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/384,
  }
- {
    kind: release,
    types: [datadog_monitor],
    paths: [tags],
    version: 2.0.0,
    symptom: order,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/214,
  }
- {
    kind: release,
    types: [datadog_monitor],
    paths: [type],
    version: 2.0.2,
    symptom: replace,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/247,
  }
- {
    kind: release,
    types: [datadog_monitor],
    paths: [type],
    version: 3.1.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1099,
  }
- {
    kind: release,
    types: [datadog_monitor_json],
    paths: [monitor],
    version: 3.13.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1457,
  }
- {
    kind: release,
    types: [datadog_monitor_json],
    paths: [monitor],
    version: 3.49.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/2638,
  }
- {
    kind: release,
    types: [datadog_monitor_json],
    paths: [monitor],
    version: 3.7.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1291,
  }
- {
    kind: release,
    types: [datadog_role],
    paths: [user_count],
    version: 4.5.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/3640,
  }
- {
    kind: release,
    types: [datadog_screenboard],
    paths: [],
    version: 2.7.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/404,
  }
- {
    kind: release,
    types: [datadog_security_monitoring_default_rule],
    paths: [case, query],
    version: 3.89.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/3521,
  }
- {
    kind: release,
    types: [datadog_security_monitoring_default_rule],
    paths: [query, case],
    version: 4.4.0,
    symptom: unset,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/3612,
  }
- {
    kind: release,
    types: [datadog_security_monitoring_rule],
    paths: [options.anomaly_detection_options],
    version: 4.10.0,
    symptom: unset,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/3784,
  }
- {
    kind: release,
    types: [datadog_sensitive_data_scanner_rule],
    paths: [],
    version: 3.23.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1823,
  }
- {
    kind: release,
    types: [datadog_sensitive_data_scanner_rule],
    paths: [text_replacement.should_save_match],
    version: 3.90.0,
    symptom: perpetual,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/3525,
  }
- {
    kind: release,
    types: [datadog_synthetics_global_variable],
    paths: [options],
    version: 3.54.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/2768,
  }
- {
    kind: release,
    types: [datadog_synthetics_test],
    paths: [],
    version: 3.15.0,
    symptom: format,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/1518,
  }
- {
    kind: release,
    types: [datadog_synthetics_test],
    paths: [options_list.monitor_options.renotify_interval],
    version: 3.41.0,
    symptom: spurious,
    source: https://github.com/DataDog/terraform-provider-datadog/pull/2457,
  }
- {
    kind: release,
    types: [datadog_user],
    paths: [is_admin],
    version: 2.1.0,
    symptom: unset,
    source: https://github.com/DataDog/terraform-provider-datadog/issues/251,
  }
