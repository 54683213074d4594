// A fingerprint asks whether a trouble is the same from run to run, and overlooks much to do so. A signature asks
// whether two plans hold the very same diff, so that a review can fold it away: it overlooks nothing that a plan shows.

import { parseAddress } from '../plan/address.js';
import { canonical } from '../plan/diff/canonical.js';
import { type Difference, differencesInside, differencesOf } from '../plan/diff/differences.js';
import type { Action, Plan, ResourceChange } from '../plan/model.js';
import { namesOf } from '../plan/path.js';
import { REPLACE_AND_FORGET } from '../plan/tally.js';
import { contains, is, unmarked, type Value } from '../plan/value.js';
import { churnPatternOf } from './churn-pattern.js';
import type { KeyedHash } from './keyed-hash.js';

/** One changed attribute, as keyed hashes. */
export interface DiffSignature {
  readonly difference: Difference;
  /** A secret in it or beside it is left out of the hashes, so an edit of that secret would not show. */
  readonly isConcealed: boolean;
  /** For comparing with a plan of the same format. */
  readonly exact: string;
  /** For comparing text with JSON: it leaves out what the text does not show. */
  readonly portable: string;
  /** Where only a machine-made part of the value changes: all the rest of it. */
  readonly churn?: { readonly hash: string; readonly isPlanTime: boolean };
}

/** One thing that a plan does, to a resource, an output or an action. */
export interface PlanStep {
  readonly address: string;
  readonly deposed?: string;
  readonly action: Action | 'import' | 'move' | 'invoke';
}

/** Stored as it stands, with its paths masked: see docs/storage.md before changing it. */
export interface ChangeSignature<PathText extends string = string>
  extends PlanStep,
    Pick<ResourceChange, 'createsFirst'> {
  /** Of the action's reason, and of all that a new resource or a deferred read is given. */
  readonly whole: string;
  readonly diffs: readonly {
    readonly path: PathText;
    readonly hashes: readonly string[];
    /** One for each change inside a document or a script. */
    readonly parts?: readonly string[];
  }[];
}

/** Reasons that say what is done, or who asked for it. Others tell how Terraform got there, and text leaves some out. */
const TELLING = new Set(['replace_by_request', 'replace_by_triggers', 'replace_because_tainted', REPLACE_AND_FORGET]);

const startsFromNothing = ({ action }: ResourceChange): boolean => action === 'create' || action === 'read';

export function signedDifferencesOf(change: ResourceChange): Difference[] {
  if (change.action === 'delete' || change.action === 'forget') return [];
  return differencesOf(startsFromNothing(change) ? null : change.before, change.after);
}

/** `conceal` takes the secrets out of a difference. */
export function diffSignaturesOf(
  change: ResourceChange,
  plan: Plan,
  keyedHash: KeyedHash,
  conceal?: (difference: Difference) => Difference,
): DiffSignature[] {
  const configured = plan.configuration.get(parseAddress(change.address).block);
  return signedDifferencesOf(change).map((real) => {
    const difference = conceal?.(real) ?? real;
    const { path, labels, neighbours, shape, reordered, after } = difference;
    const place = JSON.stringify([namesOf(path), labels, shape, reordered.map(namesOf)]);
    // The position of a removed element is in the old list, which may differ from run to run.
    const position = JSON.stringify([shape === 'removed' ? path.slice(0, -1) : path, neighbours]);
    // Two unknown values look alike, so only what they refer to can tell them apart.
    const references = contains(after, 'unknown') ? JSON.stringify(configured?.arguments.get(String(path[0]))) : '';
    const pattern = churnPatternOf(difference, plan.time);
    return {
      difference: real,
      isConcealed: difference !== real,
      exact: keyedHash(`exact ${place}${position}${references}${exactlyPlanned(difference)}`),
      portable: keyedHash(`portable ${place}${portablyPlanned(difference)}`),
      churn: pattern && {
        hash: keyedHash(`churn ${place}${position}${pattern.isPlanTime}${pattern.text}`),
        isPlanTime: pattern.isPlanTime,
      },
    };
  });
}

export const hashesOf = ({ exact, portable, churn }: DiffSignature): string[] =>
  churn ? [exact, portable, churn.hash] : [exact, portable];

export function wholeOf(change: ResourceChange, diffs: readonly DiffSignature[], keyedHash: KeyedHash): string {
  const { reason = '' } = change;
  // An argument that is taken out of a new resource leaves no difference of its own.
  const given = startsFromNothing(change) ? diffs.filter(isSetByUser).map(({ portable }) => portable) : [];
  return keyedHash(`whole ${TELLING.has(reason) ? reason : ''} ${given.sort().join()}`);
}

const isSetByUser = ({ difference: { after } }: DiffSignature): boolean =>
  !is(unmarked(after), 'unknown') && canonical(after) !== '';

/** Beyond this, signatures would outweigh the rest of a stored run, and no comment could list the changes. */
export const MOST_SIGNED_CHANGES = 2000;

/** Imports, moves and invocations. An import whose ID the plan does not tell has an empty `whole`. */
export function stepSignaturesOf(
  { imports, moves, invocations }: Plan,
  keyedHash: KeyedHash,
): ChangeSignature<never>[] {
  const signed = (address: string, action: PlanStep['action'], what: string | undefined): ChangeSignature<never> => ({
    address,
    action,
    whole: what === undefined ? '' : keyedHash(`${action} ${what}`),
    diffs: [],
  });
  return [
    ...imports.map(({ address, id }) => signed(address, 'import', id)),
    ...moves.map(([from, to]) => signed(to, 'move', from)),
    ...invocations.map((address) => signed(address, 'invoke', '')),
  ];
}

const exactlyPlanned = ({ shape, before, after }: Difference): string => spelled(shape === 'removed' ? before : after);

/** As `exact`, but without the numbers that the text reader gives to what is hidden, which differ from plan to plan. */
function spelled(value: Value): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  switch (value.kind) {
    case 'number':
      return value.digits;
    case 'unknown':
      return '?';
    case 'withheld':
      return `#${value.count}`;
    case 'sensitive':
    case 'decoded':
      return `${value.kind}(${spelled(value.value)})`;
    case 'list':
      return `[${value.items.map(spelled).join()}]`;
    case 'mapping':
      return `{${[...value.entries].map(([key, entry]) => `${JSON.stringify(key)}:${spelled(entry)}`).sort()}}`;
  }
}

function portablyPlanned(difference: Difference): string {
  const { shape, before, after } = difference;
  // Text shows a secret in the same way whether or not its new value is known.
  if (is(after, 'sensitive') || (is(before, 'sensitive') && is(after, 'unknown'))) return 'sensitive';
  if (shape === 'order' && is(after, 'list')) return JSON.stringify(after.items.map(canonical));
  const inside = differencesInside(difference)?.map(
    (inner) => JSON.stringify([namesOf(inner.path), inner.labels, inner.shape]) + portablyPlanned(inner),
  );
  return inside ? inside.sort().join() : canonical(shape === 'removed' ? before : after);
}
