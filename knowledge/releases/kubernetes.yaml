# yaml-language-server: $schema=../../docs/knowledge.schema.json

- { kind: release, types: [kubernetes_cron_job], paths: [spec.job_template.spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_cron_job_v1], paths: [spec.job_template.spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_daemon_set_v1], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_daemonset], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_deployment], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_deployment_v1], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_job], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_job_v1], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_pod], paths: [spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_pod_v1], paths: [spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_replication_controller], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_replication_controller_v1], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_stateful_set], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
- { kind: release, types: [kubernetes_stateful_set], paths: [spec.update_strategy], version: 2.0.0, symptom: unset, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1088 }
- { kind: release, types: [kubernetes_stateful_set_v1], paths: [spec.template.spec.toleration], version: 2.38.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2380 }
