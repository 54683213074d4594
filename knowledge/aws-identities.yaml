# yaml-language-server: $schema=../docs/knowledge.schema.json

# The call that makes each of these also overwrites one that is there.

- kind: identity
  types: [aws_cloudwatch_event_rule]
  paths: [name, event_bus_name]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/events/2015-10-07/service-2.json # PutRule

- kind: identity
  types: [aws_cloudwatch_metric_alarm]
  paths: [alarm_name]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/cloudwatch/2010-08-01/service-2.json # PutMetricAlarm

- kind: identity
  types: [aws_cloudwatch_dashboard]
  paths: [dashboard_name]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/cloudwatch/2010-08-01/service-2.json # PutDashboard

- kind: identity
  types: [aws_cloudwatch_log_metric_filter]
  paths: [name, log_group_name]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/logs/2014-03-28/service-2.json # PutMetricFilter

- kind: identity
  types: [aws_cloudwatch_log_resource_policy]
  paths: [policy_name]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/logs/2014-03-28/service-2.json # PutResourcePolicy

- kind: identity
  types: [aws_iam_role_policy]
  paths: [name, role]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/iam/2010-05-08/service-2.json # PutRolePolicy

- kind: identity
  types: [aws_sns_topic]
  paths: [name]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/sns/2010-03-31/service-2.json # CreateTopic

- kind: identity
  types: [aws_sns_topic_policy]
  paths: [arn]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/sns/2010-03-31/service-2.json # SetTopicAttributes

- kind: identity
  types: [aws_sqs_queue_policy]
  paths: [queue_url]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/sqs/2012-11-05/service-2.json # SetQueueAttributes

- kind: identity
  types: [aws_ecr_lifecycle_policy]
  paths: [repository]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/ecr/2015-09-21/service-2.json # PutLifecyclePolicy

- kind: identity
  types: [aws_s3_bucket_policy]
  paths: [bucket]
  source: https://github.com/hashicorp/terraform-provider-aws/issues/43060

- kind: identity
  types: [aws_s3_bucket_notification]
  paths: [bucket]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_notification.html.markdown

- kind: identity
  types: [aws_s3_bucket_lifecycle_configuration]
  paths: [bucket]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/s3/2006-03-01/service-2.json # PutBucketLifecycleConfiguration

- kind: identity
  types: [aws_s3_bucket_cors_configuration]
  paths: [bucket]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/s3/2006-03-01/service-2.json # PutBucketCors

- kind: identity
  types: [aws_s3_bucket_replication_configuration]
  paths: [bucket]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/s3/2006-03-01/service-2.json # PutBucketReplication
