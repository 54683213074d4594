import type { Finding } from '../findings/finding.js';
import { kindOfFinding } from '../findings/resource-history.js';
import { NO_VALUES } from '../findings/streak.js';
import { countsAsEvidence, historyKeyOf, type Run, type RunLabel, type StoredChange } from '../runs/run.js';

/** `planned`, `applied` and `failed` are for the finding's own diff; `other` is any other change to its resource. */
export type Cell = 'clean' | 'other' | 'planned' | 'applied' | 'failed';

/** Findings by runs: which plan showed the diff, and what its apply did. */
export interface Grid {
  readonly runs: readonly (RunLabel & { readonly applied: boolean })[];
  /** By the finding's address. */
  readonly rows: ReadonlyMap<string, readonly Cell[]>;
}

type GridFinding = Pick<Finding, 'address' | 'stuck' | 'keys' | 'lastSeen' | 'timeline'>;

interface IndexedRun {
  readonly run: Run;
  readonly byAddress: ReadonlyMap<string, StoredChange>;
  readonly byObject: ReadonlyMap<string | undefined, StoredChange | undefined>;
  /** The old address of each new one. */
  readonly origins: ReadonlyMap<string, string>;
}

export function findingGrid(window: readonly Run[], findings: readonly GridFinding[]): Grid {
  const indexed = window.filter(({ tracked }) => tracked).map(index);
  const runs = window.filter(countsAsEvidence);
  const rowOf = (finding: GridFinding): Cell[] =>
    cellsOf(
      finding,
      runs,
      changesOf(finding, indexed).filter((_, at) => countsAsEvidence((indexed[at] as IndexedRun).run)),
    );
  return {
    runs: runs.map(({ label, applies }) => ({ ...label, applied: applies.length > 0 })),
    rows: new Map(findings.map((finding) => [finding.address, rowOf(finding)])),
  };
}

function index(run: Run): IndexedRun {
  const { changes, moves } = run.plan;
  const byObject = new Map<string | undefined, StoredChange | undefined>();
  // An ID that several resources share names none of them.
  for (const change of changes) byObject.set(change.objectId, byObject.has(change.objectId) ? undefined : change);
  byObject.delete(undefined);
  return {
    run,
    byAddress: new Map(changes.map((change) => [historyKeyOf(change), change])),
    byObject,
    origins: new Map(moves.map(([from, to]) => [to, from])),
  };
}

const isRun = ({ name, at }: RunLabel, { label }: Run): boolean => name === label.name && at === label.at;

/** The resource's change in each run, under the address that it had then. */
function changesOf(
  { address: latest, timeline }: GridFinding,
  runs: readonly IndexedRun[],
): (StoredChange | undefined)[] {
  const changes: (StoredChange | undefined)[] = [];
  let address = latest;
  let objectId: string | undefined;
  for (const [at, { run, byAddress, byObject, origins }] of [...runs.entries()].reverse()) {
    const change = byAddress.get(address) ?? byObject.get(objectId);
    changes[at] = change;
    objectId = change?.objectId ?? objectId;
    // A `moved` block stays in the plans until it is applied, so the move lies at the first of them.
    const movedByBlock = runs[at - 1]?.origins.has(address) ? undefined : origins.get(address);
    address = timeline.findLast((one) => one.from && isRun(one.run, run))?.from ?? movedByBlock ?? address;
  }
  return changes;
}

/** A change is the finding's diff if it plans what the finding last did, or changes a stuck attribute in its lifetime. */
function cellsOf(finding: GridFinding, runs: readonly Run[], changes: readonly (StoredChange | undefined)[]): Cell[] {
  const keys = new Set(finding.keys);
  const stuckIn = (change: StoredChange | undefined): StoredChange['traces'] =>
    change?.traces.filter(({ key }) => keys.has(key)) ?? [];
  const positionOf = (label: RunLabel): number => runs.findIndex((run) => isRun(label, run));
  const first = finding.stuck.reduce((least, { since }) => Math.min(least, positionOf(since.run)), runs.length);
  const last = positionOf(finding.lastSeen);
  const lastPlanned = new Set(stuckIn(changes[last]).flatMap(({ key, planned }) => (planned ? key + planned : [])));
  const kind = kindOfFinding(finding);

  return runs.map(({ applies }, at): Cell => {
    const change = changes[at];
    if (!change) return 'clean';
    const status = applies.at(-1)?.outcomeOf(change).status;
    if (status === 'failed' && kind === 'failing' && at <= last) return 'failed';
    const isStuck = stuckIn(change).length > 0 || (change.traces.length === 0 && keys.has(NO_VALUES));
    // Between the appearances of a flapping diff, another value of its attribute is the rival's.
    const inLifetime = at >= first && at <= last && (kind !== 'flapping' || lastPlanned.size === 0);
    const isOwn = (isStuck && inLifetime) || stuckIn(change).some(({ key, planned }) => lastPlanned.has(key + planned));
    if (!isOwn) return 'other';
    return status === 'applied' || status === 'failed' ? status : 'planned';
  });
}
