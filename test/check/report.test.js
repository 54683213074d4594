import { describe, expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { fixtureText, writeFiles } from '../support/fixtures.js';
import { cleanStack, planWith, repositoryWith, treeOf } from './support.js';

/** `examples/repository`, with the plans that Terraform made of it. */
function example(more = {}) {
  const code = Object.entries(treeOf('examples/repository')).filter(([path]) => path.endsWith('.tf'));
  const plans = ['shop', 'billing', 'search', 'network', 'dns'].map((name) => [
    `stacks/${name}/plan.json`,
    fixtureText('repository', `${name}.json`),
  ]);
  return repositoryWith({ ...Object.fromEntries([...code, ...plans]), ...more });
}

describe('the golden output of the example', () => {
  it.each(Object.entries({ text: 'txt', markdown: 'md', json: 'json' }))('as %s', async (format, extension) => {
    const { stdout } = await example().check('--format', format);
    await expect(stdout).toMatchFileSnapshot(`../golden/outputs/check/repository.${extension}`);
  });
});

it('ends with a command that can be pasted', async () => {
  const { stdout } = await example().check('stacks', '--stack', 's*', '--after-apply');
  expect(stdout.trim()).toMatch(
    /To end 2 changes in 2 stacks: driftwatch check stacks --stack 's\*' --after-apply --write --all$/,
  );
});

it('takes every change to have come back after an apply, with --after-apply', async () => {
  const { json } = await example().check('--json', '--after-apply', '--stack', '*dns');
  expect(json).toMatchObject({
    stacks: [{ waiting: [] }],
    causes: [{ returning: true, source: { file: 'stacks/dns/main.tf', line: 2 } }],
  });
});

it('counts what ignore rules cover, which trips no gate', async () => {
  const ignore = [{ stack: 'stacks/s*', cause: 'volatile-input', reason: 'meant' }];
  const repository = example({ 'driftwatch.config.json': JSON.stringify({ ignore }) });
  const some = await repository.check('--fail-on', 'any', '--stack', 'stacks/s*');
  expect(some).toMatchObject({ status: 0, stdout: expect.stringContaining('Your rules cover 2 changes') });
  const all = await repository.check('--fail-on', 'any', '--json');
  expect([all.status, all.json.causes.map(({ stacks }) => stacks)]).toEqual([2, [['stacks/billing']]]);
});

it('tells causes, then changes made by hand, then what waits, and names a waiting deletion', async () => {
  const queue = (delay_seconds) => ({ id: 'q', delay_seconds });
  const byHand = JSON.parse(
    planWith(
      ['aws_sqs_queue.jobs', 'update', queue(90), queue(5)],
      ['aws_db_instance.old', 'delete', { id: 'db' }, null],
    ),
  );
  byHand.resource_drift = JSON.parse(planWith(['aws_sqs_queue.jobs', 'update', queue(5), queue(90)])).resource_changes;
  const { stdout } = await example({
    'stacks/jobs/main.tf': 'resource "aws_sqs_queue" "jobs" {\n  delay_seconds = 5\n}\n',
    'stacks/jobs/plan.json': JSON.stringify(byHand),
  }).check();
  expect(stdout).toMatch(
    /^MEDIUM .*^BY HAND +aws_sqs_queue.jobs .*^WAITING +2 ordinary .*aws_db_instance.old is destroyed/ms,
  );
});

it('does not call a stack clean whose outputs change', async () => {
  const { json } = await repositoryWith({ ...cleanStack('a'), 'a/on-plan': 'exit 2' }).check('--json');
  expect(json.stacks).toMatchObject([{ status: 'changes', changes: 0 }]);
});

it('makes each plan a run of its stack, with --state', async () => {
  const repository = example({
    ...cleanStack('broken'),
    'broken/on-plan': 'exit 1',
    'driftwatch.config.json': '{"repeatAfter": 2}',
  });
  const args = ['--state', 'my state', '--stack', '*dns', '--stack', 'broken'];
  expect((await repository.check(...args)).stderr).toContain('Kept 2 runs');
  // A later plan has a later time in it.
  const later = fixtureText('repository', 'dns.json').replace(/(?<="timestamp":")[^"]+/, new Date().toISOString());
  writeFiles(repository.cwd, { 'stacks/dns/plan.json': later });
  expect((await repository.check(...args)).stderr).toContain("driftwatch findings --state 'my state'");
  const { json } = await driftwatch(['findings', '--state', 'my state', '--json'], { cwd: repository.cwd });
  expect(json.findings).toMatchObject([{ stack: 'stacks/dns', address: 'terraform_data.ttl', kind: 'repeating' }]);
});
