import fc from 'fast-check';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { awsError } from '../support/aws.js';
import { fixture } from '../support/fixtures.js';
import { startFunctions } from '../support/functions.js';
import { plan } from '../support/plans.js';
import { isLong, rounds } from '../support/seeds.js';
import { slackText } from '../support/slack.js';
import { essenceOf, uploadsOf } from '../support/timeline.js';

let world;
beforeAll(async () => {
  world = await startFunctions();
  // The SDK waits a random share of its backoff.
  vi.spyOn(Math, 'random').mockReturnValue(0.001);
});
afterAll(() => world.close());

const RUNS = uploadsOf('kms-id-replacement', /^0[12]\.(plan\.txt|apply\.txt)$/);
const LATER = RUNS.at(-1).time + 60_000;
const POISON = fixture('formats/terraform/plan.json').subarray(0, 999);

/**
 * Gives each outside call of the functions its fate. A kill is an error that no client retries, for this call and
 * all that the invocation makes after it: whatever the code does next, nothing more reaches the world.
 */
class Saboteur {
  dead = false;
  /** By channel: how often a message went out and its sender then failed before recording it. */
  unrecorded = { sns: 0, slack: 0 };
  sent = undefined;

  constructor(fates) {
    this.fates = [...fates];
  }

  async meet(answer, call) {
    const fate = this.dead ? 'kill before' : (this.fates.shift() ?? 'pass');
    if (fate === 'pass' || fate.endsWith('after')) {
      const response = await answer();
      if (call.service in this.unrecorded) this.sent = call.service;
      if (call.action === 'PutItem') this.sent = undefined;
      if (fate === 'pass') return response;
    }
    if (fate.startsWith('kill')) this.dead = true;
    if (this.sent && (this.dead || call.service === this.sent)) {
      this.unrecorded[this.sent]++;
      this.sent = undefined;
    }
    if (call.service === 'slack') return { status: 500 };
    if (fate === 'throttle' && call.service === 'dynamodb')
      return awsError(call, 'ProvisionedThroughputExceededException', 400);
    return this.dead ? awsError(call, 'Killed', 400) : awsError(call, 'InternalError', 500);
  }

  /** A killed invocation answers nothing, so all of its batch comes again. */
  async deliver(name, bodies) {
    this.dead = false;
    const failed = await world.deliver(name, bodies);
    return this.dead ? bodies : failed;
  }
}

let stacks = 0;

async function play({ fates, picks }) {
  const stack = `stack-${++stacks}`;
  const { aws, slack } = world;
  const saboteur = new Saboteur(fates);
  const choices = [...picks];
  const pick = (count) => (choices.shift() ?? 0) % count;
  aws.trouble = (answer, call) => saboteur.meet(answer, call);
  slack.trouble = (answer) => saboteur.meet(answer, { service: 'slack' });

  async function drain(events) {
    while (events.length + aws.jobs.length > 0) {
      const [name, queue] =
        events.length === 0 || (aws.jobs.length > 0 && pick(2)) ? ['notify', aws.jobs] : ['analyze', events];
      const batch = queue.splice(pick(queue.length), name === 'analyze' ? 1 + pick(3) : 1);
      queue.push(...(await saboteur.deliver(name, batch)), ...(pick(5) === 4 ? batch : []));
    }
  }
  /** Every stack here has the same diff, so Slack hears of all but the first few when the sweep asks for what was held. */
  async function settle(events) {
    await drain(events);
    aws.jobs.push(JSON.stringify({ channel: 'slack', gathered: true }));
    await drain([]);
  }
  const put = ({ name, body, time }) => aws.put(`plans/${stack}/${name}`, body, { time });
  await settle([...RUNS.map(put), put({ name: '03.plan.json', body: POISON, time: LATER })]);
  const open = essenceOf(await world.findings(stack));
  await settle([put({ name: '04.plan.json', body: plan(), time: LATER + 3_600_000 })]);

  const told = {
    sns: aws.published.splice(0).map(({ email }) => email),
    slack: slack.messages.splice(0).map(slackText),
  };
  world.log.length = 0;
  return {
    open,
    resolved: essenceOf(await world.findings(stack)),
    runs: (await world.stack(stack)).cadence.runs,
    told,
    unrecorded: saboteur.unrecorded,
  };
}

it('under any schedule of faults, no run is lost, the findings are the same, and every alert arrives', async () => {
  const orderly = await play({ fates: [], picks: [] });
  expect([orderly.open[0].status, orderly.resolved[0].status, orderly.runs]).toEqual(['open', 'resolved', 3]);

  const faults = fc.constantFrom('fail before', 'fail after', 'kill before', 'kill after', 'throttle');
  const fate = fc.oneof({ weight: 9, arbitrary: fc.constant('pass') }, { weight: 1, arbitrary: faults });
  const schedule = fc.record({
    fates: fc.array(fate, { minLength: 120, maxLength: 120 }),
    picks: fc.array(fc.nat(59), { minLength: 60, maxLength: 60 }),
  });
  let duplicates = 0;
  const property = fc.asyncProperty(schedule, async (given) => {
    const { told, unrecorded, ...outcome } = await play(given);
    expect(outcome).toEqual({ open: orderly.open, resolved: orderly.resolved, runs: 3 });
    for (const [channel, messages] of Object.entries(told)) {
      const counts = ['by every apply', 'is gone'].map(
        (news) => messages.filter((message) => message.includes(news)).length,
      );
      expect(Math.min(...counts)).toBeGreaterThanOrEqual(1);
      expect(Math.max(...counts) - 1).toBeLessThanOrEqual(unrecorded[channel]);
      duplicates += counts[0] + counts[1] - 2;
    }
  });
  await fc.assert(property, { ...rounds(2, 1000), endOnFailure: true });
  // Otherwise no fault ever fell between sending and recording, and that case went untested.
  if (isLong) expect(duplicates).toBeGreaterThan(0);
});
