# yaml-language-server: $schema=../docs/knowledge.schema.json

# The call that makes each of these also overwrites one that is there.

- kind: identity
  types: [aws_cloudwatch_event_rule]
  paths: [name, event_bus_name]
  source: https://docs.aws.amazon.com/eventbridge/latest/APIReference/API_PutRule.html

- kind: identity
  types: [aws_cloudwatch_metric_alarm]
  paths: [alarm_name]
  source: https://docs.aws.amazon.com/AmazonCloudWatch/latest/APIReference/API_PutMetricAlarm.html

- kind: identity
  types: [aws_cloudwatch_dashboard]
  paths: [dashboard_name]
  source: https://docs.aws.amazon.com/AmazonCloudWatch/latest/APIReference/API_PutDashboard.html

- kind: identity
  types: [aws_cloudwatch_log_metric_filter]
  paths: [name, log_group_name]
  source: https://docs.aws.amazon.com/AmazonCloudWatchLogs/latest/APIReference/API_PutMetricFilter.html

- kind: identity
  types: [aws_cloudwatch_log_resource_policy]
  paths: [policy_name]
  source: https://docs.aws.amazon.com/AmazonCloudWatchLogs/latest/APIReference/API_PutResourcePolicy.html

- kind: identity
  types: [aws_iam_role_policy]
  paths: [name, role]
  source: https://docs.aws.amazon.com/IAM/latest/APIReference/API_PutRolePolicy.html

- kind: identity
  types: [aws_sns_topic]
  paths: [name]
  source: https://docs.aws.amazon.com/sns/latest/api/API_CreateTopic.html

- kind: identity
  types: [aws_sns_topic_policy]
  paths: [arn]
  source: https://docs.aws.amazon.com/sns/latest/api/API_SetTopicAttributes.html

- kind: identity
  types: [aws_sqs_queue_policy]
  paths: [queue_url]
  source: https://docs.aws.amazon.com/AWSSimpleQueueService/latest/APIReference/API_SetQueueAttributes.html

- kind: identity
  types: [aws_ecr_lifecycle_policy]
  paths: [repository]
  source: https://docs.aws.amazon.com/AmazonECR/latest/APIReference/API_PutLifecyclePolicy.html

- kind: identity
  types: [aws_s3_bucket_policy]
  paths: [bucket]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_policy.html.markdown

- kind: identity
  types: [aws_s3_bucket_notification]
  paths: [bucket]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_notification.html.markdown

- kind: identity
  types: [aws_s3_bucket_lifecycle_configuration]
  paths: [bucket]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_lifecycle_configuration.html.markdown

- kind: identity
  types: [aws_s3_bucket_cors_configuration]
  paths: [bucket]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_cors_configuration.html.markdown

- kind: identity
  types: [aws_s3_bucket_replication_configuration]
  paths: [bucket]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_replication_configuration.html.markdown
