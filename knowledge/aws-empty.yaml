# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: meaningful-empty
  types: [aws_lambda_function, awscc_lambda_function]
  paths: [reserved_concurrent_executions]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function.html.markdown

- kind: meaningful-empty
  types: [aws_lambda_function_event_invoke_config]
  paths: [maximum_retry_attempts]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function_event_invoke_config.html.markdown

- kind: meaningful-empty
  types: [aws_sqs_queue]
  paths: [visibility_timeout_seconds, sqs_managed_sse_enabled]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/sqs_queue.html.markdown

- kind: meaningful-empty
  types: [aws_db_instance]
  paths: [auto_minor_version_upgrade, delete_automated_backups]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: meaningful-empty
  types: [aws_instance]
  paths: [source_dest_check, "*_block_device.delete_on_termination"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/instance.html.markdown

- kind: meaningful-empty
  types: [aws_autoscaling_group]
  paths: [desired_capacity, health_check_grace_period, "*.on_demand_percentage_above_base_capacity"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/autoscaling_group.html.markdown

- kind: meaningful-empty
  types: [aws_ecs_service]
  paths: [deployment_minimum_healthy_percent, volume_configuration.managed_ebs_volume.encrypted]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ecs_service.html.markdown

- kind: meaningful-empty
  types: [aws_ecs_task_definition]
  paths: [container_definitions.essential]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ecs/task_definition_equivalency.go
