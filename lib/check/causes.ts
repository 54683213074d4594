import type { Diagnosis } from '../analysis/diagnosis.js';
import { comebackOf } from '../analysis/returning.js';
import { isByHand } from '../diagnose/by-hand.js';
import { rankOf, type Severity } from '../diagnose/model.js';
import { worst } from '../history/news/finding-groups.js';
import type { Attribution } from '../plan/attribution.js';
import type { Mode } from '../plan/model.js';
import { groupBy } from '../util/group-by.js';
import type { PlanFailure } from './failure.js';
import type { PlanOutline } from './outline.js';
import type { Stack } from './stack.js';
import type { SortedChanges, StackCause } from './stack-causes.js';

/** All that is kept of a stack's plan. It holds no secret, and for a clean stack next to nothing. */
export interface CheckedStack extends SortedChanges {
  readonly stack: Stack;
  readonly status: 'clean' | 'changes' | 'error';
  readonly failure?: PlanFailure;
  readonly mode: Mode;
  /** But for those that an ignore rule covers. */
  readonly changes: readonly Diagnosis[];
  readonly ignored: number;
  readonly outline?: PlanOutline;
  /** What `--who` found, by address. */
  readonly who?: ReadonlyMap<string, Attribution>;
}

export const failedStack = (stack: Stack, failure: PlanFailure): CheckedStack => ({
  stack,
  status: 'error',
  failure,
  mode: 'errored',
  changes: [],
  causes: [],
  waiting: [],
  ignored: 0,
});

export type Reach = StackCause & Pick<CheckedStack, 'stack' | 'who'>;

/** One place in the code, with all the stacks that it reaches. */
export interface RepositoryCause {
  /** The worst first. The entry is told in its words. */
  readonly reaches: readonly [Reach, ...Reach[]];
  readonly stacks: readonly string[];
  readonly severity: Severity;
  /** It is known or likely to come back after an apply. */
  readonly returning: boolean;
  readonly isByHand: boolean;
  /** Followers included. */
  readonly changeCount: number;
}

/** The causes in the code, worst first, and then the changes made by hand. */
export function causesAcross(checked: readonly CheckedStack[], afterApply: boolean): RepositoryCause[] {
  const keyOf = (reach: Reach): string => {
    const { verdict, source, stack, addresses } = reach;
    // Two changes made by hand are two events, though one module declares both resources.
    const place = source && !isByHand(verdict) ? [source.file, source.line] : [stack.name, addresses[0]];
    return JSON.stringify([verdict.cause, ...place]);
  };
  const all = checked.flatMap(({ stack, causes, who }) => causes.map((cause): Reach => ({ ...cause, stack, who })));
  const merged = [...groupBy(all, keyOf).values()].map((same): RepositoryCause => {
    const reaches = same.toSorted(worstFirst) as [Reach, ...Reach[]];
    const changes = new Set(reaches.flatMap((reach) => [...reach.changes, ...reach.followers]));
    return {
      reaches,
      stacks: [...new Set(same.map(({ stack }) => stack.name))],
      severity: worst(reaches.map(({ severity }) => severity)),
      returning: afterApply || reaches.some(comesBack),
      isByHand: isByHand(reaches[0].verdict),
      changeCount: [...changes].filter(({ action }) => action !== 'read').length,
    };
  });
  return merged.sort(
    (one, other) =>
      Number(one.isByHand) - Number(other.isByHand) ||
      worstFirst(one, other) ||
      other.stacks.length - one.stacks.length ||
      other.changeCount - one.changeCount,
  );
}

const comesBack = ({ diagnosis, attributes, source }: Reach): boolean =>
  comebackOf({ ...diagnosis, places: source && [source] }, attributes) !== undefined;

const worstFirst = (one: { severity: Severity }, other: { severity: Severity }): number =>
  rankOf(other.severity) - rankOf(one.severity);
