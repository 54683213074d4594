import { applied, change, failed, plan } from '../support/plans.js';

const STALE = '\nError: Saved plan is stale\n\nThe given plan file can no longer be applied.\n';
const NO_LOCK = '\nError: Error acquiring the state lock\n\nError message: ConditionalCheckFailedException\n';
const TOPIC = 'aws_sns_topic.news';

/** Each makes a run of a stack, and returns its uploads, oldest first: { path, body, metadata, onDelivery }. */
export const RUNS = {
  nightly: (world, stack) => run(world, stack, { branch: stack.mainBranch }),
  release: (world, stack) => run(world, stack, { branch: stack.mainBranch, isApplied: true }),
  appliedBeforeMerging: (world, stack) => run(world, stack, { branch: 'pull/7', isApplied: true }),

  /** A job is run again, and sends its plan and its log a second time under another name. */
  retried(world, stack) {
    const uploads = RUNS.release(world, stack);
    return [...uploads, ...uploads.map((one) => ({ ...one, path: one.path.replace(/\/(\d+)\./, '/$1-2.') }))];
  },

  /** Its code would end every diff, and is never merged. */
  pullRequest(world, stack) {
    const path = `${stack.name}/${++world.runs}`;
    const edit = change(TOPIC, { id: 't', display_name: 'a' }, { id: 't', display_name: `b${world.runs}` });
    const body = plan([edit], { timestamp: timestampOf(world) });
    const metadata = { branch: 'pull/7', commit: `decade${world.runs}` };
    const withMeta = (content) => [
      { path: `${path}.meta.json`, body: content, isFirst: true },
      { path: `${path}.plan.json`, body },
    ];
    const withLog = (log) => [
      { path: `${path}.plan.json`, body, metadata },
      { path: `${path}.apply.txt`, body: log, metadata },
    ];
    const forms = {
      unapplied: () => [{ path: `${path}.plan.json`, body, metadata }],
      stale: () => withLog(STALE),
      locked: () => withLog(NO_LOCK),
      reportedFailed: () => [{ path: `${path}.plan.json`, body, metadata: { ...metadata, applied: 'failed' } }],
      damagedMeta: () => withMeta('{"branch": "feature",}'),
      misspelledMeta: () => withMeta('{"Branch": "feature"}'),
    };
    const form = world.dice.pick(Object.keys(forms));
    world.note(`  ${form}`);
    return forms[form]();
  },
};

const timestampOf = (world) => new Date(world.tick()).toISOString().replace('.000', '');

function run(world, stack, { branch, isApplied }) {
  const { cloud } = world;
  const path = `${stack.name}/${++world.runs}`;
  const diffs = cloud.diffsOf(stack);
  const more = { timestamp: timestampOf(world), resource_drift: cloud.driftOf(stack, diffs) };
  const body = plan(cloud.changesOf(stack, diffs), more);
  const outcomes = isApplied ? cloud.apply(stack, diffs) : new Map();
  const addresses = (status) => [...outcomes].flatMap(([address, outcome]) => (outcome === status ? address : []));
  const record = { diffs, outcomes, onMain: branch === 'main', succeeded: addresses('failed').length === 0 };
  stack.runs.push(record);
  world.note(
    `  ${path}: ${diffs.map((one) => `${one.part} ${one.from}>${one.to} ${outcomes.get(one.address) ?? ''}`)}`,
  );

  const metadata = { branch, commit: `c0ffee${world.runs}` };
  const log = applied(...addresses('applied'));
  const failures = addresses('failed').map(failed).join('\n');
  const delivered = (flag) => () => Object.assign(record, { [flag]: true });
  const uploads = [{ path: `${path}.plan.json`, body, metadata, onDelivery: delivered('hasPlan') }];
  if (!isApplied) return uploads;
  const text = record.succeeded ? log : log.slice(0, log.indexOf('\nApply complete')) + failures;
  return [...uploads, { path: `${path}.apply.txt`, body: text, metadata, onDelivery: delivered('hasApply') }];
}
