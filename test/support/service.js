import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll } from 'vitest';
import { openEmbeddedStore } from '../../lib/adapters/dynamodb/embedded-store.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { keyedHashWith } from '../../lib/service/context.js';
import { analyze } from '../../lib/service/ingest/analyze.js';
import { ingest } from '../../lib/service/ingest/ingest.js';
import { Repository } from '../../lib/service/repository.js';
import { loadStack } from '../../lib/service/stacks/load-stacks.js';
import { parseSettings } from '../../lib/settings/settings.js';
import { sourceOf } from './fixtures.js';
import { applied, plan } from './plans.js';
import { isLong } from './seeds.js';
import { wordedFinding } from './worded.js';

export const MONDAY = Date.parse('2027-01-04T00:00:00Z');
export const MINUTE = 60_000;

/** Keeps one test's documents from another's in a shared table. */
function apart(store) {
  const prefix = randomUUID();
  const own = ({ partition, sort }) => ({ partition: prefix + partition, sort });
  return {
    get: (key) => store.get(own(key)),
    fetch: (keys) => store.fetch(keys.map(own)),
    getMany: (keys) => store.getMany(keys.map(own)),
    list: (partition, most) => store.list(prefix + partition, most),
    put: (key, ...rest) => store.put(own(key), ...rest),
    delete: (key) => store.delete(own(key)),
  };
}

/** Gives a file's tests a way to start an empty service on the real store, with a clock that they set. */
export function useService() {
  let embedded;
  beforeAll(async () => {
    embedded = await openEmbeddedStore();
  });
  afterAll(() => embedded.close());
  return (settings = {}) => new Service(embedded, settings);
}

class Service {
  time = MONDAY;
  runs = 0;

  constructor({ store, client }, settings) {
    this.client = client;
    this.context = {
      repository: new Repository(apart(store)),
      settings: parseSettings(settings, 'test'),
      knowledge: builtInKnowledge(),
      now: () => this.time,
    };
  }

  /** Puts a step before each request to the table. Returns what takes it away again. */
  intercept(middleware) {
    const { config, middlewareStack } = this.client;
    config.cacheMiddleware = false;
    middlewareStack.add(middleware, { step: 'initialize' });
    return () => void middlewareStack.remove(middleware);
  }

  /** What an upload becomes, ready to be delivered any number of times. */
  upload(path, content, { metadata, time } = {}) {
    if (time === undefined) this.time += MINUTE;
    const upload = {
      path,
      version: randomUUID(),
      uploaded: time ?? this.time,
      open: async () => ({ ...sourceOf(content), metadata }),
    };
    return analyze(upload, {
      keyedHash: keyedHashWith('test-key'),
      keyPattern: this.context.settings.keyPattern,
      knowledge: this.context.knowledge,
      topStack: 'default',
    });
  }

  deliver(stackFiles) {
    return ingest(this.context, stackFiles);
  }

  async drop(path, content, options) {
    return this.deliver(await this.upload(path, content, options));
  }

  /** That one by one gives the same findings is a property of its own, so only `test:long` delivers them so here. */
  async deliverAll(stackFiles) {
    for (const delivery of isLong ? stackFiles.map((file) => [file]) : [stackFiles]) await this.deliver(delivery);
  }

  /** The next run of a stack: these changes, and their apply if `apply` is set. */
  async run(changes, options) {
    await this.deliverAll(await this.filesOfRun(changes, options));
  }

  async repeat(times, changesIn, options) {
    const files = [];
    const given = (value, at) => (typeof value === 'function' ? value(at) : value);
    for (let at = 0; at < times; at++) files.push(...(await this.filesOfRun(given(changesIn, at), given(options, at))));
    await this.deliverAll(files);
  }

  async filesOfRun(changes, { stack = 'app', apply = false, more, ...metadata } = {}) {
    const name = `${stack}/${++this.runs}`;
    const files = await this.upload(`${name}.plan.json`, plan(changes, more), { metadata });
    if (!apply) return files;
    return [...files, ...(await this.upload(`${name}.apply.txt`, applied(...changes.map(({ address }) => address))))];
  }

  stack(name = 'app') {
    return loadStack(this.context, name);
  }

  async findings(name) {
    return ((await this.stack(name))?.findings ?? []).map(wordedFinding);
  }

  async states(name) {
    return (await this.findings(name)).map(({ status, kind, address }) => `${status} ${kind} ${address}`).sort();
  }
}
