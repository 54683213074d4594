# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: quirk
  types: [aws_*]
  paths: [tags, tags_all]
  cause: tag-conflict
  shape: unset
  why: This version of the provider does not write a tag whose value is empty, so the tag stays as it was.
  fix: Upgrade the AWS provider to 5.0.0 or later. Until then, give the tag a value or leave it out.
  since: 3.38.0
  fixedIn: 5.0.0
  source: https://github.com/hashicorp/terraform-provider-aws/issues/24449

- kind: quirk
  types: [aws_*]
  paths: [tags]
  cause: tag-conflict
  shape: set
  why: When default_tags holds the same tag, this version of the provider drops it from tags on every read.
  fix: Set the tag in default_tags or on the resource, not in both, or upgrade the AWS provider to 5.0.0 or later.
  since: 3.38.0
  fixedIn: 5.0.0
  source: https://github.com/hashicorp/terraform-provider-aws/issues/18311

- kind: quirk
  types: [aws_instance]
  paths: [root_block_device.tags, root_block_device.tags_all]
  cause: tag-conflict
  why: The provider also puts default_tags on the root volume, and a tag that is set in both places is planned again.
  fix: Leave the tags that default_tags sets out of root_block_device.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/36448

- kind: meaningful-empty
  types: [aws_*]
  paths: [tags.*, tags_all.*]
  source: https://github.com/hashicorp/terraform-provider-aws/issues/21896

- kind: owner
  types: [aws_instance]
  paths: [volume_tags]
  cause: competing-owner
  owner: the tags of an aws_ebs_volume resource
  fix: >-
    Add `volume_tags` to `ignore_changes`, and tag the other volumes on their own resources. Only taking it out would
    strip its tags from every volume.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/instance.html.markdown

- kind: owner
  types: [aws_*]
  paths: [tags.kubernetes.io/*, tags_all.kubernetes.io/*]
  cause: competing-owner
  owner: Kubernetes or an aws_ec2_tag resource
  fix: Add the tag to the configuration, or add "kubernetes.io/" to key_prefixes in the provider's ignore_tags block.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/guides/resource-tagging.html.md

- kind: owner
  types: [aws_autoscaling_group]
  paths: [tags.AmazonECSManaged]
  notInSchema: [tags.AmazonECSManaged]
  cause: competing-owner
  owner: an ECS capacity provider
  evident: true
  fix: Declare the AmazonECSManaged tag on the group, with propagate_at_launch set to true.
  source: https://github.com/waneal/terraform-test-ecs-capacity-auto-scaling/pull/1

- kind: owner
  types: [aws_autoscaling_group]
  paths: [tag]
  cause: competing-owner
  owner: an ECS capacity provider or another service that tags the group
  fix: >-
    Declare the added tag, such as AmazonECSManaged, in a tag block, or list its key in the provider's ignore_tags
    block.
  source: https://github.com/waneal/terraform-test-ecs-capacity-auto-scaling/pull/1

- kind: owner
  types: [aws_kinesis_firehose_delivery_stream]
  paths: [tags.LogDeliveryEnabled, tags_all.LogDeliveryEnabled]
  cause: competing-owner
  owner: AWS log delivery
  evident: true
  fix: Set the tag LogDeliveryEnabled to "true" on the stream. Log delivery needs it, so do not let an apply remove it.
  remedy: { kind: spell-out }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/cloudfront_distribution.html.markdown

- kind: owner
  types: [aws_*]
  paths: [tags]
  cause: competing-owner
  owner: a resource that sets one tag
  needsRival: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/ec2_tag.html.markdown
  rivalTypes:
    - type: aws_ec2_tag
      link: resource_id
      ownerNames: [id, arn]
      inline: { form: entry, key: key, value: value }
    - type: aws_ecs_tag
      link: resource_arn
      ownerNames: [id, arn]
      inline: { form: entry, key: key, value: value }
    - type: aws_dynamodb_tag
      link: resource_arn
      ownerNames: [id, arn]
      inline: { form: entry, key: key, value: value }

- kind: owner
  types: [aws_autoscaling_group]
  paths: [tag]
  cause: competing-owner
  owner: an aws_autoscaling_group_tag resource
  needsRival: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/autoscaling_group_tag.html.markdown
  rivalTypes:
    - type: aws_autoscaling_group_tag
      link: autoscaling_group_name
      mayBeIgnored: true
