# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: spelling
  types:
    - aws_iam_policy
    - aws_iam_role
    - aws_iam_*_policy
    - aws_s3_bucket_policy
    - aws_kms_key
    - aws_kms_key_policy
    - aws_sqs_queue
    - aws_sqs_queue_policy
    - aws_sns_topic
    - aws_sns_topic_policy
    - aws_ecr_repository_policy
    - aws_secretsmanager_secret_policy
    - aws_vpc_endpoint
    - awscc_iam_*
  paths:
    - policy
    - inline_policy.policy
    - assume_role_policy
    - policy_document
    - assume_role_policy_document
    - policies.policy_document
  spellings: [layout]
  ignored: true
  source: https://pkg.go.dev/github.com/hashicorp/awspolicyequivalence

- kind: spelling
  types: [aws_ecs_task_definition]
  paths: [container_definitions]
  spellings: [layout]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ecs/task_definition_equivalency.go

- kind: spelling
  types: [awscc_healthlake_fhir_datastore]
  paths: [sse_configuration.kms_encryption_config.kms_key_id]
  spellings: [short-name]
  ignored: true
  source: https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/aws-properties-healthlake-fhirdatastore-kmsencryptionconfig.html

- kind: upload
  types: [aws_lambda_function]
  paths: [filename]
  hashes: [source_code_hash]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function.html.markdown

- kind: default
  types: [aws_ecs_task_definition]
  paths: [container_definitions.portMappings.protocol]
  values: [tcp]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ecs/task_definition_equivalency.go

- kind: quirk
  types: [aws_iam_openid_connect_provider]
  paths: [thumbprint_list]
  cause: server-default
  shape: unset
  why: IAM fetches a thumbprint itself when none is given.
  fix: Leave thumbprint_list out, or set it to null, in place of an empty list.
  remedy: { kind: omit }
  source: https://github.com/terraform-aws-modules/terraform-aws-eks/pull/3586

- kind: quirk
  types: [aws_rds_cluster]
  paths: [availability_zones]
  cause: server-default
  shape: unset
  why: RDS fills the list up to three zones, and taking one away replaces the cluster.
  fix: List all three zones that the cluster has, or leave availability_zones out.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/rds_cluster.html.markdown

- kind: quirk
  types: [aws_ecs_service]
  paths: [capacity_provider_strategy]
  cause: server-default
  shape: unset
  why: A service with no launch type and no strategy is given the default strategy of its cluster.
  fix: Write the strategy of the cluster on the service too.
  remedy: { kind: spell-out }
  source: https://github.com/pulumi/pulumi-aws/issues/5903

- kind: quirk
  types: [aws_cognito_user_pool]
  paths: [schema.string_attribute_constraints, schema.number_attribute_constraints]
  cause: server-default
  why: Cognito gives constraints to every string and number attribute.
  fix: >-
    Add the constraints block to each `schema` block of that type, with exactly the values that Cognito holds. Check
    that the plan is then empty: other values replace the pool, and its users.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-aws/pull/14353

- kind: quirk
  types: [aws_ssmquicksetup_configuration_manager]
  paths: [configuration_definition.parameters]
  cause: server-default
  shape: unset
  why: Quick Setup returns parameters that were left out, with empty values.
  fix: Declare those parameters as empty strings.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-aws/issues/49739

- kind: quirk
  types: [aws_eks_node_group]
  paths: [launch_template.version]
  cause: identifier-form
  shape: edit
  why: EKS turns $Latest and $Default into a version number.
  fix: Use the latest_version or default_version attribute of the launch template.
  source: https://github.com/terraform-aws-modules/terraform-aws-eks/issues/1446

- kind: quirk
  types: [aws_route_table, aws_default_route_table]
  paths: [route.gateway_id, route.nat_gateway_id]
  cause: not-persisted
  why: EC2 accepts the ID of a NAT gateway as gateway_id, and returns it as nat_gateway_id.
  fix: Give the ID of a NAT gateway as `nat_gateway_id`, and only that of an internet or a VPN gateway as `gateway_id`.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/route_table.html.markdown

- kind: quirk
  types: [aws_lambda_permission]
  paths: [principal]
  cause: identifier-form
  shape: edit
  why: Lambda returns an account ID as the root ARN of the account.
  fix: Give the principal as the root ARN.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform/issues/27226

- kind: quirk
  types: [aws_kms_key_policy]
  paths: [key_id]
  cause: identifier-form
  shape: edit
  why: The state keeps the bare key ID, even when the ARN is configured.
  fix: Use the key_id attribute of the key.
  remedy: { kind: use-attribute, attribute: key_id }
  source: https://github.com/hashicorp/terraform-provider-aws/issues/46432

- kind: quirk
  types: [aws_sqs_queue, aws_sqs_queue_redrive_policy]
  paths: [redrive_policy.maxReceiveCount]
  cause: equivalent-document
  shape: edit
  why: SQS returns maxReceiveCount as a number.
  fix: Write maxReceiveCount without quotes.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/sqs_queue.html.markdown

- kind: quirk
  types: [aws_quicksight_dashboard, aws_quicksight_analysis, aws_quicksight_template]
  paths: [definition.*.rich_text]
  cause: equivalent-document
  shape: edit
  why: QuickSight lays the markup out again, with its own line breaks and indentation.
  fix: Write the markup as QuickSight returns it.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-aws/issues/36802

- kind: quirk
  types: [aws_backup_global_settings]
  paths: [global_settings]
  cause: server-default
  shape: unset
  conditional: true
  why: AWS Backup returns every global setting, even those that were left out.
  fix: List all the settings, with the values that are returned.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-aws/pull/45750

- kind: quirk
  types: [aws_securitylake_aws_log_source]
  paths: [source.accounts]
  cause: server-default
  shape: unset
  conditional: true
  why: With no accounts given, Security Lake returns all that it collects from.
  fix: List those accounts. A new account must then be added here too.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/37166

- kind: quirk
  types: [aws_eks_node_group]
  paths: [launch_template.version]
  cause: identifier-form
  rewrites: [[$Latest, "*"], [$Default, "*"]]
  why: EKS returns the number of the launch template's version, and never `$Latest` or `$Default`.
  fix: Give it the `latest_version` or the `default_version` of the launch template.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/eks_node_group.html.markdown

- kind: quirk
  types: [aws_dms_replication_task]
  paths: [replication_task_settings.Logging.CloudWatchLogGroup, replication_task_settings.Logging.CloudWatchLogStream]
  cause: server-default
  why: DMS adds its own log group and stream to the settings.
  fix: Keep both keys out of the settings, even as null, since they are read-only. Look for a newer provider.
  remedy: { kind: none }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dms_replication_task.html.markdown

# A key that is null on one side and absent on the other is no difference inside the document.
- kind: quirk
  types: [aws_dms_replication_task]
  paths: [replication_task_settings]
  cause: equivalent-document
  why: DMS returns the settings in its own form, with the keys of its log group and stream.
  fix: >-
    Write the settings as they are returned, but without `CloudWatchLogGroup` and `CloudWatchLogStream`, which are
    read-only even as null. If only those differ, look for a newer provider.
  remedy: { kind: none }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dms_replication_task.html.markdown
