# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: quirk
  types: [aws_cloudfront_distribution]
  paths: [origin.origin_shield]
  cause: not-persisted
  why: CloudFront does not return an origin shield that is turned off.
  fix: If the shield is off, leave the `origin_shield` block out.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/33464

- kind: quirk
  types: [aws_cloudfront_distribution]
  paths: [viewer_certificate.minimum_protocol_version]
  cause: not-persisted
  shape: edit
  why: With the default CloudFront certificate, the minimum protocol is always TLSv1, whatever is asked for.
  fix: >-
    With the default certificate, leave `minimum_protocol_version` out; only a certificate of your own can raise it.
    With one of your own, keep it.
  source: https://github.com/stelligent/cfn_nag/pull/426

- kind: quirk
  types: [aws_cloudfront_distribution]
  paths:
    - default_cache_behavior.default_ttl
    - default_cache_behavior.min_ttl
    - default_cache_behavior.max_ttl
    - ordered_cache_behavior.default_ttl
    - ordered_cache_behavior.min_ttl
    - ordered_cache_behavior.max_ttl
  cause: not-persisted
  why: A cache policy overrides the TTLs of the behaviour that uses it.
  fix: Where cache_policy_id is set, leave the TTLs out and set them in the cache policy.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudfront_distribution.html.markdown

- kind: quirk
  types: [aws_db_parameter_group, aws_rds_cluster_parameter_group]
  paths: [parameter.apply_method]
  cause: not-persisted
  why: RDS does not store a new apply method while the value of the parameter stays the same.
  fix: >-
    Set `apply_method` to what RDS reports, usually `pending-reboot`. A later change of the value then waits for a
    reboot, unless you set it back with that change.
  remedy: { kind: write-as-returned }
  source: https://github.com/hashicorp/terraform-provider-aws/issues/18035

- kind: quirk
  types: [aws_lb_listener, aws_alb_listener]
  paths: [default_action.forward]
  cause: not-persisted
  shape: set
  conditional: true
  why: A forward block with a single target group is read back as target_group_arn.
  fix: With one target group, use target_group_arn and set stickiness on the target group.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/31712

- kind: quirk
  types: [aws_mwaa_environment]
  paths: [kms_key]
  cause: not-persisted
  why: An update of the environment never stores a new key.
  fix: >-
    Put the old key back in the configuration. A new key takes a new environment, which loses the Airflow database of
    this one; newer providers plan that replacement.
  source: https://github.com/hashicorp/terraform-provider-aws/pull/19994

- kind: quirk
  types: [aws_lambda_function]
  paths: [kms_key_arn]
  cause: not-persisted
  shape: set
  conditional: true
  why: Lambda does not keep the key of a function that has no environment variables.
  fix: >-
    If the function has no environment variables, leave `kms_key_arn` out until it has. If it has some, keep the key,
    and check that Lambda may use it.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function.html.markdown

- kind: quirk
  types: [aws_lambda_function_event_invoke_config]
  paths: [destination_config]
  cause: not-persisted
  shape: set
  conditional: true
  why: A destination_config block that names no destination is not stored.
  fix: If the block names no destination, leave it out.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/lambda_function_event_invoke_config.html.markdown

- kind: quirk
  types: [aws_cloudformation_stack]
  paths: [parameters]
  cause: not-persisted
  shape: edit
  why: CloudFormation returns asterisks for a NoEcho parameter, so its value never matches.
  fix: >-
    Let the template read the secret through a dynamic reference. Avoid ignore_changes, which can send the asterisks
    back as the value.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/55

- kind: quirk
  types: [aws_cognito_identity_provider]
  paths: [provider_details.private_key]
  cause: not-persisted
  shape: set
  why: Cognito never returns the private key.
  source: https://github.com/lgallard/terraform-aws-cognito-user-pool/pull/415

- kind: quirk
  types: [aws_dynamodb_table]
  paths: [attribute]
  cause: not-persisted
  shape: set
  conditional: true
  why: DynamoDB keeps only the attributes that are a key of the table or of an index.
  fix: Leave out the `attribute` blocks that no key of the table or of an index uses.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown

- kind: quirk
  types: [aws_dynamodb_table]
  paths: [ttl.attribute_name]
  cause: not-persisted
  why: DynamoDB keeps no TTL attribute while TTL is off.
  fix: Leave attribute_name out unless enabled is true.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown

- kind: quirk
  types: [aws_dynamodb_table]
  paths: [server_side_encryption.kms_key_arn, replica.kms_key_arn]
  cause: not-persisted
  shape: set
  conditional: true
  why: The provider does not read back the ARN of the default DynamoDB key.
  fix: If it is the ARN of `alias/aws/dynamodb`, leave `kms_key_arn` out. Keep a key of your own.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown

- kind: quirk
  types: [aws_instance]
  paths: [security_groups]
  cause: not-persisted
  shape: set
  why: security_groups holds names and serves only the default VPC, so IDs given there are never read back.
  fix: Move the IDs from `security_groups` to `vpc_security_group_ids`.
  remedy: { kind: move-argument, to: vpc_security_group_ids }
  source: https://github.com/hashicorp/terraform-provider-aws/issues/23693

- kind: quirk
  types: [aws_kinesis_firehose_delivery_stream]
  paths: ["*.processing_configuration.processors.parameters"]
  cause: not-persisted
  why: The provider leaves a processor parameter out of the state when it has its default value.
  fix: Leave out the parameters that only repeat a default, such as NumberOfRetries of 3.
  source: https://github.com/hashicorp/terraform-provider-aws/pull/14943

- kind: quirk
  types: [aws_elastic_beanstalk_environment]
  paths: [setting]
  cause: not-persisted
  why: Beanstalk drops or rewrites some settings, and one such setting makes the whole set show as changed.
  fix: >-
    Compare the settings with `all_settings` in the state, and write each as it appears there. Check in the console that
    one which is missing there is not in force before you leave it out.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/1471

- kind: quirk
  types: [aws_s3_object, aws_s3_bucket_object]
  paths: [etag]
  cause: not-persisted
  shape: edit
  why: The ETag of an object that is encrypted with KMS or uploaded in parts is not the MD5 of the file.
  fix: Use source_hash in place of etag.
  remedy: { kind: move-argument, to: source_hash }
  source: https://github.com/hashicorp/terraform-provider-aws/pull/11522

- kind: quirk
  types: [aws_db_instance]
  paths: [instance_class, allocated_storage, multi_az, engine_version]
  cause: not-persisted
  shape: edit
  why: RDS holds a change back until the next maintenance window, and reports the old value until then.
  fix: >-
    Wait for the window. `apply_immediately` makes this and every other pending change at once, which can restart the
    database.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: quirk
  types: [aws_launch_template]
  paths: [instance_market_options]
  cause: not-persisted
  shape: set
  conditional: true
  why: EC2 does not keep market options that name no market.
  fix: Write the `instance_market_options` block only where it has a `market_type`, with `dynamic`.
  source: https://github.com/github-aws-runners/terraform-aws-github-runner/pull/1202

- kind: quirk
  types: [aws_cloudfront_response_headers_policy]
  paths: [custom_headers_config]
  cause: not-persisted
  shape: set
  conditional: true
  why: A `custom_headers_config` block with no items is not read back.
  fix: Write the block only where it has items, with `dynamic`.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/26653

- kind: quirk
  types: [aws_s3_bucket_lifecycle_configuration]
  paths: [rule.abort_incomplete_multipart_upload, rule.noncurrent_version_expiration]
  cause: not-persisted
  shape: set
  conditional: true
  why: An action of a rule whose number of days is null is not read back.
  fix: Write the block only where it has a number of days, with `dynamic`.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/25572

- kind: quirk
  types: [aws_dms_endpoint]
  paths: [postgres_settings]
  cause: not-persisted
  shape: set
  conditional: true
  why: An endpoint keeps only the settings of its own engine.
  remedy: { kind: omit, unless: { argument: engine_name, values: [postgres, aurora-postgresql] } }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/dms/endpoint.go

- kind: quirk
  types: [aws_dms_endpoint]
  paths: [kafka_settings]
  cause: not-persisted
  shape: set
  conditional: true
  why: An endpoint keeps only the settings of its own engine.
  remedy: { kind: omit, unless: { argument: engine_name, values: [kafka] } }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/dms/endpoint.go

- kind: quirk
  types: [aws_dms_endpoint]
  paths: [kinesis_settings]
  cause: not-persisted
  shape: set
  conditional: true
  why: An endpoint keeps only the settings of its own engine.
  remedy: { kind: omit, unless: { argument: engine_name, values: [kinesis] } }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/dms/endpoint.go

- kind: quirk
  types: [aws_dms_endpoint]
  paths: [redshift_settings]
  cause: not-persisted
  shape: set
  conditional: true
  why: An endpoint keeps only the settings of its own engine.
  remedy: { kind: omit, unless: { argument: engine_name, values: [redshift] } }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/dms/endpoint.go

- kind: quirk
  types: [aws_opensearch_domain]
  paths: [ebs_options.volume_size, ebs_options.volume_type, ebs_options.iops, ebs_options.throughput]
  cause: not-persisted
  shape: set
  conditional: true
  why: A domain without EBS keeps none of the volume's settings.
  remedy: { kind: omit, unless: { argument: ebs_enabled, values: ["true"] } }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/opensearch/flex.go

- kind: quirk
  types: [aws_s3_bucket_lifecycle_configuration, aws_s3_bucket]
  paths: [rule.expiration.expired_object_delete_marker, lifecycle_rule.expiration.expired_object_delete_marker]
  cause: not-persisted
  shape: set
  conditional: true
  why: S3 does not keep this in an expiration that also has `days` or a `date`.
  fix: Give `expired_object_delete_marker` a rule of its own, or leave it out.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/291
