import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DynamoDBClient, ListTablesCommand } from '@aws-sdk/client-dynamodb';
import { ListBucketsCommand } from '@aws-sdk/client-s3';
import { describe, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { fixturePath } from '../support/fixtures.js';
import { sized } from '../support/seeds.js';
import { createSecrets, operate } from './deployment.js';
import { isAllowed } from './permissions.js';
import { cfnLint, startMoto, workspace } from './tools.js';

const PLAN = fixturePath('cases/seed-healthlake-kms/plan.txt');
const ROOT_MODULE = `module "driftwatch" {
  source    = "./driftwatch"
  pipelines = { network = ["prod/network", "dev/*"] }
}

output "driftwatch" {
  value = module.driftwatch
}
`;
/** One more than an S3 object takes. */
const DEFAULT_TAGS = `provider "aws" {
  default_tags {
    tags = { for at in range(11) : "tag-\${at}" => "value" }
  }
}
`;
const deploy = { stackName: 'Drift', notifyDelaySeconds: 0 };
/** Far more than a function's environment holds. */
const MANY_RULES = Array.from({ length: 200 }, (_, at) => ({ stack: `team-${at}`, reason: `größe, ticket ${at}` }));

describe.concurrent.each(sized(['terraform'], ['terraform', 'tofu']))('%s', (program) => {
  it('deploys the module with no bootstrap, changes a setting though the first try rolls back, and deletes it', async ({
    expect,
    onTestFinished,
  }) => {
    const moto = await startMoto();
    onTestFinished(moto.stop);
    const terraform = workspace(program, moto.endpoint);
    const config = join(terraform.directory, 'driftwatch.config.json');
    async function cli(...args) {
      const result = await driftwatch([...args, '--config', config], { env: terraform.env });
      expect(result.status, result.stderr).toBe(0);
      return result;
    }
    async function apply(settings, { rollsBack = false } = {}) {
      writeFileSync(config, JSON.stringify({ ...settings, deploy }));
      await cli('bundle', '--out', join(terraform.directory, 'driftwatch'));
      await terraform.configure(ROOT_MODULE);
      if (rollsBack) {
        await createSecrets(moto, { 'fail-next-update': 'yes' });
        expect((await terraform.attempt('apply', '-auto-approve')).stderr).toContain('UPDATE_ROLLBACK_COMPLETE');
      }
      await terraform.run('apply', '-auto-approve');
      await cli('bundle', '--out', join(terraform.directory, 'driftwatch'));
      expect(await terraform.run('plan', '-no-color')).toContain('No changes.');
      const aws = await operate(moto, deploy.stackName);
      onTestFinished(aws.close);
      return aws;
    }
    async function findingsAfterTwoPlans(aws, stack) {
      for (const run of ['1', '2']) await cli('push', PLAN, '--stack', stack, '--run', run);
      await aws.settle();
      return (await cli('findings', '--stack', stack, '--json')).json.findings;
    }

    writeFileSync(join(terraform.directory, 'provider_override.tf'), DEFAULT_TAGS);
    const first = await apply({});
    expect(await findingsAfterTwoPlans(first, 'before')).toEqual([]);
    await terraform.run('fmt', '-check', 'driftwatch');
    expect(await cfnLint(join(terraform.directory, 'driftwatch/template.json'), moto.endpoint)).toMatchObject({
      status: 0,
      stdout: '',
    });

    const outputs = JSON.parse(await terraform.run('output', '-json', 'driftwatch'));
    const topic = first.template.ids[first.idOf('SNS::Topic', 'WatchTopic')];
    expect(outputs).toMatchObject({ bucket: first.bucket, topic_arn: topic, stack_name: 'Drift' });
    const may = (name, action, key) =>
      isAllowed([{ name, policy: JSON.parse(outputs[name].network ?? outputs[name]) }], {
        action,
        resource: `arn:aws:s3:::${first.bucket}/${key}`,
      });
    const stacks = ['prod/network', 'dev/app', 'prod/network-2', 'prod/db'];
    for (const [name, action, keyOf] of [
      ['dropper_policies', 's3:PutObject', (stack) => `plans/${stack}/1.plan.json`],
      ['reviewer_policies', 's3:PutObject', (stack) => `reviews/${stack}/1.request`],
      ['reviewer_policies', 's3:GetObject', (stack) => `reviews/${stack}/1.answer.json`],
    ])
      expect(await Promise.all(stacks.map((stack) => may(name, action, keyOf(stack))))).toEqual([
        true,
        true,
        false,
        false,
      ]);
    expect(await may('dropper_policy', 's3:PutObject', 'plans/app/1.plan.json')).toBe(true);
    expect(await may('dropper_policy', 's3:GetObject', 'plans/app/1.plan.json')).toBe(false);
    expect(await may('reviewer_policy', 's3:PutObject', 'reviews/app/1.request')).toBe(true);
    expect(await may('reviewer_policy', 's3:PutObject', 'plans/app/1.plan.json')).toBe(false);

    const second = await apply({ repeatAfter: 2, ignore: MANY_RULES }, { rollsBack: program === 'terraform' });
    expect(second.bucket).toBe(first.bucket);
    expect(await findingsAfterTwoPlans(second, 'after')).toMatchObject([{ kind: 'repeating' }]);
    const secretReads = second.calls.filter(({ resource }) => resource.includes('LargeSettings'));
    expect(secretReads).not.toEqual([]);
    for (const call of secretReads) {
      const policies = second.template.policiesOf(second.template.resources[call.caller].Properties);
      expect(await isAllowed(policies, call)).toBe(true);
    }

    await terraform.run('destroy', '-auto-approve');
    const gone = await driftwatch(['findings', '--config', config], { env: terraform.env });
    expect(gone.stderr).toContain('The deployment Drift cannot be used');
    const { Buckets } = await second.s3.send(new ListBucketsCommand());
    const { TableNames } = await new DynamoDBClient({ endpoint: moto.endpoint }).send(new ListTablesCommand());
    expect(Buckets.map(({ Name }) => Name)).toEqual([first.bucket]);
    expect(TableNames).toEqual([first.template.ids[first.idOf('DynamoDB::Table', 'Table')]]);
  });
});
