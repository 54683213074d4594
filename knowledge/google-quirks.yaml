# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: quirk
  types: [google_monitoring_dashboard]
  paths: [dashboard_json]
  cause: server-default
  shape: unset
  conditional: true
  why: Cloud Monitoring adds its own defaults, a name and an etag to the dashboard.
  fix: Export the dashboard as the API returns it, and use that JSON without name and etag.
  source: https://github.com/hashicorp/terraform-provider-google/issues/7242

- kind: quirk
  types: [google_monitoring_dashboard]
  paths: [dashboard_json]
  cause: empty-value
  shape: set
  conditional: true
  why: Cloud Monitoring drops fields that hold zero, false or an empty value.
  fix: Leave the fields that hold only such a value, for example an `xPos` of 0, out of the JSON.
  source: https://github.com/hashicorp/terraform-provider-google/issues/16173

- kind: quirk
  types: [google_monitoring_notification_channel]
  paths: [labels]
  cause: not-persisted
  why: The API does not return some labels as they were sent, and hides the secret ones.
  fix: Move tokens and passwords to sensitive_labels, and write the other labels as the API returns them.
  source: https://github.com/hashicorp/terraform-provider-google/issues/22052

- kind: quirk
  types: [google_compute_instance]
  paths: [metadata_startup_script]
  cause: not-persisted
  shape: set
  why: An import does not fill in metadata_startup_script, and setting it replaces the instance.
  fix: >-
    If the instance was imported, give the script as the `startup-script` key of `metadata`, which needs no replacement.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_instance.html.markdown

- kind: quirk
  types: [google_storage_bucket]
  paths:
    - lifecycle_rule.condition.age
    - lifecycle_rule.condition.num_newer_versions
    - lifecycle_rule.condition.days_since_custom_time
    - lifecycle_rule.condition.days_since_noncurrent_time
  cause: not-persisted
  shape: set
  conditional: true
  why: The provider does not send a condition of 0 unless it is told to.
  fix: >-
    If the rule is meant to act at 0, also set its `send_*_if_zero` flag. Mind that an `age` of 0 matches every object
    at once.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/storage_bucket.html.markdown

- kind: quirk
  types: [google_cloudbuild_trigger]
  paths: [build.options.substitution_option, build.options.dynamic_substitutions]
  cause: not-persisted
  why: Cloud Build fixes this option for triggered builds.
  fix: Leave the option out.
  remedy: { kind: omit }
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/cloudbuild_trigger.html.markdown

- kind: quirk
  types: [google_cloudfunctions_function]
  paths: [secret_environment_variables.project_id]
  cause: identifier-form
  shape: edit
  why: Cloud Functions returns the project number, even when it was given the project ID.
  fix: Give the project number, or leave project_id out for a secret in the same project.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/issues/11383

- kind: quirk
  types: [google_tags_location_tag_binding]
  paths: [parent]
  cause: identifier-form
  shape: edit
  why: The API returns the parent with the project number in place of the project ID.
  fix: Write the project number in parent.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/issues/23146

- kind: quirk
  types: [google_compute_shared_vpc_service_project]
  paths: [service_project]
  cause: identifier-form
  shape: edit
  why: The API returns the project ID, even when it was given the project number.
  fix: Give the project ID.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/issues/13436

- kind: quirk
  types: [google_gke_hub_feature]
  paths: [spec.clusterupgrade.upstream_fleets]
  cause: identifier-form
  shape: edit
  why: The API returns a project number where it was given a project ID.
  fix: Give the project number.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/issues/19350

- kind: quirk
  types: [google_bigquery_table]
  paths: [external_data_configuration.connection_id]
  cause: identifier-form
  shape: edit
  why: BigQuery returns a connection as project.location.name, whichever form it was given.
  fix: Write the connection in that dotted form.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/google/services/bigquery/resource_bigquery_table.go

- kind: quirk
  types: [google_bigquery_dataset, google_bigquery_dataset_access]
  paths: [access.role, role]
  cause: identifier-form
  rewrites:
    - [roles/bigquery.dataOwner, OWNER]
    - [roles/bigquery.dataEditor, WRITER]
    - [roles/bigquery.dataViewer, READER]
  why: BigQuery returns a predefined role under its basic name, such as `OWNER` for `roles/bigquery.dataOwner`.
  fix: Write the basic name of the same role.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/bigquery_dataset.html.markdown

- kind: quirk
  types: [google_container_cluster]
  paths: [maintenance_policy.recurring_window.start_time, maintenance_policy.recurring_window.end_time]
  cause: value-format
  shape: edit
  why: GKE returns the times of a maintenance window in UTC.
  fix: Write the same moment in UTC.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/container_cluster.html.markdown

- kind: quirk
  types: [google_document_ai_processor_default_version]
  paths: [version]
  cause: identifier-form
  shape: edit
  why: Document AI turns `stable` and `rc` into the version that they stand for.
  fix: Name a version, or, to follow the channel, add `version` to `ignore_changes`.
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/document_ai_processor_default_version.html.markdown

- kind: quirk
  types: [google_sql_database_instance]
  paths: [settings.backup_configuration.location]
  cause: not-persisted
  shape: set
  conditional: true
  why: Cloud SQL keeps no backup location while backups are off.
  remedy: { kind: omit, unless: { argument: enabled, values: ["true"] } }
  source: https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/commit/86357c2ed54febf0ebdd83fa421587c6bd4a663f

- kind: quirk
  types: [google_cloud_run_v2_service, google_cloud_run_v2_job]
  paths: [launch_stage]
  cause: not-persisted
  rewrites: [[BETA, GA], [ALPHA, GA], [ALPHA, BETA]]
  conditional: true
  why: Cloud Run returns the stage of the features that are in use, and not the one that was asked for.
  fix: Ask for a preview stage only where a preview feature is used.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/cloud_run_v2_service.html.markdown

- kind: quirk
  types: [google_compute_instance]
  paths: [guest_accelerator]
  cause: server-default
  shape: unset
  conditional: true
  why: Some machine types come with accelerators of their own, and an empty list asks for none.
  fix: Leave `guest_accelerator` out, or null, in place of an empty list.
  remedy: { kind: omit }
  source: https://github.com/GoogleCloudPlatform/cluster-toolkit/commit/46dac6f226d8b1018765ce4a0363ea9f18ce9763

- kind: quirk
  types: [google_container_node_pool]
  paths: [node_config.taint]
  cause: server-default
  shape: unset
  conditional: true
  why: GKE taints nodes that have a GPU, a sandbox or Windows by itself.
  source: https://github.com/hashicorp/terraform-provider-google/issues/7928

- kind: newest
  types: [google_compute_disk, google_compute_instance]
  paths: [image, boot_disk.initialize_params.image]
  from: [{ type: google_compute_image, with: family }, { type: google_compute_image, with: most_recent }]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/d/compute_image.html.markdown
