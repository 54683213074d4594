# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: owner
  types: [aws_security_group, aws_default_security_group]
  paths: [ingress, egress]
  cause: competing-owner
  owner: a separate security group rule resource
  fix: >-
    Keep all rules of the group in one form: inline, with a `removed` block that has `destroy = false` for each rule
    resource; or as imported `aws_vpc_security_group_ingress_rule` and `aws_vpc_security_group_egress_rule` resources,
    with `ingress` and `egress` left out. `[]` would revoke the live rules, and so would deleting a rule resource.
  source: https://github.com/hashicorp/terraform/issues/11011
  rivalTypes:
    - type: aws_security_group_rule
      owners: [aws_security_group, aws_default_security_group]
      attribute: ingress
      link: security_group_id
      when: [type, ingress]
      inline: &group-rule
        form: block
        fields:
          description: description
          from_port: from_port
          to_port: to_port
          protocol: protocol
          cidr_blocks: cidr_blocks
          ipv6_cidr_blocks: ipv6_cidr_blocks
          prefix_list_ids: prefix_list_ids
          self: self
          source_security_group_id: security_groups[]
      separate: &ingress-resource
        type: aws_security_group_rule
        link: [security_group_id, id]
        fields:
          description: description
          from_port: from_port
          to_port: to_port
          protocol: protocol
          cidr_blocks: cidr_blocks
          ipv6_cidr_blocks: ipv6_cidr_blocks
        constants: { type: ingress }
        importId:
          prefix: _ingress_
          parts: [[protocol], [from_port], [to_port], [cidr_blocks, ipv6_cidr_blocks]]
          only: { protocol: [tcp, udp] }
    - type: aws_vpc_security_group_ingress_rule
      owners: [aws_security_group, aws_default_security_group]
      attribute: ingress
      link: security_group_id
      inline: &group-rule-of-one-source
        form: block
        fields:
          description: description
          from_port: from_port
          to_port: to_port
          ip_protocol: protocol
          cidr_ipv4: cidr_blocks[]
          cidr_ipv6: ipv6_cidr_blocks[]
          prefix_list_id: prefix_list_ids[]
          referenced_security_group_id: security_groups[]
        defaults: { from_port: "0", to_port: "0" }
      separate: *ingress-resource
    - type: aws_security_group_rule
      owners: [aws_security_group, aws_default_security_group]
      attribute: egress
      link: security_group_id
      when: [type, egress]
      inline: *group-rule
      separate: &egress-resource
        type: aws_security_group_rule
        link: [security_group_id, id]
        fields:
          description: description
          from_port: from_port
          to_port: to_port
          protocol: protocol
          cidr_blocks: cidr_blocks
          ipv6_cidr_blocks: ipv6_cidr_blocks
        constants: { type: egress }
        importId:
          prefix: _egress_
          parts: [[protocol], [from_port], [to_port], [cidr_blocks, ipv6_cidr_blocks]]
          only: { protocol: [tcp, udp] }
    - type: aws_vpc_security_group_egress_rule
      owners: [aws_security_group, aws_default_security_group]
      attribute: egress
      link: security_group_id
      inline: *group-rule-of-one-source
      separate: *egress-resource

- kind: owner
  types: [aws_route_table, aws_default_route_table]
  paths: [route]
  cause: competing-owner
  owner: an aws_route resource
  fix: >-
    Keep all routes of the table in one form: inline, with a `removed` block that has `destroy = false` for each
    `aws_route`; or as imported `aws_route` resources, with `route` left out. `[]` would delete the live routes, and so
    would deleting an `aws_route`.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/route_table.html.markdown
  rivalTypes:
    - type: aws_route
      owners: [aws_route_table]
      link: route_table_id
      inline:
        form: block
        fields:
          carrier_gateway_id: carrier_gateway_id
          core_network_arn: core_network_arn
          egress_only_gateway_id: egress_only_gateway_id
          gateway_id: gateway_id
          local_gateway_id: local_gateway_id
          nat_gateway_id: nat_gateway_id
          network_interface_id: network_interface_id
          transit_gateway_id: transit_gateway_id
          vpc_endpoint_id: vpc_endpoint_id
          vpc_peering_connection_id: vpc_peering_connection_id
          destination_prefix_list_id: destination_prefix_list_id
          destination_cidr_block: cidr_block
          destination_ipv6_cidr_block: ipv6_cidr_block
      separate:
        type: aws_route
        link: [route_table_id, id]
        fields:
          carrier_gateway_id: carrier_gateway_id
          core_network_arn: core_network_arn
          egress_only_gateway_id: egress_only_gateway_id
          gateway_id: gateway_id
          local_gateway_id: local_gateway_id
          nat_gateway_id: nat_gateway_id
          network_interface_id: network_interface_id
          transit_gateway_id: transit_gateway_id
          vpc_endpoint_id: vpc_endpoint_id
          vpc_peering_connection_id: vpc_peering_connection_id
          destination_prefix_list_id: destination_prefix_list_id
          cidr_block: destination_cidr_block
          ipv6_cidr_block: destination_ipv6_cidr_block
        importId: { prefix: _, parts: [[cidr_block, ipv6_cidr_block, destination_prefix_list_id]] }

- kind: owner
  types: [aws_route_table, aws_default_route_table]
  paths: [propagating_vgws]
  cause: competing-owner
  owner: an aws_vpn_gateway_route_propagation resource
  fix: >-
    List every gateway in `propagating_vgws`, and let go of each `aws_vpn_gateway_route_propagation` with a `removed`
    block that has `destroy = false`. Or leave the list out, which keeps what propagates now.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/route_table.html.markdown
  rivalTypes:
    - type: aws_vpn_gateway_route_propagation
      owners: [aws_route_table]
      link: route_table_id
      inline: { form: item, value: vpn_gateway_id }

- kind: owner
  types: [aws_network_acl, aws_default_network_acl]
  paths: [ingress, egress]
  cause: competing-owner
  owner: an aws_network_acl_rule resource
  fix: >-
    List the other rules inline too, so that the ACL has them all. Then let go of the `aws_network_acl_rule` resources
    with `removed` blocks that have `destroy = false`: deleting them takes their rules away.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/network_acl.html.markdown
  rivalTypes:
    - type: aws_network_acl_rule
      owners: [aws_network_acl]
      attribute: ingress
      link: network_acl_id
      when: [egress, "false"]
      inline: &acl-rule
        form: block
        fields:
          protocol: protocol
          cidr_block: cidr_block
          ipv6_cidr_block: ipv6_cidr_block
          from_port: from_port
          to_port: to_port
          icmp_type: icmp_type
          icmp_code: icmp_code
          rule_number: rule_no
          rule_action: action
        defaults: { from_port: "0", to_port: "0" }
    - type: aws_network_acl_rule
      owners: [aws_network_acl]
      attribute: egress
      link: network_acl_id
      when: [egress, "true"]
      inline: *acl-rule

- kind: owner
  types: [aws_vpc_endpoint]
  paths: [route_table_ids, subnet_ids, security_group_ids]
  cause: competing-owner
  owner: a VPC endpoint association resource
  fix: >-
    List every ID on the endpoint, those of the association resources too. Or leave the list out, which keeps what is
    associated now, and import an association resource for each ID.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/vpc_endpoint.html.markdown
  rivalTypes:
    - type: aws_vpc_endpoint_route_table_association
      attribute: route_table_ids
      link: vpc_endpoint_id
      inline: { form: item, value: route_table_id }
    - type: aws_vpc_endpoint_subnet_association
      attribute: subnet_ids
      link: vpc_endpoint_id
      inline: { form: item, value: subnet_id }
    - type: aws_vpc_endpoint_security_group_association
      attribute: security_group_ids
      link: vpc_endpoint_id
      inline: { form: item, value: security_group_id }

- kind: owner
  types: [aws_route53_zone]
  paths: [vpc]
  cause: competing-owner
  owner: an aws_route53_zone_association resource
  fix: >-
    Keep the `vpc` block that the zone was made with, and add `vpc` to `ignore_changes`, so that the association
    resources own the rest.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/route53_zone.html.markdown
  rivalTypes:
    - type: aws_route53_zone_association
      link: zone_id
      mayBeIgnored: true

# The provider has deprecated both inline forms of a role's policies, so these two rivals have no `inline`.
- kind: owner
  types: [aws_iam_role]
  paths: [managed_policy_arns]
  cause: competing-owner
  owner: an aws_iam_role_policy_attachment resource
  fix: >-
    Attach every policy with an `aws_iam_role_policy_attachment`, and leave `managed_policy_arns` out, which keeps what
    is attached; `[]` would detach it all.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/docs/design-decisions/exclusive-relationship-management-resources.md
  rivalTypes:
    - aws_iam_policy_attachment
    - type: aws_iam_role_policy_attachment
      link: role
      separate: { type: aws_iam_role_policy_attachment, link: [role, name], fields: policy_arn }

- kind: owner
  types: [aws_iam_role]
  paths: [inline_policy]
  cause: competing-owner
  owner: an aws_iam_role_policy resource
  fix: >-
    Write every inline policy as an `aws_iam_role_policy` of the same name, and leave all `inline_policy` blocks out,
    which keeps the live policies; an empty block would delete them.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/docs/design-decisions/exclusive-relationship-management-resources.md
  rivalTypes:
    - type: aws_iam_role_policy
      link: role
      separate: { type: aws_iam_role_policy, link: [role, name], fields: { name: name, policy: policy } }

- kind: owner
  types: [aws_iam_*_exclusive]
  paths: [policy_arns, policy_names]
  cause: competing-owner
  owner: another resource that attaches a policy
  fix: An exclusive resource detaches whatever it does not list. Add the other policies to its list, if they are meant.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/docs/design-decisions/exclusive-relationship-management-resources.md

- kind: owner
  types: [aws_iam_policy_attachment]
  paths: [roles, users, groups]
  cause: competing-owner
  owner: another attachment of the same policy
  fix: >-
    This resource owns every attachment of the policy in the account. List them all here, or use only
    `aws_iam_role_policy_attachment` and its user and group counterparts. Let go of the other form with a `removed` block
    that has `destroy = false`: deleting it detaches the policy.
  source: https://github.com/hashicorp/terraform/issues/11873
  rivalTypes:
    - type: aws_iam_role_policy_attachment
      attribute: roles
      link: policy_arn
      inline: { form: item, value: role }

- kind: owner
  types: [aws_iam_group_membership]
  paths: [users]
  cause: competing-owner
  owner: another membership resource for the same group
  fix: >-
    List all users of the group in this resource, those that the other adds too. Let go of the other with a `removed`
    block that has `destroy = false`: deleting it takes its users out of the group.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/iam_group_membership.html.markdown

- kind: owner
  types: [aws_instance]
  paths: [ebs_block_device]
  cause: competing-owner
  owner: an aws_volume_attachment resource
  fix: >-
    Add `ebs_block_device` to `ignore_changes`, so that the attachment resources own the extra volumes. Do not edit the
    blocks: a change to them replaces the instance.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/instance.html.markdown
  rivalTypes: [aws_volume_attachment]

- kind: owner
  types: [aws_instance, aws_network_interface]
  paths: [vpc_security_group_ids, security_groups]
  cause: competing-owner
  owner: an aws_network_interface_sg_attachment resource
  fix: List every security group here, those of the attachment resources too.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/docs/design-decisions/exclusive-relationship-management-resources.md
  rivalTypes:
    - type: aws_network_interface_sg_attachment
      owners: [aws_instance]
      attribute: vpc_security_group_ids
      link: network_interface_id
      inline: { form: item, value: security_group_id }
      ownerNames: [primary_network_interface_id]
    - type: aws_network_interface_sg_attachment
      owners: [aws_network_interface]
      attribute: security_groups
      link: network_interface_id
      inline: { form: item, value: security_group_id }

- kind: owner
  types: [aws_autoscaling_group]
  paths: [target_group_arns, load_balancers]
  cause: competing-owner
  owner: an aws_autoscaling_attachment resource
  fix: >-
    List every target group and load balancer on the group, those of the attachment resources too; or add
    `target_group_arns` and `load_balancers` to `ignore_changes`.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/14540
  rivalTypes:
    - type: aws_autoscaling_attachment
      attribute: target_group_arns
      link: autoscaling_group_name
      inline: { form: item, value: lb_target_group_arn }
    - type: aws_autoscaling_attachment
      attribute: load_balancers
      link: autoscaling_group_name
      inline: { form: item, value: elb }

- kind: owner
  types: [aws_s3_bucket]
  paths: [lifecycle_rule, server_side_encryption_configuration]
  cause: competing-owner
  owner: a separate aws_s3_bucket_* configuration resource
  fix: >-
    Put all of the setting in the separate resource. Then take the block out of the bucket and add it to
    `ignore_changes` there, or provider 3.x deletes the setting.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/23758
  rivalTypes:
    - type: aws_s3_bucket_server_side_encryption_configuration
      attribute: server_side_encryption_configuration
      link: bucket
      supersedes: true

- kind: owner
  types: [aws_s3_bucket_notification]
  paths: [topic, queue, lambda_function, eventbridge]
  cause: competing-owner
  owner: another notification resource for the same bucket
  fix: >-
    A bucket has one notification configuration. Put all of its targets in one `aws_s3_bucket_notification`, and let go
    of the other with a `removed` block that has `destroy = false`: deleting it clears them all.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/23951

- kind: owner
  types: [aws_s3_bucket_lifecycle_configuration]
  paths: [rule]
  cause: competing-owner
  owner: another lifecycle configuration for the same bucket
  fix: >-
    A bucket has one lifecycle configuration. Put all of its rules in one resource, and let go of the other with a
    `removed` block that has `destroy = false`: deleting it clears them all.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/23612

- kind: owner
  types: [aws_dynamodb_table]
  paths: [replica]
  cause: competing-owner
  owner: an aws_dynamodb_table_replica resource
  fix: >-
    Add `replica` to `ignore_changes` on the table, so that the `aws_dynamodb_table_replica` resources own the replicas.
    An apply without that deletes them.
  remedy: { kind: ignore }
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/dynamodb_table.html.markdown
  rivalTypes:
    - type: aws_dynamodb_table_replica
      link: global_table_arn
      mayBeIgnored: true

- kind: owner
  types: [aws_rds_cluster]
  paths: [replication_source_identifier, global_cluster_identifier]
  cause: competing-owner
  owner: the global cluster
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/rds_cluster.html.markdown

- kind: owner
  types: [aws_network_acl]
  paths: [subnet_ids]
  cause: competing-owner
  owner: an aws_network_acl_association resource
  needsRival: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/network_acl_association.html.markdown
  rivalTypes:
    - type: aws_network_acl_association
      link: network_acl_id
      inline: { form: item, value: subnet_id }

- kind: owner
  types: [aws_elb]
  paths: [instances]
  cause: competing-owner
  owner: an aws_elb_attachment resource
  needsRival: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/elb_attachment.html.markdown
  rivalTypes:
    - type: aws_elb_attachment
      link: elb
      inline: { form: item, value: instance }

- kind: owner
  types: [aws_s3_bucket]
  paths: [versioning, logging]
  cause: competing-owner
  owner: a separate aws_s3_bucket_* configuration resource
  needsRival: true
  source: https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/r/s3_bucket.html.markdown
  rivalTypes:
    - type: aws_s3_bucket_versioning
      attribute: versioning
      link: bucket
      supersedes: true
    - type: aws_s3_bucket_logging
      attribute: logging
      link: bucket
      supersedes: true
