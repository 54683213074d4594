# yaml-language-server: $schema=../docs/knowledge.schema.json

# What a change made by hand does. These rate and word it, and never call anything harmless.

- kind: access
  types: [aws_db_instance, aws_rds_cluster_instance, aws_redshift_cluster, aws_mq_broker]
  paths: [publicly_accessible]
  openWhen: ["true"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: access
  types: [aws_eks_cluster]
  paths: [vpc_config.endpoint_public_access]
  openWhen: ["true"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/eks_cluster.html.markdown

- kind: access
  types: [aws_eks_cluster]
  paths: [vpc_config.public_access_cidrs]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/eks_cluster.html.markdown

- kind: access
  types: [aws_subnet]
  paths: [map_public_ip_on_launch]
  openWhen: ["true"]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/subnet.html.markdown

- kind: access
  types: [aws_s3_bucket_acl, aws_s3_object]
  paths: [acl]
  openWhen: [public-read, public-read-write, authenticated-read]
  source: https://github.com/boto/botocore/blob/develop/botocore/data/s3/2006-03-01/service-2.json # BucketCannedACL, ObjectCannedACL

- kind: access
  types: [aws_lambda_function_url]
  paths: [authorization_type]
  openWhen: [NONE]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function_url.html.markdown

- kind: access
  types: [aws_iam_role]
  paths: [managed_policy_arns, inline_policy]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/iam_role.html.markdown

- kind: access
  types: [google_compute_firewall]
  paths: [source_ranges, source_tags, allow]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/compute_firewall.html.markdown

- kind: access
  types: [google_sql_database_instance]
  paths: [settings.ip_configuration.authorized_networks]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/sql_database_instance.html.markdown

- kind: access
  types: [azurerm_*]
  paths: [public_network_access_enabled, allow_nested_items_to_be_public]
  openWhen: ["true"]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_account.html.markdown

- kind: access
  types: [azurerm_storage_container]
  paths: [container_access_type]
  openWhen: [blob, container]
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_container.html.markdown

- kind: access
  types: [github_repository]
  paths: [visibility]
  openWhen: [public]
  source: https://github.com/integrations/terraform-provider-github/blob/main/docs/resources/repository.md

- kind: safeguard
  types: [aws_*]
  paths: [deletion_protection, deletion_protection_enabled, enable_deletion_protection, disable_api_termination]
  name: Deletion protection
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: safeguard
  types: [aws_s3_bucket_public_access_block, aws_s3_account_public_access_block]
  paths: [block_public_acls, block_public_policy, ignore_public_acls, restrict_public_buckets]
  name: The public access block
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_public_access_block.html.markdown

- kind: safeguard
  types: [aws_s3_bucket_versioning]
  paths: [versioning_configuration.status]
  name: Versioning
  offWhen: [Suspended, Disabled]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket_versioning.html.markdown

- kind: safeguard
  types: [aws_db_instance, aws_rds_cluster]
  paths: [backup_retention_period]
  name: Backup retention
  isAmount: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: safeguard
  types: [aws_dynamodb_table]
  paths: [point_in_time_recovery.enabled]
  name: Point-in-time recovery
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown

- kind: safeguard
  types: [aws_kms_key]
  paths: [enable_key_rotation]
  name: Key rotation
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/kms_key.html.markdown

- kind: safeguard
  types: [aws_sns_topic]
  paths: [kms_master_key_id]
  name: Encryption
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/sns_topic.html.markdown

- kind: safeguard
  types: [aws_instance, aws_launch_template]
  paths: [metadata_options.http_tokens]
  name: The demand for IMDSv2
  offWhen: [optional]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/instance.html.markdown

- kind: safeguard
  types: [aws_iam_role, aws_iam_user]
  paths: [permissions_boundary]
  name: The permissions boundary
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/iam_role.html.markdown

- kind: safeguard
  types: [aws_cloudfront_distribution]
  paths: [web_acl_id]
  name: The web ACL
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudfront_distribution.html.markdown

- kind: safeguard
  types: [aws_guardduty_detector]
  paths: [enable]
  name: GuardDuty
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/guardduty_detector.html.markdown

- kind: safeguard
  types: [aws_cloudwatch_metric_alarm]
  paths: [actions_enabled]
  name: The alarm
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudwatch_metric_alarm.html.markdown

- kind: safeguard
  types: [aws_cloudtrail]
  paths: [enable_logging, enable_log_file_validation, is_multi_region_trail]
  name: Audit logging
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudtrail.html.markdown

- kind: safeguard
  types: [aws_lb, aws_alb]
  paths: [access_logs.enabled]
  name: Access logging
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lb.html.markdown

- kind: safeguard
  types: [aws_eks_cluster, aws_db_instance, aws_rds_cluster]
  paths: [enabled_cluster_log_types, enabled_cloudwatch_logs_exports]
  name: A log
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/eks_cluster.html.markdown

- kind: safeguard
  types: [aws_cloudwatch_log_group]
  paths: [retention_in_days]
  name: Log retention
  zeroIsUnlimited: true
  isAmount: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudwatch_log_group.html.markdown

- kind: safeguard
  types: [google_*]
  paths: [deletion_protection, settings.deletion_protection_enabled]
  name: Deletion protection
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/sql_database_instance.html.markdown

- kind: safeguard
  types: [google_sql_database_instance]
  paths: [settings.backup_configuration.enabled]
  name: The backup
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/sql_database_instance.html.markdown

- kind: safeguard
  types: [google_storage_bucket]
  paths: [public_access_prevention]
  name: Public access prevention
  offWhen: [inherited]
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/storage_bucket.html.markdown

- kind: safeguard
  types: [google_storage_bucket]
  paths: [versioning.enabled]
  name: Versioning
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/storage_bucket.html.markdown

- kind: safeguard
  types: [azurerm_storage_account]
  paths: [https_traffic_only_enabled]
  name: The demand for HTTPS
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/storage_account.html.markdown

- kind: safeguard
  types: [github_branch_protection]
  paths: [enforce_admins, require_signed_commits]
  name: Branch protection
  source: https://github.com/integrations/terraform-provider-github/blob/main/docs/resources/branch_protection.md

- kind: capacity
  types: [aws_autoscaling_group]
  paths: [min_size, max_size]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/autoscaling_group.html.markdown

- kind: capacity
  types: [aws_appautoscaling_target]
  paths: [min_capacity, max_capacity]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/appautoscaling_target.html.markdown

- kind: capacity
  types: [aws_eks_node_group]
  paths: [scaling_config.min_size, scaling_config.max_size]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/eks_node_group.html.markdown

- kind: capacity
  types: [aws_lambda_function]
  paths: [memory_size, timeout, reserved_concurrent_executions]
  name: A limit
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function.html.markdown

- kind: capacity
  types: [aws_ebs_volume]
  paths: [size, iops, throughput]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ebs_volume.html.markdown

- kind: capacity
  types: [aws_db_instance]
  paths: [iops, max_allocated_storage]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: capacity
  types: [aws_kinesis_stream]
  paths: [shard_count]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/kinesis_stream.html.markdown

- kind: capacity
  types: [google_container_node_pool]
  paths: [autoscaling.min_node_count, autoscaling.max_node_count]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/container_node_pool.html.markdown

- kind: capacity
  types: [azurerm_kubernetes_cluster_node_pool]
  paths: [min_count, max_count]
  name: Capacity
  source: https://github.com/hashicorp/terraform-provider-azurerm/blob/main/website/docs/r/kubernetes_cluster_node_pool.html.markdown

- kind: local
  types: [local_file, local_sensitive_file]
  source: https://github.com/hashicorp/terraform-provider-local/blob/main/docs/resources/file.md

- kind: local
  types: [time_*, tls_*, random_*, null_resource, terraform_data]
  source: https://github.com/hashicorp/terraform-provider-tls/blob/main/docs/resources/self_signed_cert.md

- kind: local
  types: [archive_file]
  source: https://github.com/hashicorp/terraform-provider-archive/blob/main/internal/provider/resource_archive_file.go
