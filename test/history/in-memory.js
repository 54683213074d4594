import { findingsIn } from '../../lib/history/findings/stack-state.js';
import { advance, EMPTY_HISTORY, runsOf } from '../../lib/history/findings/window.js';
import { findingGrid } from '../../lib/history/summaries/grid.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { markedInexact } from '../../lib/migration/format-1/streak.js';
import { keyedHashWith } from '../../lib/service/context.js';
import { analyze } from '../../lib/service/ingest/analyze.js';
import { DAY, HOUR } from '../../lib/util/time.js';
import { sourceOf } from '../support/fixtures.js';
import { applied, failed, plan, planAsText } from '../support/plans.js';
import { sized } from '../support/seeds.js';

const RULES = { repeatAfter: 3, retention: 90 * DAY, branches: ['main'], idOf: (address) => `id of ${address}` };
const OPTIONS = {
  keyedHash: keyedHashWith('test-key'),
  keyPattern: '{stack}/{file}',
  knowledge: builtInKnowledge(),
  topStack: 'default',
};

const LATER_FIELDS = [
  'parts',
  'substitutes',
  'above',
  'template',
  'made',
  'stamp',
  'otherKeys',
  'objectId',
  'elements',
  'edits',
];
function asFirstStored(file) {
  const old = JSON.parse(JSON.stringify(file, (key, value) => (LATER_FIELDS.includes(key) ? undefined : value)));
  for (const change of old.plan?.changes ?? []) change.traces = change.traces.map(markedInexact);
  return old;
}

export const FORMS = ['json', 'text'];
/** For cases that are the same in both: `test:long` repeats them as text. */
export const REPEATED_FORMS = sized(['json'], FORMS);

/** One stack's history with no store behind it, for tests of the rules alone. Its plans are JSON or text. */
export class History {
  time = Date.parse('2027-01-04T00:00:00Z');
  runs = 0;
  /** Plans are stored without the fields that came later. */
  isFirstRelease = false;
  record = EMPTY_HISTORY;
  files = new Map();

  constructor(form = 'json') {
    this.form = form;
  }

  async drop(name, content, metadata) {
    this.time += 1000;
    const open = async () => ({ ...sourceOf(content), metadata });
    const [{ file }] = await analyze(
      { path: `app/${name}`, version: String(this.time), uploaded: this.time, open },
      OPTIONS,
    );
    if (file.refusal) throw new Error(file.refusal.message);
    this.deliver(this.isFirstRelease ? asFirstStored(file) : file);
    return file;
  }

  /** Through JSON, as the store would take it. */
  deliver(file) {
    const window = this.window();
    this.files.set(file.id, JSON.parse(JSON.stringify(file)));
    this.record = JSON.parse(JSON.stringify(advance(this.record, window, [this.files.get(file.id)], RULES)));
  }

  window() {
    return this.record.window.map((id) => this.files.get(id));
  }

  /** The next run, an hour on. `changes` may be a function of its time. `apply` is true, or 'fails'. */
  async run(changes, { apply, more, ...metadata } = {}) {
    this.time += HOUR;
    const [name, timestamp] = [++this.runs, new Date(this.time).toISOString().replace('.000', '')];
    const listed = typeof changes === 'function' ? changes(timestamp) : changes;
    const content = this.form === 'json' ? plan(listed, { timestamp, ...more }) : planAsText(listed);
    await this.drop(`${name}.plan`, content, metadata);
    const addresses = listed.map(({ address }) => address);
    if (apply) await this.drop(`${name}.apply`, apply === 'fails' ? failed(addresses[0]) : applied(...addresses));
  }

  async repeat(times, changesIn, options) {
    for (let at = 0; at < times; at++)
      await this.run(
        typeof changesIn === 'function' ? (time) => changesIn(at, time) : changesIn,
        typeof options === 'function' ? options(at) : options,
      );
  }

  findings() {
    return findingsIn(this.record.present);
  }

  states() {
    return this.findings()
      .map(({ status, stuck, address }) => `${status} ${stuck[0].kind} ${address}`)
      .sort();
  }

  row(address) {
    return findingGrid(runsOf(this.record, this.window(), RULES.branches).runs, this.findings()).rows.get(address);
  }
}
