# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: synonyms
  types: [datadog_monitor]
  paths: [type]
  groups: [[metric alert, query alert]]
  source: https://github.com/hashicorp/terraform/issues/13784

- kind: order
  types: [datadog_logs_pipeline_order]
  paths: [pipelines]
  matters: true
  source: https://github.com/DataDog/terraform-provider-datadog/blob/main/docs/resources/logs_pipeline_order.md

- kind: order
  types: [datadog_monitor]
  paths: [tags]
  matters: false
  source: https://github.com/DataDog/terraform-provider-datadog/blob/main/docs/resources/monitor.md

- kind: spelling
  types: [datadog_monitor]
  paths: [thresholds, monitor_thresholds]
  spellings: [number]
  ignored: true
  source: https://github.com/DataDog/terraform-provider-datadog/blob/main/docs/resources/monitor.md

- kind: meaningful-empty
  types: [datadog_monitor]
  paths: [include_tags, require_full_window, new_host_delay, thresholds, monitor_thresholds, silenced]
  source: https://github.com/DataDog/terraform-provider-datadog/blob/main/docs/resources/monitor.md

- kind: owner
  types: [datadog_monitor]
  paths: [silenced]
  cause: competing-owner
  owner: a downtime, or someone who mutes the monitor
  source: https://github.com/DataDog/terraform-provider-datadog/blob/main/docs/resources/monitor.md

- kind: quirk
  types: [datadog_monitor]
  paths: [monitor_thresholds.ok, monitor_thresholds.unknown, thresholds.ok, thresholds.unknown]
  cause: not-persisted
  shape: set
  why: Datadog keeps these thresholds only for service checks.
  fix: Leave ok and unknown out of other monitors.
  source: https://github.com/DataDog/terraform-provider-datadog/pull/1529

- kind: quirk
  types: [datadog_monitor_json]
  paths:
    - monitor.options.thresholds.period
    - monitor.options.thresholds.timeAggregator
    - monitor.options.thresholds.comparison
  cause: not-persisted
  why: An exported monitor holds fields that the API does not return.
  fix: Leave them out of the JSON.
  remedy: { kind: omit }
  source: https://github.com/DataDog/terraform-provider-datadog/issues/1516
