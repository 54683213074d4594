# yaml-language-server: $schema=../../docs/knowledge.schema.json

- {
    kind: release,
    types: [kubernetes_cron_job],
    paths: [spec.job_template.spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_cron_job_v1],
    paths: [spec.job_template.spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_daemon_set_v1],
    paths: [],
    version: 2.16.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1889,
  }
- {
    kind: release,
    types: [kubernetes_daemon_set_v1],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_daemonset],
    paths: [],
    version: 2.16.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1889,
  }
- {
    kind: release,
    types: [kubernetes_daemonset],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_deployment],
    paths: [],
    version: 2.16.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1889,
  }
- {
    kind: release,
    types: [kubernetes_deployment],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_deployment_v1],
    paths: [],
    version: 2.16.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1889,
  }
- {
    kind: release,
    types: [kubernetes_deployment_v1],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_job],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_job_v1],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_limit_range],
    paths: [],
    version: 1.1.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/132,
  }
- {
    kind: release,
    types: [kubernetes_network_policy],
    paths: [],
    version: 1.6.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/310,
  }
- {
    kind: release,
    types: [kubernetes_persistent_volume_claim],
    paths: [],
    version: 2.0.3,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1145,
  }
- {
    kind: release,
    types: [kubernetes_pod],
    paths: [],
    version: 2.16.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1889,
  }
- {
    kind: release,
    types: [kubernetes_pod],
    paths: [spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_pod_v1],
    paths: [],
    version: 2.16.0,
    symptom: empty,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1889,
  }
- {
    kind: release,
    types: [kubernetes_pod_v1],
    paths: [spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_replication_controller],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_replication_controller_v1],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_resource_quota],
    paths: [],
    version: 2.3.0,
    symptom: spurious,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/pull/1251,
  }
- {
    kind: release,
    types: [kubernetes_stateful_set],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
- {
    kind: release,
    types: [kubernetes_stateful_set],
    paths: [spec.update_strategy],
    version: 2.0.0,
    symptom: unset,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1088,
  }
- {
    kind: release,
    types: [kubernetes_stateful_set_v1],
    paths: [spec.template.spec.toleration],
    version: 2.38.0,
    symptom: perpetual,
    source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380,
  }
