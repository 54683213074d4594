# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: default
  types: [aws_ecs_task_definition]
  paths: [container_definitions.essential]
  values: ["true"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ecs/task_definition_equivalency.go

- kind: default
  types: [aws_ecs_task_definition]
  paths: [container_definitions.portMappings.hostPort]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ecs/task_definition_equivalency.go

- kind: default
  types: [aws_ecs_task_definition]
  paths: [container_definitions.cpu]
  values: ["0"]
  source: https://github.com/eagletmt/hako/pull/17

- kind: default
  types: [aws_ecs_task_definition]
  paths: [container_definitions.healthCheck.interval]
  values: ["30"]
  source: https://github.com/terraform-aws-modules/terraform-aws-ecs/issues/148

- kind: default
  types: [aws_ecs_task_definition]
  paths: [container_definitions.healthCheck.retries]
  values: ["3"]
  source: https://github.com/terraform-aws-modules/terraform-aws-ecs/issues/148

- kind: default
  types: [aws_ecs_task_definition]
  paths: [container_definitions.healthCheck.timeout]
  values: ["5"]
  source: https://github.com/terraform-aws-modules/terraform-aws-ecs/issues/148

- kind: default
  types: [aws_batch_job_definition]
  paths: [container_properties.fargatePlatformConfiguration.platformVersion]
  values: [LATEST]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/batch/container_properties.go

- kind: default
  types: [aws_cognito_identity_provider]
  paths:
    - provider_details.authorize_url
    - provider_details.token_url
    - provider_details.oidc_issuer
    - provider_details.attributes_url
    - provider_details.attributes_url_add_attributes
    - provider_details.token_request_method
  source: https://github.com/lgallard/terraform-aws-cognito-user-pool/pull/415

- kind: default
  types: [aws_cognito_identity_provider]
  paths:
    - provider_details.ActiveEncryptionCertificate
    - provider_details.SSORedirectBindingURI
    - provider_details.SLORedirectBindingURI
  source: https://github.com/lgallard/terraform-aws-cognito-user-pool/pull/420

- kind: default
  types: [aws_ecs_service]
  paths: [availability_zone_rebalancing]
  values: [ENABLED]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ecs_service.html.markdown

- kind: default
  types: [aws_ecs_service]
  paths: [platform_version]
  values: [LATEST]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ecs_service.html.markdown

- kind: default
  types: [aws_autoscaling_group]
  paths: [launch_template.version]
  values: [$Default]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/autoscaling_group.html.markdown

- kind: default
  types: [aws_db_instance]
  paths: [engine_lifecycle_support]
  values: [open-source-rds-extended-support]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: default
  types: [aws_db_instance, aws_rds_cluster_instance]
  paths: [performance_insights_retention_period]
  values: ["7"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: default
  types: [aws_dynamodb_table]
  paths: [table_class]
  values: [STANDARD]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown

- kind: default
  types: [aws_sqs_queue, awscc_sqs_queue]
  paths: [kms_data_key_reuse_period_seconds]
  values: ["300"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/sqs_queue.html.markdown

- kind: default
  types: [aws_ecs_express_gateway_service]
  paths: [primary_container.command]
  values: ["[]"]
  source: https://github.com/hashicorp/terraform-provider-aws/issues/47436
