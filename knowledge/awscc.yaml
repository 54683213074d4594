# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: order
  types: [awscc_*]
  paths: [tags]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-awscc/issues/3058

- kind: order
  types: [awscc_lambda_function]
  paths: [vpc_config.subnet_ids]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-awscc/issues/3058

- kind: order
  types: [awscc_ecs_cluster, awscc_ecs_cluster_capacity_provider_associations]
  paths: [capacity_providers]
  matters: false
  source: https://github.com/go-to-k/cdk-real-drift/issues/1751

- kind: default
  types: [awscc_ecs_capacity_provider]
  paths: [auto_scaling_group_provider.managed_draining]
  values: [ENABLED]
  source: https://github.com/go-to-k/cdk-real-drift/pull/460

- kind: default
  types: [awscc_appsync_data_source]
  paths: [metrics_config]
  values: [DISABLED]
  source: https://github.com/go-to-k/cdk-real-drift/issues/1751

- kind: quirk
  types: [awscc_inspectorv2_cis_scan_configuration]
  paths: [targets.account_ids]
  cause: identifier-form
  why: Inspector returns SELF in place of the ID of the calling account.
  fix: Write SELF for the account that owns the scan.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-awscc/issues/1749

- kind: quirk
  types: [awscc_opensearchserverless_security_policy]
  paths: [policy]
  cause: equivalent-document
  shape: edit
  why: The service returns the policy in its own layout, and the provider compares it as text.
  fix: Write the policy exactly as the state holds it.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-awscc/issues/825

- kind: quirk
  types: [awscc_cloudfront_distribution]
  paths: [distribution_config.viewer_certificate.minimum_protocol_version]
  cause: not-persisted
  shape: edit
  why: With the default CloudFront certificate, the minimum protocol is always TLSv1, whatever is asked for.
  fix: Set it to TLSv1, or use a certificate of your own.
  source: https://github.com/hashicorp/terraform-provider-awscc/issues/983

# They are IAM actions, which the aws provider keeps as a set.
- kind: order
  types: [awscc_quicksight_*]
  paths: [permissions.actions]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/quicksight_data_source.html.markdown
