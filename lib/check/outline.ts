import type { Diagnosis } from '../analysis/diagnosis.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import { parseAddress } from '../plan/address.js';
import { canonical } from '../plan/diff/canonical.js';
import { differencesOf } from '../plan/diff/differences.js';
import type { Action, Plan, ResourceChange } from '../plan/model.js';
import { overlaps, type Path } from '../plan/path.js';
import { is, unmarked } from '../plan/value.js';

interface ChangeOutline {
  readonly address: string;
  readonly action: Action;
  /** A `value` is a keyed hash of the planned one. An unknown value has none. */
  readonly parts: readonly { readonly path: Path; readonly value?: string }[];
  /** Its values differ from plan to plan by themselves, as with `plantimestamp()`. */
  readonly isVolatile: boolean;
}

/** Enough of a plan to tell whether another one does the same. */
export interface PlanOutline {
  readonly changes: ReadonlyMap<string, ChangeOutline>;
  /** The addresses of the outputs that change. Other stacks may read them. */
  readonly outputs: readonly string[];
}

const keyOf = ({ address, deposed = '' }: Pick<ResourceChange, 'address' | 'deposed'>): string => address + deposed;

export function outlineOf(plan: Plan, diagnoses: readonly Diagnosis[], hash: KeyedHash): PlanOutline {
  const volatile = new Set(diagnoses.filter(({ causes }) => causes.includes('volatile-input')).map(keyOf));
  const changes = plan.changes.map((change): [string, ChangeOutline] => {
    const { address, action } = change;
    const parts = differencesOf(change.before, change.after).map(({ path, after }) => ({
      path,
      value: is(unmarked(after), 'unknown') ? undefined : hash(canonical(after)),
    }));
    return [keyOf(change), { address, action, parts, isVolatile: volatile.has(keyOf(change)) }];
  });
  return {
    changes: new Map(changes.filter(([, { action }]) => action !== 'read')),
    outputs: plan.outputs.map(({ address }) => address),
  };
}

/** What some patches say that they do in one stack. */
export interface PatchPromise {
  /** The changes that they are for, and their followers. */
  readonly addresses: ReadonlySet<string>;
  /** The code that they add. */
  readonly code: string;
}

/** What a plan of patched code does that the plan before did not, and that no patch announced. */
export interface Surprise {
  readonly address: string;
  readonly action: Action;
}

export function surprisesIn(before: PlanOutline, after: PlanOutline, announced: PatchPromise): Surprise[] {
  const changes = [...after.changes].filter(([key, change]) => !isExpected(change, before.changes.get(key), announced));
  const outputs = after.outputs.filter((address) => !before.outputs.includes(address));
  return [
    ...changes.map(([, { address, action }]) => ({ address, action })),
    ...outputs.map((address): Surprise => ({ address, action: 'update' })),
  ];
}

function isExpected(now: ChangeOutline, earlier: ChangeOutline | undefined, announced: PatchPromise): boolean {
  const { type, name } = parseAddress(now.address);
  if (now.action === 'forget' && announced.code.includes(`${type}.${name}`)) return true;
  if (!earlier) return now.action === 'create' && announced.code.includes(`resource "${type}" "${name}"`);
  const isMilder = earlier.action === 'replace' && now.action === 'update';
  if (now.action !== earlier.action && !isMilder) return false;

  // A patched value may change a last time, to one that is pinned. Any other must be planned just as it was.
  const mayDiffer = earlier.isVolatile || announced.addresses.has(now.address);
  const planned = new Set(earlier.parts.map((part) => JSON.stringify(part)));
  return now.parts.every(
    (part) =>
      planned.has(JSON.stringify(part)) || (mayDiffer && earlier.parts.some(({ path }) => overlaps(path, part.path))),
  );
}
