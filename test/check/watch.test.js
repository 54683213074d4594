import { expect, it, onTestFinished } from 'vitest';
import { ENTRY_OUTPUT } from '../../lib/wiring/names.js';
import { startFunctions } from '../support/functions.js';
import { cleanStack, planWith, repositoryWith } from './support.js';

const QUEUE = 'aws_sqs_queue.jobs';
const PLAN = planWith([QUEUE, 'update', { id: 'q', delay_seconds: 0 }, { id: 'q', delay_seconds: 5 }]);
const APPLY = `${QUEUE}: Modifying... [id=q]\n${QUEUE}: Modifications complete after 1s [id=q]\n\nApply complete! Resources: 0 added, 1 changed, 0 destroyed.\n`;

/** The real analyze function, and what the CLI finds a deployment by. */
async function deployment() {
  const world = await startFunctions();
  onTestFinished(world.close);
  const output = `<Outputs><member><OutputKey>${ENTRY_OUTPUT}</OutputKey><OutputValue>analyze</OutputValue></member></Outputs>`;
  const answers = {
    cloudformation: `<DescribeStacksResponse><DescribeStacksResult><Stacks><member>${output}</member></Stacks></DescribeStacksResult></DescribeStacksResponse>`,
    lambda: JSON.stringify({ Environment: { Variables: { DRIFTWATCH_WIRING: process.env.DRIFTWATCH_WIRING } } }),
  };
  world.aws.trouble = (_, { service }) => (answers[service] ? { body: answers[service] } : undefined);
  return world;
}

const repository = () =>
  repositoryWith({
    ...cleanStack('broken'),
    'broken/on-plan': 'exit 1',
    'app/main.tf': 'resource "aws_sqs_queue" "jobs" {\n  delay_seconds = 5\n}\n',
    'app/plan.json': PLAN,
  });

it('--push makes each plan, and each failure, a run of its stack', async () => {
  const world = await deployment();
  expect((await repository().check('--push')).stderr).toContain('Sent 2 runs');
  expect(await world.deliver('analyze', world.aws.uploads)).toEqual([]);
  expect(
    world.aws
      .objects('plans/')
      .map(({ key }) => key.replace(/\/\w+\./, '/RUN.'))
      .sort(),
  ).toEqual(['plans/app/RUN.plan.json.gz', 'plans/broken/RUN.plan.stderr.txt.gz']);
  expect((await world.stack('app')).cadence.runs).toBe(1);
});

it('--history tells an ordinary-looking change that has come back after its apply', async () => {
  const world = await deployment();
  const files = [
    ['1.plan.json', PLAN],
    ['1.apply.txt', APPLY],
    ['2.plan.json', PLAN],
  ];
  for (const [at, [name, body]] of files.entries())
    await world.deliver('analyze', [
      world.aws.put(`plans/app/${name}`, Buffer.from(body), { time: Date.now() - (3 - at) * 60_000 }),
    ]);
  const { check } = repository();
  expect((await check('--json')).json.causes).toEqual([]);
  expect((await check('--json', '--history')).json.causes).toMatchObject([
    { returning: true, source: { file: 'app/main.tf', line: 2 } },
  ]);
});
