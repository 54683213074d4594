// Configurations whose diff keeps coming back on moto.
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
  },
];
