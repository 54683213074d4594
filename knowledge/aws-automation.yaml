# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: owner
  types: [aws_ecs_service]
  paths: [desired_count]
  cause: competing-owner
  owner: Application Auto Scaling
  fix: >-
    Let the autoscaler own the count: add desired_count to ignore_changes, and set the limits on
    aws_appautoscaling_target.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ecs_service.html.markdown

- kind: owner
  types: [aws_ecs_service]
  paths: [task_definition]
  cause: competing-owner
  owner: a deployment pipeline
  fix: >-
    Deploy from one place. If the pipeline registers the revisions, read the newest with the aws_ecs_task_definition
    data source, or add task_definition to ignore_changes.
  source: https://github.com/hashicorp/terraform/issues/8449

- kind: owner
  types: [aws_ecs_service]
  paths: [capacity_provider_strategy]
  cause: competing-owner
  owner: CodeDeploy
  fix: Name the same capacity provider strategy in the AppSpec, since a deployment without one removes it.
  source: https://github.com/aws/containers-roadmap/issues/1752

- kind: owner
  types: [aws_autoscaling_group]
  paths: [desired_capacity]
  cause: competing-owner
  owner: a scaling policy or the cluster autoscaler
  fix: Leave desired_capacity out, and set only min_size and max_size.
  remedy: { kind: omit }
  source: https://github.com/terraform-aws-modules/terraform-aws-eks/issues/1015

- kind: owner
  types: [aws_eks_node_group]
  paths: [scaling_config.desired_size]
  cause: competing-owner
  owner: the cluster autoscaler
  fix: Add scaling_config[0].desired_size to ignore_changes. An apply that lowers it drains running nodes.
  remedy: { kind: ignore }
  source: https://github.com/n8n-io/terraform-aws-n8n/issues/50

- kind: owner
  types: [aws_dynamodb_table]
  paths: [read_capacity, write_capacity, global_secondary_index.read_capacity, global_secondary_index.write_capacity]
  cause: competing-owner
  owner: Application Auto Scaling
  fix: >-
    Set the limits on `aws_appautoscaling_target`, and add the capacity to `ignore_changes`. For an index that takes all
    of `global_secondary_index`, which also hides new indexes.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown

- kind: owner
  types: [aws_db_instance]
  paths: [allocated_storage]
  cause: external-change
  owner: RDS storage autoscaling
  fix: >-
    Raise `allocated_storage` to the size that it has, since storage cannot shrink. With `max_allocated_storage` in the
    configuration, the provider accepts storage that has grown.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/db_instance.html.markdown

- kind: owner
  types: [aws_db_instance, aws_rds_cluster, aws_rds_cluster_instance]
  paths: [engine_version]
  cause: external-change
  owner: the automatic minor version upgrade
  fix: >-
    Raise `engine_version` to the version that runs. To stay in step with automatic upgrades, give only its major
    version.
  source: https://github.com/cloudposse/terraform-aws-rds-cluster/pull/139

- kind: owner
  types: [aws_mq_broker]
  paths: [engine_version]
  cause: external-change
  owner: the automatic minor version upgrade
  fix: Raise engine_version to the version that runs, as a broker cannot be downgraded.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/14705

- kind: newest
  types: [aws_ecs_task_definition]
  paths: [container_definitions.image]
  from: [{ type: aws_ecs_container_definition }, { type: aws_ecs_task_definition }]
  follow: track_latest
  source: https://github.com/alphagov/forms-deploy/commit/bdd8d15be5d013dc52d7fd3a0b7894e6dbb4cf7c

- kind: newest
  types: [aws_instance, aws_spot_instance_request]
  paths: [ami]
  from: [{ type: aws_ami, with: most_recent }]
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/d/ami.html.markdown

- kind: owner
  types: [aws_default_network_acl]
  paths: [subnet_ids]
  cause: competing-owner
  owner: the VPC, which gives its default ACL every subnet that has no other
  fix: List those subnets too, give them an ACL of their own, or add `subnet_ids` to `ignore_changes`.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/default_network_acl.html.markdown
