import { describe, expect, it } from 'vitest';
import { toValue } from '../../lib/plan/json/lossless.js';
import { awsObjectOf } from '../../lib/who/aws-object.js';
import { lastWrite } from '../../lib/who/last-write.js';
import { trailEventOf } from '../../lib/who/trail-event.js';
import { listedEvent, trailRecord } from '../support/cloudtrail.js';

const PLANNED = Date.parse('2027-01-05T12:00:00Z');
const HERE = 'us-east-1:123456789012';
const TERRAFORM = 'APN/1.0 HashiCorp/1.0 Terraform/1.13.0 (+https://www.terraform.io) terraform-provider-aws/6.20.0';

const VALUES = {
  aws_security_group: { arn: `arn:aws:ec2:${HERE}:security-group/sg-1`, id: 'sg-1', name: 'db' },
  aws_instance: { arn: `arn:aws:ec2:${HERE}:instance/i-1`, id: 'i-1' },
  aws_cloudwatch_log_group: { arn: `arn:aws:logs:${HERE}:log-group:/audit:*`, id: '/audit' },
  aws_cloudwatch_metric_alarm: { arn: `arn:aws:cloudwatch:${HERE}:alarm:cpu`, id: 'cpu' },
  aws_ssm_parameter: { arn: `arn:aws:ssm:${HERE}:parameter/db/size`, id: '/db/size' },
  aws_sqs_queue: { arn: `arn:aws:sqs:${HERE}:orders`, id: 'https://sqs/orders' },
  aws_iam_role: { arn: 'arn:aws:iam::123456789012:role/team/app', id: 'app' },
  aws_iam_policy: { arn: 'arn:aws:iam::123456789012:policy/app' },
  aws_ecs_service: { arn: `arn:aws:ecs:${HERE}:service/prod/web` },
  aws_db_instance: { arn: `arn:aws:rds:${HERE}:db:main`, id: 'db-ABC' },
  aws_lambda_function: { arn: `arn:aws:lambda:${HERE}:function:api`, id: 'api' },
  aws_s3_bucket_public_access_block: { bucket: 'logs', id: 'logs' },
};

/** `changed` is an attribute, or `gone`. */
const objectOf = (type, changed) =>
  awsObjectOf(type, toValue(VALUES[type]), {
    changed: changed === 'gone' ? [] : [changed],
    isDeleted: changed === 'gone',
  });
const writeAmong = (records, object) => lastWrite(records.map(listedEvent).map(trailEventOf), object, PLANNED);

describe('of the events that name a security group', () => {
  const group = objectOf('aws_security_group', 'ingress');
  const opening = (who, time, more) =>
    trailRecord('AuthorizeSecurityGroupIngress', who, `2027-01-05T${time}:00Z`, {
      requestParameters: { groupId: 'sg-1' },
      listed: ['sg-1'],
      ...more,
    });
  const FIRST = {
    principal: 'arn:aws:sts::123456789012:assumed-role/admin/first',
    time: '2027-01-05T09:00:00Z',
    event: 'AuthorizeSecurityGroupIngress',
  };
  const withSecond = (more) => writeAmong([opening('first', '09:00'), opening('second', '10:00', more)], group);

  it.each([
    ['an ordinary one', {}],
    ['one that lists no resource', { listed: [] }],
    ['one whose parameters were left out', { requestParameters: null }],
    ["Crossplane's", { userAgent: `${TERRAFORM} crossplane-provider-aws/v1` }],
  ])('%s is the last write', (_, more) => {
    expect(withSecond(more).principal).toMatch(/second$/);
  });

  it.each([
    ['a read', { readOnly: true }],
    ['one that does not say that it writes', { readOnly: undefined }],
    ['a call that failed', { errorCode: 'Client.UnauthorizedOperation' }],
    ['a dry run', { requestParameters: { groupId: 'sg-1', dryRun: true } }],
    ['one of another account', { recipientAccountId: '999999999999' }],
    ['one of another region', { awsRegion: 'eu-west-1' }],
    ['one of another service', { eventSource: 'redshift.amazonaws.com' }],
    ['one after the plan', { eventTime: '2027-01-05T12:00:01Z' }],
    ['one with no time', { eventTime: undefined }],
    [
      'a rule of another group that lets this one in',
      { requestParameters: { groupId: 'sg-2', ipPermissions: { items: [{ groupId: 'sg-1' }] } } },
    ],
    ["one of another VPC's group of the same name", { requestParameters: { groupName: 'db' }, listed: ['db'] }],
    ['one of a group whose ID starts alike', { requestParameters: { groupId: 'sg-12' }, listed: ['sg-12'] }],
    ['the launch of an instance in it', { eventName: 'RunInstances' }],
    ['a change to its other rules', { eventName: 'AuthorizeSecurityGroupEgress' }],
    ['a new tag', { eventName: 'CreateTags' }],
  ])('%s is passed over', (_, more) => {
    expect(withSecond(more)).toEqual(FIRST);
  });

  it("Terraform's own apply is passed over, and noted", () => {
    expect(withSecond({ userAgent: TERRAFORM })).toEqual({ ...FIRST, appliedSince: true });
  });

  it('a service is named as itself', () => {
    const userIdentity = { type: 'AWSService', invokedBy: 'fms.amazonaws.com' };
    expect(withSecond({ userIdentity }).principal).toBe('fms.amazonaws.com');
  });

  it.each([{}, { arn: 'arn:aws:iam::123456789012:user/a\u001b[2Jb' }])(
    'the writer before is not named in place of %j',
    (userIdentity) => expect(withSecond({ userIdentity })).toBeUndefined(),
  );

  it('a record that is not JSON names nobody', () => {
    expect(lastWrite([trailEventOf({ CloudTrailEvent: '{"event' })], group, PLANNED)).toBeUndefined();
  });
});

it.each([
  [
    true,
    'aws_security_group',
    'ingress',
    'ModifySecurityGroupRules',
    { ModifySecurityGroupRulesRequest: { GroupId: 'sg-1' } },
  ],
  [true, 'aws_security_group', 'tags', 'CreateTags', { resourcesSet: { items: [{ resourceId: 'sg-1' }] } }],
  [false, 'aws_security_group', 'tags', 'ModifySecurityGroupRules', { groupId: 'sg-1' }],
  [false, 'aws_security_group', 'gone', 'RevokeSecurityGroupIngress', { groupId: 'sg-1' }],
  [true, 'aws_instance', 'gone', 'TerminateInstances', { instancesSet: { items: [{ instanceId: 'i-1' }] } }],
  [true, 'aws_instance', 'instance_type', 'ModifyInstanceAttribute', { instanceId: 'i-1' }],
  [false, 'aws_instance', 'instance_type', 'StartInstances', { instancesSet: { items: [{ instanceId: 'i-1' }] } }],
  [true, 'aws_cloudwatch_log_group', 'retention_in_days', 'PutRetentionPolicy', { logGroupName: '/audit' }],
  [false, 'aws_cloudwatch_log_group', 'retention_in_days', 'CreateLogStream', { logGroupName: '/audit' }],
  [true, 'aws_cloudwatch_metric_alarm', 'gone', 'DeleteAlarms', { alarmNames: ['disk', 'cpu'] }],
  [true, 'aws_ssm_parameter', 'value', 'PutParameter', { name: '/db/size' }],
  [false, 'aws_ssm_parameter', 'value', 'PutParameter', { name: '/pointer', description: '/db/size' }],
  [true, 'aws_sqs_queue', 'gone', 'DeleteQueue', { queueUrl: 'https://sqs/orders' }],
  [false, 'aws_sqs_queue', 'gone', 'SetQueueAttributes', { queueUrl: 'https://sqs/orders' }],
  [false, 'aws_sqs_queue', 'delay_seconds', 'PurgeQueue', { queueUrl: 'https://sqs/orders' }],
  [true, 'aws_sqs_queue', 'tags', 'UntagQueue', { queueUrl: 'https://sqs/orders' }],
  [true, 'aws_iam_role', 'managed_policy_arns', 'AttachRolePolicy', { roleName: 'app' }],
  [false, 'aws_iam_role', 'inline_policy', 'PutRolePolicy', { roleName: 'other', policyName: 'app' }],
  [true, 'aws_iam_policy', 'policy', 'CreatePolicyVersion', { policyArn: VALUES.aws_iam_policy.arn }],
  [false, 'aws_iam_policy', 'policy', 'AttachRolePolicy', { roleName: 'x', policyArn: VALUES.aws_iam_policy.arn }],
  [true, 'aws_ecs_service', 'desired_count', 'UpdateService', { cluster: 'prod', service: 'web' }],
  [false, 'aws_ecs_service', 'desired_count', 'UpdateService', { cluster: 'test', service: 'web' }],
  [true, 'aws_db_instance', 'instance_class', 'ModifyDBInstance', { dBInstanceIdentifier: 'main' }],
  [false, 'aws_db_instance', 'instance_class', 'CreateDBSnapshot', { dBInstanceIdentifier: 'main' }],
  [true, 'aws_lambda_function', 'timeout', 'UpdateFunctionConfiguration20150331v2', { functionName: 'api' }],
  [false, 'aws_lambda_function', 'timeout', 'UpdateFunctionCode20150331v2', { functionName: 'api' }],
  [
    true,
    'aws_s3_bucket_public_access_block',
    'block_public_policy',
    'PutBucketPublicAccessBlock',
    { bucketName: 'logs' },
  ],
  [false, 'aws_s3_bucket_public_access_block', 'block_public_policy', 'PutBucketPolicy', { bucketName: 'logs' }],
])('%s: %s with %s is the work of %s %j', (isNamed, type, changed, event, requestParameters) => {
  const object = objectOf(type, changed);
  const record = trailRecord(event, 'someone', '2027-01-05T09:00:00Z', {
    eventSource: object.eventSource,
    requestParameters,
  });
  expect(writeAmong([record], object)?.event).toBe(isNamed ? event : undefined);
});

it("a global service's events are in the first region of its partition", () => {
  const regionOf = (arn) => awsObjectOf('aws_iam_role', toValue({ arn, region: 'eu-west-1' }), {}).region;
  expect(['aws', 'aws-us-gov'].map((partition) => regionOf(`arn:${partition}:iam::1:role/a`))).toEqual([
    'us-east-1',
    'us-gov-west-1',
  ]);
});

it.each([
  ['google_storage_bucket', { arn: VALUES.aws_instance.arn }],
  ['aws_route', { id: 'r-1' }],
  ['aws_instance', { arn: 'arn:aws:ec2:not.a/region:1:instance/i-1' }],
])('%s %j is not looked up', (type, values) => {
  expect(awsObjectOf(type, toValue(values), {})).toBeUndefined();
});
