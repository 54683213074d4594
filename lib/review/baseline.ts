import type { Diagnosis } from '../analysis/diagnosis.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Cause } from '../diagnose/model.js';
import type { Finding } from '../history/findings/finding.js';
import { countsAsEvidence, type Run } from '../history/runs/run.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import { type ChangeSignature, MOST_SIGNED_CHANGES, signaturesOf } from '../identity/signature.js';
import type { Plan } from '../plan/model.js';
import { groupBy } from '../util/group-by.js';
import type { Baseline } from './model.js';

const ALL_ARE_YOURS = 'so every change counts as yours.';
const UNSIGNED = `holds no values or more than ${MOST_SIGNED_CHANGES} changes`;

export const noBaseline = (reason: string): Baseline => ({
  format: 'json',
  signatures: [],
  diffs: [],
  notes: [`${reason}, ${ALL_ARE_YOURS}`],
});

/** Whether one plan gives reason to expect a diff with this cause again after its apply. */
export const comesBack = (cause: Cause): boolean =>
  !CAUSE_TRAITS[cause].endsWithItsApply && !CAUSE_TRAITS[cause].isFollower && cause !== 'sensitivity-only';

export function baselineOfPlan(plan: Plan, changes: readonly Diagnosis[], keyedHash: KeyedHash): Baseline {
  if (plan.mode === 'destroy') return noBaseline('The baseline destroys the stack');
  const signatures = signaturesOf(plan, keyedHash);
  if (!signatures) return noBaseline(`The baseline ${UNSIGNED}`);
  const causeAt = new Map(changes.map(({ address, cause }) => [address, cause]));
  const diffs = changes
    .filter(({ action }) => action !== 'read')
    .map(({ address, cause, root, attributes }) => ({
      address,
      cause,
      paths: attributes.filter(({ drives }) => drives).map(({ path }) => path),
      churning: attributes.filter((attribute) => attribute.cause === 'local-path').map(({ path }) => path),
      endsWhenAbsent: comesBack(causeAt.get(root ?? address) ?? cause),
    }));
  const notes =
    plan.mode === 'complete' ? [] : ['The baseline is not a complete plan: what it leaves out counts as yours.'];
  return { format: plan.format, signatures, diffs, notes };
}

/** `runs` are those of the stack's window, oldest first. */
export function baselineOfHistory(runs: readonly Run[], findings: readonly Finding[]): Baseline {
  const plans = runs.filter(countsAsEvidence).map(({ plan }) => plan);
  const latest = plans.at(-1);
  if (!latest) return noBaseline('The history has no recent, complete plan of the tracked branch');
  if (!latest.signatures && latest.changes.length > 0)
    return noBaseline(
      `The latest plan of the tracked branch was stored without what a review compares, as is one that ${UNSIGNED}`,
    );

  const open = findings.filter(({ status }) => status === 'open');
  const flapping = new Set(open.filter(({ stuck }) => stuck[0]?.kind === 'flapping').map(({ address }) => address));
  const earlier = plans.flatMap(({ signatures = [] }) => signatures.filter(({ address }) => flapping.has(address)));
  return {
    format: latest.format,
    signatures: [...(latest.signatures ?? []), ...recurringIn(earlier)],
    concealsSecrets: true,
    diffs: open.flatMap(knownDiffOf),
    notes: [],
  };
}

const FLAPS = 3;

/**
 * A diff that flaps may be missing from the latest plan. Only what has shown again and again is taken from earlier
 * plans: a release of that time must not excuse the pull request that rolls it back.
 */
function recurringIn(signatures: readonly ChangeSignature[]): ChangeSignature[] {
  const alike = groupBy(signatures, ({ address, action, whole }) => JSON.stringify([address, action, whole]));
  return [...alike.values()]
    .filter(({ length }) => length >= FLAPS)
    .map((sightings) => {
      const byHash = groupBy(sightings, ({ hashes }) => [...new Set(hashes)]);
      const hashes = [...byHash].filter(([, { length }]) => length >= FLAPS).map(([hash]) => hash);
      return { ...(sightings[0] as ChangeSignature), hashes };
    });
}

function knownDiffOf({ id, address, stuck, awaitingVerdict }: Finding): Baseline['diffs'] {
  const [main] = stuck;
  if (!main) return [];
  const pathsOf = (some: typeof stuck): string[] => some.flatMap(({ attribute }) => attribute?.path ?? []);
  // A flapping diff is absent every other time, and one that only waited for its apply may just have had it.
  const mayBeAway =
    main.kind === 'flapping' || (awaitingVerdict && main.kind !== 'perpetual' && main.kind !== 'churning');
  return [
    {
      id,
      address,
      kind: main.kind,
      cause: main.advice.cause,
      since: main.since.run.at,
      paths: pathsOf(stuck),
      churning: pathsOf(stuck.filter(({ kind }) => kind === 'churning')),
      endsWhenAbsent: !mayBeAway,
    },
  ];
}
