import { expect, it } from 'vitest';
import { runNotificationJob } from '../../lib/service/notify/notification-job.js';
import { useChannels } from '../support/channels.js';
import { change } from '../support/plans.js';
import { useService } from '../support/service.js';
import { slackText } from '../support/slack.js';

const newService = useService();
const world = useChannels();
const STACKS = Array.from({ length: 8 }, (_, at) => `s${at}`);
const queue = change('aws_sqs_queue.jobs', { size: 1 }, { size: 2 });
const texts = () => world.slack.messages.map(slackText);
const titles = () => texts().map((text) => text.split('\n')[0]);

/** The notification queue, with a Slack and an SNS channel behind it. */
function queueFor(service) {
  const channels = new Map(Object.entries({ slack: world.webhook(), sns: world.topic() }));
  const jobs = [];
  const outbox = { enqueue: async (job) => void jobs.push(job) };
  async function run(...given) {
    jobs.push(...given);
    while (jobs.length > 0) await runNotificationJob(service.context, jobs.shift(), channels, outbox);
  }
  return {
    notifyOf: (stack) => run({ stack, channel: 'slack' }, { stack, channel: 'sns' }),
    sweep: () => run({ channel: 'slack', gathered: true }),
  };
}

/** One clean run, then two applied runs with these changes under a newer provider. */
async function upgrade(service, stack, changes) {
  const files = [];
  for (const [version, planned] of [
    ['6.0.0', []],
    ['6.1.0', changes],
    ['6.1.0', changes],
  ]) {
    const versions = {
      terraform_version: '1.15.5',
      provider_selections: { 'registry.terraform.io/hashicorp/aws': version },
    };
    files.push(...(await service.upload(`${stack}/${service.runs + 1}.version.json`, JSON.stringify(versions))));
    files.push(...(await service.filesOfRun(planned, { stack, apply: planned.length > 0 })));
  }
  await service.deliverAll(files);
}

it('a provider release is one message in Slack, whatever its symptoms, and each stack is an event at SNS', async () => {
  const service = newService({ routes: [{ channel: 'slack', mention: ['S0614TZR7'] }] });
  const { notifyOf, sweep } = queueFor(service);
  for (const [at, stack] of STACKS.entries()) {
    await upgrade(service, stack, [at < 6 ? queue : change('aws_sns_topic.events', { age: 1 }, { age: 2 })]);
    await notifyOf(stack);
  }
  expect([titles(), world.aws.published.map(({ event }) => event.stack)]).toEqual([[], STACKS]);

  await sweep();
  for (const stack of STACKS) await notifyOf(stack);
  await sweep();
  expect(titles()).toEqual([
    '<!subteam^S0614TZR7> *aws_sqs_queue is updated by every apply, in 6 stacks (the worst of 2)*',
  ]);
  for (const part of [
    '`aws_sqs_queue` is updated by every apply, in 6 stacks',
    '`s6`, `s7`',
    'aws went from 6.0.0 to 6.1.0',
  ])
    expect(texts()[0]).toContain(part);
});

it('an upgrade that no other stack follows is told as any alert is', async () => {
  const service = newService();
  const { notifyOf, sweep } = queueFor(service);
  await upgrade(service, 'app', [queue]);
  await notifyOf('app');
  await sweep();
  expect(titles()).toEqual(['*`app`: `aws_sqs_queue.jobs` is updated by every apply*']);
});

it('an upgrade that destroys data does not wait', async () => {
  const service = newService();
  await upgrade(service, 'app', [change('aws_db_instance.main', { a: 1 }, { a: 2 }, { forces: ['a'] })]);
  await queueFor(service).notifyOf('app');
  expect(texts()).toEqual([expect.stringContaining('new, critical')]);
});

it('with no versions to go by, three stacks are told at once and the rest together, and so is the end', async () => {
  const service = newService();
  const { notifyOf, sweep } = queueFor(service);
  for (const changes of [[queue], []]) {
    for (const stack of STACKS) {
      await service.repeat(2, changes, { stack, apply: changes.length > 0 });
      await notifyOf(stack);
    }
    await sweep();
  }
  const singly = (summary) => STACKS.slice(0, 3).map((stack) => `*\`${stack}\`: ${summary}*`);
  expect(titles()).toEqual([
    ...singly('`aws_sqs_queue.jobs` is updated by every apply'),
    '*aws_sqs_queue is updated by every apply, in 5 stacks*',
    ...singly('1 diff is gone'),
    '*1 diff is gone from 5 stacks*',
  ]);
});

it('a wave that Slack did not take is sent by the next try', async () => {
  const service = newService();
  const { notifyOf, sweep } = queueFor(service);
  for (const stack of STACKS.slice(0, 4)) {
    await upgrade(service, stack, [queue]);
    await notifyOf(stack);
  }
  world.slack.trouble = () => ({ status: 500 });
  await expect(sweep()).rejects.toThrow('Slack answered 500');
  world.slack.trouble = undefined;
  await sweep();
  expect(titles()).toEqual(['*aws_sqs_queue is updated by every apply, in 4 stacks*']);
});

it("a scan tells a wave as one message, and a stack's other news beside it", async () => {
  const service = newService();
  const own = change('x_y.own', { a: 1 }, { a: 2 });
  for (const stack of STACKS) await service.repeat(2, stack === 's5' ? [queue, own] : [queue], { stack, apply: true });
  await world.tell(service, { slack: world.bot({ buttons: true }) });
  await world.tell(service, { slack: world.bot() });
  expect(titles()).toEqual([
    '*aws_sqs_queue is updated by every apply, in 8 stacks*',
    '*`s5`: `x_y.own` is updated by every apply*',
  ]);
  expect(world.slack.messages[0].blocks.map(({ type }) => type)).not.toContain('actions');
});
