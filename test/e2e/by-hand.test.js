import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI } from '../support/cli.js';
import { callAws } from './fix-cases.js';
import { startMoto, succeed, workspace } from './tools.js';

const CODE = `variable "retention" {
  default = 365
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "/audit"
  retention_in_days = var.retention
}

resource "aws_security_group" "db" {
  name = "db"

  ingress {
    from_port   = 5432
    to_port     = 5432
    protocol    = "tcp"
    cidr_blocks = ["10.1.0.0/16"]
  }
}

output "group" {
  value = aws_security_group.db.id
}
`;

it('a change made by hand is told, adopted, and then gone from the plan', async ({ onTestFinished }) => {
  const { endpoint, stop } = await startMoto();
  onTestFinished(stop);
  const { directory, env, configure, run: terraform } = workspace('terraform', endpoint);
  const driftwatch = (...args) => succeed(process.execPath, [CLI, ...args], { cwd: directory, env });
  async function scanAfterPlan(name, ...flags) {
    await terraform('plan', '-out=tfplan', '-var-file=prod.tfvars', ...flags);
    writeFileSync(join(directory, `drop/app/${name}.plan.json`), await terraform('show', '-json', 'tfplan'));
    return JSON.parse(await driftwatch('scan', 'drop', '--state', 'state', '--json')).findings;
  }
  mkdirSync(join(directory, 'drop/app'), { recursive: true });
  writeFileSync(join(directory, 'prod.tfvars'), '');
  await configure(CODE);
  await terraform('apply', '-auto-approve');

  const group = (await terraform('output', '-raw', 'group')).trim();
  const rule =
    'IpPermissions.1.IpProtocol=tcp&IpPermissions.1.FromPort=22&IpPermissions.1.ToPort=22&IpPermissions.1.IpRanges.1.CidrIp=0.0.0.0/0';
  await callAws(endpoint, [
    { service: 'ec2', body: `Action=AuthorizeSecurityGroupIngress&Version=2016-11-15&GroupId=${group}&${rule}` },
    {
      service: 'logs',
      target: 'Logs_20140328.PutRetentionPolicy',
      body: '{"logGroupName":"/audit","retentionInDays":1}',
    },
  ]);
  const found = await scanAfterPlan(1, '-refresh-only');
  expect(found.map(({ kind, severity, why }) => `${kind}, ${severity}: ${why}`).sort()).toEqual([
    'drifted, high: Log retention was lowered by hand. The next apply raises it again.',
    'drifted, high: Port 22 was opened to 0.0.0.0/0 by hand. The next apply closes it.',
  ]);
  expect((await scanAfterPlan(2)).map(({ id, status, kind }) => [id, status, kind])).toEqual(
    found.map(({ id }) => [id, 'open', 'drifted']),
  );

  await driftwatch(
    'fix',
    'tfplan',
    '--var-file',
    'prod.tfvars',
    '--write',
    ...found.flatMap(({ address }) => ['--adopt', address]),
  );
  expect(readFileSync(join(directory, 'prod.tfvars'), 'utf8')).toBe('retention = 1\n');
  await terraform('fmt', '-check', '-diff');
  const ended = await scanAfterPlan(3, '-detailed-exitcode');
  expect(ended.map(({ resolution }) => resolution?.reason)).toEqual(['kept', 'kept']);
});
