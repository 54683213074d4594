# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: stateful
  types:
    - aws_s3_bucket
    - aws_db_instance
    - aws_rds_cluster
    - aws_docdb_cluster
    - aws_neptune_cluster
    - aws_dynamodb_table
    - aws_dynamodb_global_table
    - aws_dynamodb_table_replica
    - aws_ebs_volume
    - aws_efs_file_system
    - aws_fsx_*_file_system
    - aws_emr_cluster
    - aws_elasticache_cluster
    - aws_elasticache_replication_group
    - aws_elasticsearch_domain
    - aws_cloudwatch_log_group
    - aws_qldb_ledger
    - aws_redshift_cluster
    - aws_sqs_queue
    - aws_secretsmanager_secret
    - aws_backup_vault
    - aws_cognito_user_pool
    - aws_cloudformation_stack
  source: https://github.com/aws-cloudformation/cfn-lint/blob/main/src/cfnlint/data/AdditionalSpecs/StatefulResources.json

- kind: stateful
  types:
    - awscc_s3_bucket
    - awscc_rds_db_instance
    - awscc_rds_db_cluster
    - awscc_neptune_db_cluster
    - awscc_dynamodb_table
    - awscc_dynamodb_global_table
    - awscc_ec2_volume
    - awscc_efs_file_system
    - awscc_elasticache_replication_group
    - awscc_logs_log_group
    - awscc_redshift_cluster
    - awscc_sqs_queue
    - awscc_secretsmanager_secret
    - awscc_backup_backup_vault
    - awscc_cognito_user_pool
    - awscc_cloudformation_stack
  source: https://github.com/aws-cloudformation/cfn-lint/blob/main/src/cfnlint/data/AdditionalSpecs/StatefulResources.json

- kind: stateful
  types:
    - aws_s3_directory_bucket
    - aws_s3tables_table
    - aws_s3tables_table_bucket
    - aws_s3vectors_index
    - aws_s3vectors_vector_bucket
    - aws_fsx_*_volume
    - aws_ecr_repository
    - aws_ecrpublic_repository
    - aws_codeartifact_domain
    - aws_codeartifact_repository
    - aws_codecommit_repository
    - aws_kms_key
    - aws_kms_external_key
    - aws_kms_replica_key
    - aws_kms_replica_external_key
    - aws_cloudhsm_v2_cluster
    - aws_ssm_parameter
    - aws_kinesis_stream
    - aws_kinesis_video_stream
    - aws_msk_cluster
    - aws_msk_serverless_cluster
    - aws_mq_broker
    - aws_cloudwatch_event_archive
    - aws_opensearch_domain
    - aws_opensearchserverless_collection
    - aws_kendra_index
    - aws_bedrockagent_knowledge_base
    - aws_glue_catalog_database
    - aws_glue_catalog_table
    - aws_keyspaces_table
    - aws_docdbelastic_cluster
    - aws_lightsail_database
    - aws_lightsail_bucket
    - aws_timestreamwrite_database
    - aws_timestreamwrite_table
    - aws_timestreaminfluxdb_db_*
    - aws_redshiftserverless_namespace
    - aws_neptunegraph_graph
    - aws_memorydb_cluster
    - aws_elasticache_serverless_cache
    - aws_*_snapshot
    - aws_backup_logically_air_gapped_vault
    - aws_eks_cluster
    - aws_sagemaker_domain
    - aws_cloudfront_key_value_store
  source: https://github.com/go-to-k/cdkd/blob/main/src/provisioning/stateful-types.ts

- kind: stateful
  types:
    - awscc_healthlake_fhir_datastore
    - awscc_healthimaging_datastore
    - awscc_s3express_directory_bucket
    - awscc_s3tables_table
    - awscc_s3tables_table_bucket
    - awscc_ecr_repository
    - awscc_ecr_public_repository
    - awscc_codeartifact_domain
    - awscc_codeartifact_repository
    - awscc_kms_key
    - awscc_kms_replica_key
    - awscc_ssm_parameter
    - awscc_kinesis_stream
    - awscc_kinesisvideo_stream
    - awscc_msk_cluster
    - awscc_msk_serverless_cluster
    - awscc_amazonmq_broker
    - awscc_events_archive
    - awscc_opensearchservice_domain
    - awscc_opensearchserverless_collection
    - awscc_kendra_index
    - awscc_bedrock_knowledge_base
    - awscc_glue_database
    - awscc_cassandra_table
    - awscc_docdbelastic_cluster
    - awscc_timestream_database
    - awscc_timestream_table
    - awscc_redshiftserverless_namespace
    - awscc_neptunegraph_graph
    - awscc_memorydb_cluster
    - awscc_elasticache_serverless_cache
    - awscc_eks_cluster
    - awscc_sagemaker_domain
    - awscc_datazone_domain
    - awscc_customerprofiles_domain
  source: https://github.com/go-to-k/cdkd/blob/main/src/provisioning/stateful-types.ts

- kind: stateful
  types: [aws_route53_zone]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/route53_zone.html.markdown
