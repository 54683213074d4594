import { expect } from 'vitest';

// Configurations whose diff keeps coming back on moto. `follow` makes the change that the finding advises.
export const ADVICE = [
  {
    stack: 'ledger',
    program: 'terraform',
    via: 'copy',
    runs: 2,
    address: 'aws_db_snapshot_copy.ledger',
    cause: 'identifier-form',
    // The provider would wait minutes for each of these.
    rdsCalls: [
      {
        Action: 'CreateDBInstance',
        DBInstanceIdentifier: 'ledger',
        Engine: 'postgres',
        DBInstanceClass: 'db.t3.micro',
        AllocatedStorage: '20',
      },
      { Action: 'CreateDBSnapshot', DBInstanceIdentifier: 'ledger', DBSnapshotIdentifier: 'ledger-nightly' },
    ],
    broken: `resource "aws_kms_key" "backup" {}

resource "aws_db_snapshot_copy" "ledger" {
  source_db_snapshot_identifier = "ledger-nightly"
  target_db_snapshot_identifier = "ledger-archive"
  kms_key_id                    = aws_kms_key.backup.key_id
  lifecycle { ignore_changes = [source_db_snapshot_identifier] }
}
`,
    follow: (hcl, advice) => hcl.replace(/kms_key_id +=.*key_id/, advice.hcl),
  },
  {
    stack: 'events',
    program: 'tofu',
    via: 'push',
    runs: 2,
    address: 'aws_sns_topic.events',
    cause: 'deferred-read',
    broken: `resource "aws_sns_topic" "events" {
  name           = "events"
  tracing_config = "Active"
}

data "aws_iam_policy_document" "publish" {
  statement {
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.events.arn]
  }
}

resource "aws_iam_policy" "publish" {
  name   = "publish"
  policy = data.aws_iam_policy_document.publish.json
}
`,
    follow: (hcl, advice) =>
      `${hcl.replace('[aws_sns_topic.events.arn]', `[local.${/(\w+) =/.exec(advice.hcl)[1]}]`)}\n${advice.hcl}\n`,
  },
  {
    stack: 'network',
    program: 'terraform',
    via: 'push',
    runs: 5,
    address: 'aws_security_group.web',
    cause: 'competing-owner',
    broken: `resource "aws_vpc" "main" {
  cidr_block = "10.20.0.0/16"
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
  ingress {
    protocol    = "tcp"
    from_port   = 443
    to_port     = 443
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_security_group_rule" "metrics" {
  security_group_id = aws_security_group.web.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 9100
  to_port           = 9100
  cidr_blocks       = ["10.20.0.0/16"]
}
`,
    follow(hcl, advice) {
      expect(advice.fix).toMatch(/or as imported `aws_vpc_security_group_ingress_rule/);
      const withoutInline = hcl.replace(/ {2}ingress \{[^}]*\}\n/, '');
      return `${withoutInline}
data "aws_vpc_security_group_rules" "web" {
  filter {
    name   = "group-id"
    values = [aws_security_group.web.id]
  }
}

data "aws_vpc_security_group_rule" "each" {
  for_each               = toset(data.aws_vpc_security_group_rules.web.ids)
  security_group_rule_id = each.key
}

import {
  to = aws_vpc_security_group_ingress_rule.https
  id = one([for id, rule in data.aws_vpc_security_group_rule.each : id if rule.from_port == 443])
}

resource "aws_vpc_security_group_ingress_rule" "https" {
  security_group_id = aws_security_group.web.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/8"
}
`;
    },
  },
];
