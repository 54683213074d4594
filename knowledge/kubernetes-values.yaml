# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: order
  types: [kubernetes_*]
  paths: ["*.init_container", "*.initContainers", "*.dns_config.nameservers", "*.dns_config.searches"]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/pod_v1.md

- kind: order
  types: [kubernetes_*]
  paths: ["*container.env_from", "*ontainers.envFrom"]
  matters: true
  source: https://github.com/kubernetes/website/blob/main/content/en/docs/tasks/inject-data-application/define-interdependent-environment-variables.md

- kind: order
  types: [kubernetes_role, kubernetes_role_v1, kubernetes_cluster_role, kubernetes_cluster_role_v1]
  paths: [rule, rule.api_groups, rule.resources, rule.resource_names, rule.verbs, rule.non_resource_urls]
  matters: false
  source: https://github.com/kubernetes/api/blob/master/rbac/v1/types.go

- kind: order
  types: [kubernetes_role_binding*, kubernetes_cluster_role_binding*]
  paths: [subject]
  matters: false
  source: https://github.com/kubernetes/api/blob/master/rbac/v1/types.go

- kind: order
  types: [kubernetes_network_policy*]
  paths:
    - spec.policy_types
    - spec.ingress
    - spec.egress
    - spec.ingress.from
    - spec.ingress.ports
    - spec.egress.to
    - spec.egress.ports
  matters: false
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/network_policy_v1.md

- kind: order
  types: [kubernetes_*]
  paths: [spec.*.match_expressions, spec.*.match_expressions.values, spec.*toleration]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/pod_v1.md

- kind: spelling
  types: [kubernetes_*]
  paths:
    - spec.capacity
    - spec.hard
    - spec.limit.default
    - spec.limit.default_request
    - spec.limit.max
    - spec.limit.min
    - spec.*resources.limits
    - spec.*resources.requests
    - spec.*.empty_dir.size_limit
    - manifest.spec.*resources.limits
    - manifest.spec.*resources.requests
    - object.spec.*resources.limits
    - object.spec.*resources.requests
  spellings: [quantity]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/594

- kind: meaningful-empty
  types: [kubernetes_network_policy*]
  paths: [spec.ingress, spec.egress, spec.pod_selector]
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/network_policy_v1.md

- kind: meaningful-empty
  types: [kubernetes_manifest, kubectl_manifest]
  paths: ["*spec.ingress", "*spec.egress", "*.podSelector", "*.namespaceSelector"]
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/network_policy_v1.md

- kind: meaningful-empty
  types: [kubernetes_*]
  paths:
    - "*automount_service_account_token"
    - "*.enable_service_links"
    - "*.termination_grace_period_seconds"
    - "*.toleration"
    - "*.empty_dir"
    - "*.run_as_user"
    - "*.run_as_group"
    - "*.fs_group"
    - "*.automountServiceAccountToken"
    - "*.enableServiceLinks"
    - "*.terminationGracePeriodSeconds"
    - "*.tolerations"
    - "*.emptyDir"
    - "*.runAsUser"
    - "*.allowPrivilegeEscalation"
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/pod_v1.md

- kind: meaningful-empty
  types: [kubernetes_*]
  paths:
    - "*spec.replicas"
    - "*spec.revision_history_limit"
    - "*spec.revisionHistoryLimit"
    - "*.rolling_update.max_surge"
    - "*.rolling_update.max_unavailable"
    - "*.rollingUpdate.maxSurge"
    - "*.rollingUpdate.maxUnavailable"
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/apps/v1/defaults.go

- kind: meaningful-empty
  types: [kubernetes_pod_disruption_budget*, kubernetes_manifest]
  paths:
    - "*spec.max_unavailable"
    - "*spec.min_available"
    - "*spec.maxUnavailable"
    - "*spec.minAvailable"
    - "*spec.selector"
  source: https://github.com/kubernetes/website/blob/main/content/en/docs/tasks/run-application/configure-pdb.md

- kind: meaningful-empty
  types: [kubernetes_role, kubernetes_role_v1, kubernetes_cluster_role, kubernetes_cluster_role_v1]
  paths: [rule.api_groups]
  source: https://github.com/kubernetes/api/blob/master/rbac/v1/types.go

- kind: default
  types: [kubernetes_*]
  paths: ["*.image_pull_policy", "*.imagePullPolicy"]
  values: [IfNotPresent, Always]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths:
    - "*.termination_message_path"
    - "*.terminationMessagePath"
    - "*.termination_message_policy"
    - "*.terminationMessagePolicy"
  values: [/dev/termination-log, File]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths: ["*.dns_policy", "*.dnsPolicy"]
  values: [ClusterFirst]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths: ["*.scheduler_name", "*.schedulerName"]
  values: [default-scheduler]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths: ["*.port.protocol", "*.ports.protocol"]
  values: [TCP]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths:
    - "*spec.external_traffic_policy"
    - "*spec.internal_traffic_policy"
    - "*spec.externalTrafficPolicy"
    - "*spec.internalTrafficPolicy"
  values: [Cluster]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths: ["*spec.volume_mode", "*spec.volumeMode"]
  values: [Filesystem]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths: ["*metadata.labels.kubernetes.io/metadata.name"]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/core/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths: ["*spec.revision_history_limit", "*spec.revisionHistoryLimit"]
  values: ["10"]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/apps/v1/defaults.go

- kind: default
  types: [kubernetes_*]
  paths: ["*spec.progress_deadline_seconds", "*spec.progressDeadlineSeconds"]
  values: ["600"]
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/apis/apps/v1/defaults.go

- kind: default
  types: [kubernetes_role_binding*, kubernetes_cluster_role_binding*]
  paths: [subject.api_group]
  values: [rbac.authorization.k8s.io]
  source: https://github.com/kubernetes/api/blob/master/rbac/v1/types.go

- kind: stateful
  types: [kubernetes_namespace, kubernetes_namespace_v1]
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/namespace_v1.md

- kind: stateful
  types:
    - kubernetes_persistent_volume
    - kubernetes_persistent_volume_v1
    - kubernetes_persistent_volume_claim
    - kubernetes_persistent_volume_claim_v1
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/website/docs/r/persistent_volume_claim.html.markdown
