import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { keyedHashWith } from '../../lib/service/context.js';
import { receive } from '../../lib/service/ingest/receive.js';
import { runNotificationJob } from '../../lib/service/notify/notification-job.js';
import { DeliveryError } from '../../lib/service/ports.js';
import { Repository } from '../../lib/service/repository.js';
import { loadStack } from '../../lib/service/stacks/load-stacks.js';
import { hourlySweep } from '../../lib/service/sweep/hourly-sweep.js';
import { parseSettings } from '../../lib/settings/settings.js';
import { Cloud, RESOURCE_KINDS } from './cloud.js';
import { Dice } from './dice.js';
import { EVENTS } from './events.js';
import { isSnoozed, provedStuck } from './evidence.js';
import { Listener } from './listener.js';
import { MemoryStore } from './memory-store.js';
import { RUNS } from './pipeline.js';

const TUESDAY = Date.parse('2027-01-05T00:00:00Z');
const STACKS = ['prod/app', 'dev/app', 'legacy', 'prod/app/db', 'sandbox'];
const IGNORED = 'backup_retention_period';
const SETTINGS = [{}, { ignore: [{ attribute: IGNORED, reason: 'known' }] }].map((one) => parseSettings(one, 'test'));
const RUN_WEIGHTS = { release: 9, nightly: 3, pullRequest: 2, appliedBeforeMerging: 1, retried: 1 };
const EVENT_WEIGHTS = Object.fromEntries(Object.entries(EVENTS).map(([name, [weight]]) => [name, weight]));
const knowledge = builtInKnowledge();
const keyedHash = keyedHashWith('test-key');

/** The first seeds have short stories, so that `npm test` can afford many. */
export const SHORT_WORLDS = 200;

class Crash extends Error {}

/** Stacks, their cloud and their pipelines, around the real service. `faults` are its broken promises. */
export class World {
  time = TUESDAY;
  runs = 0;
  story = [];
  faults = [];
  jobs = [];
  cloud = new Cloud();
  listener = new Listener(this);

  constructor(seed) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.steps = 3 + (seed % (seed < SHORT_WORLDS ? 3 : 10));
    this.store = new MemoryStore();
    const settings = SETTINGS[Number(dice.chance(25))];
    this.context = { repository: new Repository(this.store), settings, knowledge, now: () => this.time };
    this.channels = new Map([['chat', this.listener]]);
    this.outbox = { enqueue: async (job) => void this.jobs.push(job) };

    // Few kinds of resource in few stacks, so that a short story brings several troubles to one resource.
    const kinds = dice.shuffled(RESOURCE_KINDS).slice(0, 1 + dice.below(2));
    const stacks = STACKS.slice(0, Number(dice.weighted({ 1: 8, 2: 10, 3: 1, 5: 1 }))).map((name, at) => ({
      name,
      account: dice.pick(['111122223333', '444455556666']),
      region: `eu-west-${at + 1}`,
      mainBranch: dice.chance(3) ? 'develop' : 'main',
      runs: [],
      snoozes: [],
    }));
    for (const stack of stacks) this.cloud.populate(stack, kinds);
    this.stacks = new Map(stacks.map((stack) => [stack.name, stack]));
  }

  async play() {
    for (let step = 0; step < this.steps && this.faults.length === 0; step++) await this.step();
    if (this.faults.length === 0) await this.end();
    return this;
  }

  /** Something happens to a stack. It runs once or twice, or all stacks do, and the files arrive in any order, some of them twice. */
  async step() {
    const { dice } = this;
    const stack = dice.pick(this.living());
    const event = dice.weighted(EVENT_WEIGHTS);
    this.note(`${stack.name}: ${event}`);
    await EVENTS[event][1](this, stack);
    if (stack.isRetired) return;

    const turns = dice.chance(20) || event === 'stickEverywhere' ? dice.shuffled(this.living()) : [stack];
    const uploads = [...turns, ...(dice.chance(50) ? turns : [])].flatMap((one) => {
      const kind = one.mainBranch === 'main' ? dice.weighted(RUN_WEIGHTS) : 'nightly';
      this.note(`${one.name}: ${kind}`);
      return RUNS[kind](this, one).map((upload) => this.uploaded(upload));
    });
    const arrivals = dice.chance(25) ? dice.shuffled([...uploads, dice.pick(uploads)]) : uploads;
    this.listener.isDown = dice.chance(10);
    if (dice.chance(5)) this.crashBeforeRecording();
    // A plan counts until its meta.json says otherwise, so a pipeline has to send that first.
    for (const upload of [...uploads.filter(({ isFirst }) => isFirst), ...arrivals]) await this.deliver(upload);
    await this.settle();
    this.checkAllIsTold();
  }

  /** Every fault is mended and every stack comes clean. Then nothing may be left standing. */
  async end() {
    this.note('all is mended');
    for (const stack of this.living()) {
      if (stack.firewall) Object.assign(stack.firewall, { inline: false, hasRule: true });
      for (const resource of stack.resources) resource.wanted = structuredClone(resource.live);
    }
    const owed = () => [...this.listener.standing.values()].filter(({ isOwed }) => isOwed);
    for (let round = 0; round < 2 && owed().length > 0; round++) {
      for (const stack of this.living())
        await this.deliver(this.uploaded(RUNS.nightly(this, { ...stack, mainBranch: 'main' })[0]));
      await this.settle();
    }
    for (const { part } of owed()) this.fault('its end was never told', part);
  }

  checkAllIsTold() {
    for (const stack of this.living()) {
      for (const diff of provedStuck(stack).filter((one) => !this.isIgnored(one) && !isSnoozed(stack, one))) {
        const told = this.listener.standing.get(diff.part);
        if (told) told.isOwed = true;
        else this.fault('it is stuck and untold', diff.part);
      }
      if (stack.mainBranch !== 'main' && stack.runs.length >= 3 && !this.listener.troubled.has(stack.name))
        this.fault('a stack that is not watched was named to nobody', stack.name);
    }
  }

  uploaded(upload) {
    return { ...upload, time: this.tick() };
  }

  async deliver({ path, body, metadata, time, onDelivery }) {
    this.note(`  arrives: ${path}`);
    async function* bytes() {
      yield Buffer.from(body);
    }
    const upload = { path, version: String(time), uploaded: time, open: async () => ({ bytes: bytes(), metadata }) };
    const options = { keyedHash, knowledge, keyPattern: '{stack}/{file}', topStack: 'default', channels: ['chat'] };
    await receive(this.context, upload, { ...options, outbox: this.outbox });
    onDelivery?.();
    await this.runJobs();
  }

  /** A job that fails is lost, as if its retries had run out: the sweep has to make up for it. */
  async runJobs() {
    while (this.jobs.length > 0) {
      await runNotificationJob(this.context, this.jobs.shift(), this.channels, this.outbox).catch((error) => {
        if (!(error instanceof DeliveryError || error instanceof Crash)) throw error;
      });
    }
  }

  /** The channel is back, and sweeps come until one finds nothing to do. */
  async settle() {
    this.listener.isDown = false;
    this.store.beforePut = () => {};
    const onUnreadable = (_, error) => this.fault('a stack could not be read', error.stack);
    for (let sweeps = 0; ; sweeps++) {
      await hourlySweep(this.context, { channels: this.channels, outbox: this.outbox, onUnreadable });
      const isQuiet = this.jobs.every(({ gathered }) => gathered);
      await this.runJobs();
      if (isQuiet) break;
      if (sweeps === 4) return this.fault('the sweep never comes to rest', '');
    }
    this.listener.mayRepeat = false;
  }

  crashBeforeRecording() {
    const { dice } = this;
    this.store.beforePut = ({ sort }) => {
      if (!sort.startsWith('told#') || dice.chance(40)) return;
      this.store.beforePut = () => {};
      this.listener.noteCrash();
      this.note('  crash');
      throw new Crash();
    };
  }

  async findingsOf({ name }) {
    return (await loadStack(this.context, name))?.findings ?? [];
  }

  living() {
    return [...this.stacks.values()].filter(({ isRetired }) => !isRetired);
  }

  isIgnored({ attribute }) {
    return this.context.settings.ignore.length > 0 && attribute === IGNORED;
  }

  tick() {
    this.time += 60_000;
    return this.time;
  }

  note(line) {
    this.story.push(line);
  }

  fault(promise, subject) {
    this.faults.push(promise);
    this.note(`FAULT: ${promise}: ${subject}`);
  }
}
