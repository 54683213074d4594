# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: order
  types: [aws_cloudfront_distribution]
  paths: [ordered_cache_behavior, origin_group.member]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudfront_distribution.html.markdown

- kind: order
  types: [aws_cloudfront_distribution]
  paths: ["*_cache_behavior.allowed_methods", "*_cache_behavior.cached_methods"]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudfront_distribution.html.markdown

- kind: order
  types: [aws_lambda_function, awscc_lambda_function]
  paths: [layers]
  matters: true
  source: https://docs.amazonaws.cn/en_us/lambda/latest/dg/adding-layers.html

- kind: order
  types: [aws_codepipeline]
  paths: [stage, stage.action.commands]
  notInSchema: [stage.action.commands]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/codepipeline.html.markdown

- kind: order
  types: [aws_ecs_service]
  paths: [ordered_placement_strategy]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ecs_service.html.markdown

- kind: order
  types: [aws_autoscaling_group]
  paths: [termination_policies, mixed_instances_policy.launch_template.override]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/autoscaling_group.html.markdown

- kind: order
  types: [aws_vpc_dhcp_options]
  paths: [domain_name_servers]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/vpc_dhcp_options.html.markdown

- kind: order
  types: [aws_db_instance]
  paths: [domain_dns_ips]
  matters: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: order
  types: [aws_dynamodb_table, awscc_dynamodb_table, awscc_dynamodb_global_table]
  paths: [key_schema, "*.key_schema"]
  matters: true
  source: https://github.com/awsdocs/aws-cloudformation-user-guide/blob/main/doc_source/aws-properties-dynamodb-table-keyschema.md

- kind: order
  types: [aws_dynamodb_table]
  paths: ["*_secondary_index.non_key_attributes"]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown

- kind: order
  types: [aws_ecs_task_definition]
  paths: [container_definitions, container_definitions.environment, container_definitions.secrets]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ecs/task_definition_equivalency.go

- kind: order
  types: [aws_batch_job_definition]
  paths: [container_properties.environment]
  matters: false
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/batch/container_properties.go

- kind: order
  types: [aws_security_group, aws_default_security_group, aws_security_group_rule]
  paths:
    - cidr_blocks
    - ipv6_cidr_blocks
    - prefix_list_ids
    - ingress.cidr_blocks
    - ingress.ipv6_cidr_blocks
    - ingress.prefix_list_ids
    - egress.cidr_blocks
    - egress.ipv6_cidr_blocks
    - egress.prefix_list_ids
  matters: false
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ec2/vpc_security_group.go

- kind: spelling
  types: [aws_security_group, aws_default_security_group, aws_security_group_rule, aws_vpc_security_group_*gress_rule]
  paths: [protocol, ip_protocol, ingress.protocol, egress.protocol]
  spellings: [case]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ec2/vpc_security_group.go

- kind: synonyms
  types:
    - aws_security_group
    - aws_default_security_group
    - aws_security_group_rule
    - aws_vpc_security_group_*gress_rule
    - aws_network_acl
    - aws_default_network_acl
    - aws_network_acl_rule
  paths: [protocol, ip_protocol, ingress.protocol, egress.protocol]
  groups: [["-1", all], ["1", icmp], ["6", tcp], ["17", udp], ["58", icmpv6]]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ec2/vpc_security_group.go

- kind: spelling
  types: [aws_network_acl, aws_default_network_acl, aws_network_acl_rule]
  paths: [ingress.action, egress.action, rule_action]
  spellings: [case]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/issues/918

- kind: spelling
  types: [aws_route53_record]
  paths: [name, alias.name]
  spellings: [case, trailing-dot]
  ignored: true
  source: https://github.com/hashicorp/terraform/issues/7292

- kind: spelling
  types: [aws_budgets_budget]
  paths: [limit_amount]
  spellings: [number]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/issues/10692

- kind: spelling
  types: [aws_sqs_queue, aws_sqs_queue_redrive_policy]
  paths: [redrive_policy.maxReceiveCount]
  spellings: [number]
  ignored: true
  source: https://github.com/hashicorp/terraform/issues/5119

- kind: spelling
  types: [aws_ecs_service]
  paths: [cluster]
  spellings: [short-name]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/issues/6695

- kind: spelling
  types: [aws_ecs_service]
  paths: [task_definition]
  spellings: [short-name]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ecs_service.html.markdown

- kind: spelling
  types: [aws_lambda_function_event_invoke_config]
  paths: [function_name]
  spellings: [short-name]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function_event_invoke_config.html.markdown

- kind: spelling
  types: [aws_db_instance, aws_rds_cluster, aws_rds_cluster_instance]
  paths: [engine_version]
  spellings: [version-prefix]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: spelling
  types: [aws_db_instance, aws_rds_cluster, aws_rds_cluster_instance]
  paths: [maintenance_window, preferred_maintenance_window]
  spellings: [case]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: spelling
  types: [aws_db_*, aws_rds_*, aws_docdb_*, aws_neptune_*, aws_redshift_*]
  paths: [identifier, "*cluster_identifier", "*subnet_group_name", "*parameter_group_name"]
  spellings: [case]
  ignored: true
  source: https://docs.aws.amazon.com/sdk-for-kotlin/api/latest/rds/aws.sdk.kotlin.services.rds.model/-create-db-subnet-group-request/-builder/db-subnet-group-name.html

- kind: spelling
  types: [aws_elasticache_*, aws_dms_*]
  paths: [cluster_id, replication_*group_id, replication_instance_id, subnet_group_name]
  spellings: [case]
  ignored: true
  source: https://github.com/hashicorp/terraform-provider-aws/issues/2016

- kind: spelling
  types: [aws_s3_object, aws_s3_bucket_object, aws_s3_object_copy, aws_lambda_function, aws_lambda_layer_version]
  paths: [key, s3_key]
  spellings: [case, trailing-dot, trailing-slash, number]
  ignored: false
  source: https://github.com/awsdocs/amazon-s3-userguide/blob/main/doc_source/object-keys.md
