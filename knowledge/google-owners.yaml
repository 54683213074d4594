# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: owner
  types: [google_*_iam_binding]
  paths: [members]
  cause: competing-owner
  owner: another IAM resource that grants the same role
  fix: >-
    A binding owns all members of its role. List them all in it, those that the other resource grants too. If one of the
    two is to go, use a `removed` block that has `destroy = false`: deleting it revokes the role.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/google_project_iam.html.markdown
  rivalTypes: [google_*_iam_member]
  rivalGives: member

- kind: owner
  types: [google_*_iam_policy]
  paths: [policy_data]
  cause: competing-owner
  owner: an _iam_binding or _iam_member resource, or a Google service
  fix: >-
    A policy resource owns every grant. Put all grants that are meant in it. To move to `_iam_member` resources, let go
    of it with a `removed` block that has `destroy = false`: deleting it revokes every grant, and can lock you out.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/google_project_iam.html.markdown

- kind: owner
  types: [google_bigquery_dataset]
  paths: [access]
  cause: competing-owner
  owner: a google_bigquery_dataset_access or google_bigquery_dataset_iam resource
  fix: >-
    List the other grants in `access` blocks too, or add `access` to `ignore_changes`. Deleting the other resource would
    revoke its grant.
  source: https://github.com/hashicorp/terraform-provider-google/issues/10156
  rivalTypes: [google_bigquery_dataset_access, google_bigquery_dataset_iam_*]

- kind: owner
  types: [google_compute_instance]
  paths: [attached_disk]
  cause: competing-owner
  owner: a google_compute_attached_disk resource
  fix: Add `attached_disk` to `ignore_changes` on the instance, so that the separate resources own the disks.
  remedy: { kind: ignore }
  source: https://github.com/terraform-linters/tflint-ruleset-google/issues/38
  rivalTypes:
    - type: google_compute_attached_disk
      link: instance
      mayBeIgnored: true

- kind: owner
  types: [google_compute_instance]
  paths: [metadata.ssh-keys]
  cause: external-change
  owner: the Cloud Console or gcloud, on an SSH login
  fix: List the keys that are meant in the configuration, or add `metadata["ssh-keys"]` to `ignore_changes`.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_instance.html.markdown

- kind: owner
  types: [google_compute_subnetwork]
  paths: [secondary_ip_range]
  cause: competing-owner
  owner: GKE
  fix: >-
    Declare the ranges that GKE added on the subnetwork, with the same names and addresses. Do not point the cluster at
    other ranges: that replaces it.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-google/issues/22597

- kind: owner
  types: [google_access_context_manager_service_perimeter]
  paths: [status.resources]
  cause: competing-owner
  owner: a separate resource that adds a project to the perimeter
  fix: List every project in the perimeter, or add status[0].resources to ignore_changes.
  source: https://github.com/GoogleCloudPlatform/terraform-google-secured-data-warehouse/pull/198

- kind: owner
  types: [google_container_node_pool, google_container_cluster]
  paths: [node_count, node_pool.node_count]
  cause: competing-owner
  owner: the cluster autoscaler
  fix: Leave node_count out of a pool that has an autoscaling block.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/container_node_pool.html.markdown

- kind: owner
  types: [google_container_node_pool, google_container_cluster]
  paths: [version, node_version, node_pool.version]
  cause: external-change
  owner: GKE auto-upgrade
  fix: Leave the node version out while auto_upgrade is on.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/container_node_pool.html.markdown

- kind: owner
  types: [google_sql_database_instance]
  paths: [settings.disk_size]
  cause: external-change
  owner: the automatic storage increase
  fix: >-
    Leave disk_size out while disk_autoresize is on. A disk cannot shrink, so the smaller size can replace the instance.
  source: https://github.com/hashicorp/terraform-provider-google/issues/9845

- kind: owner
  types: [google_cloud_run_v2_service, google_cloud_run_v2_job]
  paths: [client, client_version]
  cause: competing-owner
  owner: gcloud or the Cloud Console
  evident: true
  fix: Add client and client_version to ignore_changes. They only record which tool deployed last.
  remedy: { kind: ignore }
  source: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/pull/414

- kind: owner
  types: [google_cloud_run_v2_service]
  paths: [template.labels.commit-sha, template.labels.managed-by]
  cause: competing-owner
  owner: a deployment pipeline
  source: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/pull/414

- kind: owner
  types: [google_cloud_run_v2_service, google_cloud_run_v2_job, google_cloud_run_service]
  paths: [template.*containers.image]
  cause: competing-owner
  owner: a deployment pipeline
  fix: "Deploy from one place: pass the image to Terraform, or add the image to ignore_changes."
  source: https://github.com/hashicorp/terraform-provider-google/issues/13435

- kind: owner
  types: [google_cloud_run_v2_service]
  paths: [template.revision, traffic]
  cause: competing-owner
  owner: a deployment with gcloud
  source: https://github.com/hashicorp/terraform-provider-google/issues/17218

- kind: owner
  types: [google_cloud_run_service]
  paths:
    - "*metadata.annotations.client.knative.dev/user-image"
    - "*metadata.annotations.run.googleapis.com/client-*"
    - "*metadata.annotations.run.googleapis.com/operation-id"
  cause: competing-owner
  owner: gcloud or Cloud Run
  evident: true
  source: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/issues/91

- kind: owner
  types: [google_cloud_run_service]
  paths: ["*metadata.labels.client.knative.dev/nonce"]
  cause: competing-owner
  owner: gcloud
  evident: true
  source: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/pull/185

- kind: owner
  types: [google_access_context_manager_service_perimeter]
  paths: [status.ingress_policies, status.egress_policies, spec.ingress_policies, spec.egress_policies, spec.resources]
  cause: competing-owner
  owner: a separate resource that adds a rule or a project to the perimeter
  fix: >-
    Keep them in one form. If all are separate resources, the provider says to add that list to `ignore_changes` on the
    perimeter. An apply without that takes them out.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/access_context_manager_service_perimeter_egress_policy.html.markdown
  rivalTypes: [google_access_context_manager_service_perimeter_*]

- kind: owner
  types: [google_access_context_manager_access_level]
  paths: [basic.conditions]
  cause: competing-owner
  owner: a google_access_context_manager_access_level_condition resource
  fix: >-
    Keep the conditions in one form. With separate resources, the provider says to add `basic[0].conditions` to
    `ignore_changes` on the level.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/access_context_manager_access_level_condition.html.markdown
  rivalTypes: [google_access_context_manager_access_level_condition]

- kind: owner
  types: [google_app_engine_flexible_app_version]
  paths: [manual_scaling.instances]
  cause: competing-owner
  owner: whatever scales the version through the App Engine API
  fix: Add `manual_scaling[0].instances` to `ignore_changes`.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/app_engine_flexible_app_version.html.markdown

- kind: owner
  types: [google_netapp_storage_pool]
  paths: [zone, replica_zone]
  cause: external-change
  owner: a failover
  fix: Swap `zone` and `replica_zone` in the configuration, unless an apply should switch the pool back.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/netapp_storage_pool.html.markdown
