import pMap from 'p-map';
import { troublesOf } from '../../history/findings/stack-health.js';
import { findingsIn } from '../../history/findings/stack-state.js';
import { runsOf } from '../../history/findings/window.js';
import { withSharedState } from '../../history/news/finding-groups.js';
import { type ViewContext, viewOf } from '../../history/news/finding-view.js';
import { matches } from '../../history/news/ignore.js';
import type { FindingView } from '../../history/news/view-model.js';
import type { FleetStack } from '../../history/summaries/digest.js';
import { findingGrid, type Grid } from '../../history/summaries/grid.js';
import type { Context } from '../context.js';
import type { StackRecord } from '../repository.js';
import { findRivals, type Rivals } from './rivals.js';

export interface LoadedStack extends FleetStack {
  readonly record: StackRecord;
}

/** @param silence whether a long pause is a trouble. It is none in a folder, which may hold a recording of long ago. */
export async function loadStack(context: Context, name: string, silence = true): Promise<LoadedStack | undefined> {
  const record = (await context.repository.history(name).read())?.value;
  return record && stackFrom(context, name, record, silence);
}

export async function stackFrom(
  context: Context,
  name: string,
  record: StackRecord,
  silence = true,
): Promise<LoadedStack> {
  const { settings } = context;
  const { pulse } = record.present;
  const { rivalries, records } = await findRivals(context, name, record);
  const own = await viewsOf(context, name, record, rivalries);
  const groups = new Set(own.map(({ group }) => group));
  // Only a rival's finding can be in a group of this stack's, and most that claim the same things are look-alikes.
  const rivals = [...records].filter(([, theirs]) => findingsIn(theirs.present).some(({ id }) => rivalries.has(id)));
  const others = await pMap(rivals, ([stack, theirs]) => viewsOf(context, stack, theirs, rivalries), {
    concurrency: 8,
  });
  const views = withSharedState([...own, ...others.flat().filter(({ group }) => groups.has(group))]);

  const unruled = { ...viewContextOf(context, name, record, rivalries), ignore: [] };
  const open = settings.ignore.length > 0 ? findingsIn(record.present).filter(({ status }) => status === 'open') : [];
  const withoutRules = open.map((finding) => viewOf(finding, unruled));
  return {
    name,
    record,
    cadence: pulse,
    lastRun: pulse?.last,
    findings: views.filter(({ stack }) => stack === name),
    elsewhere: views.filter(({ stack }) => stack !== name),
    troubles: troublesOf(record, silence ? context.now() : undefined),
    usedRules: settings.ignore.filter((rule) =>
      withoutRules.some(({ address, stuck }) => stuck.some((one) => matches(rule, name, address, one))),
    ),
  };
}

const viewContextOf = (
  { settings, knowledge, now }: Context,
  stack: string,
  { present }: StackRecord,
  rivalries: Rivals['rivalries'],
): ViewContext => ({
  stack,
  now: now(),
  environment: present.environment,
  knowledge,
  ignore: settings.ignore,
  snoozes: new Map(),
  rivalries,
});

async function viewsOf(
  context: Context,
  stack: string,
  record: StackRecord,
  rivalries: Rivals['rivalries'],
): Promise<FindingView[]> {
  const findings = findingsIn(record.present);
  if (findings.length === 0) return [];
  const snoozes = new Map(Object.entries((await context.repository.snoozes(stack).read())?.value ?? {}));
  const viewContext = { ...viewContextOf(context, stack, record, rivalries), snoozes };
  return findings.map((finding) => viewOf(finding, viewContext));
}

export async function loadFleet(context: Context, silence = true): Promise<LoadedStack[]> {
  const repository = context.repository.snapshot();
  const names = await repository.stacks();
  await repository.readAhead(names.map((name) => repository.history(name)));
  const stacks = await pMap(names, (name) => loadStack({ ...context, repository }, name, silence), { concurrency: 16 });
  return stacks.filter((stack) => stack !== undefined);
}

/** A folder of Terragrunt units has no runs or troubles of its own. */
export const isReporting = ({ cadence, troubles }: FleetStack): boolean => cadence !== undefined || troubles.length > 0;

/** Stacks with plans, none of which counts, and too few of them to be a trouble yet. */
export const untrackedStacks = (fleet: readonly LoadedStack[]): { name: string; branch: string }[] =>
  fleet.flatMap(({ name, record: { untrackedBranch: branch, untracked } }) =>
    branch && !untracked ? [{ name, branch }] : [],
  );

export async function loadGrid(
  { repository, settings }: Context,
  { name, record, findings }: LoadedStack,
): Promise<Grid> {
  const files = findings.length > 0 ? await repository.files(name, record.window) : [];
  return findingGrid(runsOf(record, files, settings.branches).runs, findings);
}
