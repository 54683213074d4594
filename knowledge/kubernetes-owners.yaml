# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: owner
  types: [kubernetes_*]
  paths: ["*metadata.annotations.cloud.google.com/neg-status"]
  cause: competing-owner
  owner: the GKE network endpoint group controller
  evident: true
  fix: Add the annotation to ignore_annotations in the provider block.
  source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/445

- kind: owner
  types: [kubernetes_*]
  paths: ["*metadata.annotations.cloud.google.com/neg"]
  cause: competing-owner
  owner: the GKE network endpoint group controller
  fix: Declare the annotation with the value that GKE gives it, or add it to ignore_annotations in the provider block.
  source: https://github.com/hashicorp/terraform-provider-kubernetes/pull/930

- kind: owner
  types: [kubernetes_*]
  paths:
    - "*metadata.annotations.ingress.kubernetes.io/backends"
    - "*metadata.annotations.ingress.kubernetes.io/*forwarding-rule"
    - "*metadata.annotations.ingress.kubernetes.io/*target-proxy"
    - "*metadata.annotations.ingress.kubernetes.io/url-map"
  cause: competing-owner
  owner: the GKE ingress controller
  evident: true
  fix: Add the annotation to ignore_annotations in the provider block.
  source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/746

- kind: owner
  types: [kubernetes_*]
  paths: ["*metadata.annotations.kubectl.kubernetes.io/restartedAt"]
  cause: competing-owner
  owner: kubectl rollout restart
  evident: true
  fix: >-
    Put that one annotation in ignore_changes, as ignore_annotations does not reach pod templates. Removing it restarts
    the pods.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2668

- kind: owner
  types: [kubernetes_*]
  paths: ["*metadata.annotations.reloader.stakater.com/last-reloaded-from"]
  cause: competing-owner
  owner: Reloader
  evident: true
  fix: >-
    Put that one annotation in ignore_changes, as ignore_annotations does not reach pod templates. Removing it restarts
    the pods.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2390

- kind: owner
  types: [kubernetes_*, rancher2_*]
  paths:
    - "*annotations.cattle.io/status"
    - "*annotations.lifecycle.cattle.io/*"
    - "*annotations.field.cattle.io/publicEndpoints"
    - "*labels.cattle.io/creator"
  cause: competing-owner
  owner: Rancher
  evident: true
  fix: Have the provider skip Rancher's keys with ignore_annotations and ignore_labels, or put them in ignore_changes.
  source: https://github.com/rancher/terraform-provider-rancher2/issues/27

- kind: owner
  types: [kubernetes_*]
  paths: ["*metadata.annotations.field.cattle.io/projectId", "*metadata.labels.field.cattle.io/projectId"]
  cause: competing-owner
  owner: Rancher
  fix: Declare the project with the value that Rancher gave it, or put the key in ignore_changes.
  source: https://github.com/rancher/terraform-provider-rancher2/issues/27

- kind: owner
  types: [kubernetes_deployment*, kubernetes_stateful_set*, kubernetes_manifest]
  paths: [spec.replicas, object.spec.replicas]
  cause: competing-owner
  owner: a HorizontalPodAutoscaler
  fix: >-
    Add `replicas` to `ignore_changes`, or, in a manifest, to `computed_fields`. Only taking it out of a manifest can
    scale the workload to one.
  source: https://github.com/apache/airflow/issues/63186

- kind: owner
  types: [kubernetes_cluster_role, kubernetes_cluster_role_v1]
  paths: [rule]
  cause: competing-owner
  owner: the controller that aggregates cluster roles
  fix: Leave rule out of a role that has an aggregation_rule.
  source: https://github.com/kubernetes/api/blob/master/rbac/v1/types.go

- kind: exemption
  types: [kubernetes_manifest]
  paths: [object]
  list: computed_fields
  defaults: [metadata.annotations, metadata.labels]
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/manifest.md
