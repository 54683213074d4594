import { expect, it } from 'vitest';
import { diagnose } from '../../lib/analysis/diagnose.js';
import { adviceOnChange } from '../../lib/report/advice/advice.js';
import { readPlan } from '../fix/support.js';
import { change, plan } from '../support/plans.js';

const rule = (from_port, range, more) => ({
  from_port,
  to_port: from_port,
  protocol: 'tcp',
  cidr_blocks: [range],
  ...more,
});
const policy = (...Statement) => ({ policy: JSON.stringify({ Statement }) });
const [READ, DENY] = [
  { Effect: 'Allow', Action: 's3:GetObject' },
  { Effect: 'Deny', Action: 's3:DeleteObject' },
];
const HTTPS = rule(443, '10.0.0.0/8');

async function told(type, saved, live, more) {
  const address = `${type}.a`;
  const [undoing, drift] = live ? [more, more] : [{ actions: ['create'] }, { actions: ['delete'] }];
  const json = plan([change(address, live, saved, undoing)], { resource_drift: [change(address, saved, live, drift)] });
  const [diagnosis] = diagnose(await readPlan(Buffer.from(json))).changes;
  return { diagnosis, words: `${diagnosis.severity}: ${adviceOnChange(diagnosis).why}` };
}

it.each([
  [
    'aws_security_group',
    { ingress: [HTTPS] },
    { ingress: [HTTPS, rule(22, '0.0.0.0/0')] },
    'high: Port 22 was opened to 0.0.0.0/0 by hand. The next apply closes it.',
  ],
  [
    'aws_security_group',
    { ingress: [HTTPS] },
    { ingress: [rule(443, '0.0.0.0/0')] },
    'high: Port 443 was opened to 0.0.0.0/0',
  ],
  [
    'aws_security_group',
    { egress: [] },
    { egress: [rule(0, '0.0.0.0/0', { protocol: '-1' })] },
    'high: All outbound ports were opened',
  ],
  ['aws_security_group', { ingress: [HTTPS] }, { ingress: [] }, 'medium: `ingress[0]` was changed'],
  [
    'aws_vpc_security_group_ingress_rule',
    { from_port: 22, to_port: 22, cidr_ipv4: '10.0.0.0/8' },
    { from_port: 22, to_port: 22, cidr_ipv4: '0.0.0.0/0' },
    'high: Port 22 was opened to 0.0.0.0/0',
  ],
  [
    'aws_network_acl',
    { ingress: [] },
    { ingress: [{ action: 'deny', cidr_block: '0.0.0.0/0', from_port: 22 }] },
    'high: `ingress[0]` was changed',
  ],
  [
    'google_compute_firewall',
    { source_ranges: ['10.0.0.0/8'] },
    { source_ranges: ['10.0.0.0/8', '0.0.0.0/0'] },
    'high: Network access was opened to 0.0.0.0/0',
  ],
  ['aws_route_table', { route: [] }, { route: [{ cidr_block: '0.0.0.0/0' }] }, 'high: `route[0]` was changed'],
  ['aws_db_instance', { publicly_accessible: false }, { publicly_accessible: true }, 'high: Access was granted'],
  ['aws_iam_policy', policy(READ), policy({ ...READ, Action: '*' }), 'high: Access was granted'],
  ['aws_iam_policy', policy(READ, DENY), policy(READ), 'high: Access was granted'],
  [
    'aws_db_instance',
    { deletion_protection: true },
    { deletion_protection: false },
    'high: Deletion protection was switched off',
  ],
  [
    'aws_db_instance',
    { deletion_protection: false },
    { deletion_protection: true },
    'medium: `deletion_protection` was changed',
  ],
  ['aws_cloudtrail', { enable_logging: true }, { enable_logging: false }, 'high: Audit logging was switched off'],
  ['aws_cloudwatch_log_group', { retention_in_days: 365 }, { retention_in_days: 1 }, 'high: Log retention was lowered'],
  [
    'aws_cloudwatch_log_group',
    { retention_in_days: 365 },
    { retention_in_days: 0 },
    'medium: `retention_in_days` was changed',
  ],
  [
    'aws_autoscaling_group',
    { max_size: 4 },
    { max_size: 40 },
    'medium: Capacity was raised by hand. The next apply lowers it again, which may undo an emergency fix.',
  ],
  ['aws_cloudwatch_metric_alarm', { alarm_name: 'a' }, null, 'high: This alarm was deleted by hand.'],
  ['aws_dynamodb_table', { name: 'a' }, null, 'critical: This table was deleted by hand.'],
])('a change of %s from %j to %j is rated and told as it was made', async (type, saved, live, expected) => {
  expect((await told(type, saved, live)).words).toContain(expected);
});

it('quotes no port or range of a secret', async () => {
  const live = { ingress: [rule(4242, '203.0.113.0/24')] };
  const { diagnosis, words } = await told('aws_security_group', { ingress: [] }, live, {
    sensitive: { ingress: true },
  });
  expect(JSON.stringify(diagnosis) + words).not.toMatch(/4242|203\.0/);
  expect(adviceOnChange(diagnosis).fix).not.toContain('--adopt');
});
