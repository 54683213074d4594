import type { Knowledge } from '../../knowledge/knowledge.js';
import type { KnownType } from '../../knowledge/lookup.js';
import { type Address, parseAddress } from '../../plan/address.js';
import { canonical } from '../../plan/diff/canonical.js';
import { type Difference, differencesOf } from '../../plan/diff/differences.js';
import type { ResourceChange } from '../../plan/model.js';
import { contains } from '../../plan/value.js';
import { type Drivers, driversOf } from '../drivers.js';

/** A change, taken apart. */
export interface Node extends KnownType {
  readonly change: ResourceChange;
  readonly address: Address;
  readonly differences: readonly Difference[];
  readonly drivers: Drivers;
  /** It would change even if nothing else in the plan did. */
  readonly selfDriven: boolean;
}

export function nodeOf(change: ResourceChange, knowledge: Knowledge, drift?: ResourceChange): Node {
  const edits = change.action === 'update' || change.action === 'replace';
  const differences = edits ? differencesOf(change.before, change.after, elementsMovedIn(drift)) : [];
  const drivers = driversOf(change, differences);
  const { driving } = drivers;
  const selfDriven =
    change.action !== 'read' && (driving.length === 0 || driving.some((difference) => !turnsUnknown(difference)));
  return {
    knowledge,
    type: change.type,
    change,
    address: parseAddress(change.address),
    differences,
    drivers,
    selfDriven,
  };
}

/** A rule that was added by hand and one that the code adds are two changes, and not an edit of one into the other. */
function elementsMovedIn(drift: ResourceChange | undefined): Set<string> | undefined {
  const found = drift?.action === 'update' ? differencesOf(drift.before, drift.after) : [];
  const moved = found.flatMap(({ shape, before, after }) =>
    shape === 'added' || shape === 'removed' ? canonical(before ?? after) : [],
  );
  return moved.length > 0 ? new Set(moved) : undefined;
}

export const turnsUnknown = ({ after, shape }: Difference): boolean => shape !== 'order' && contains(after, 'unknown');

/** Only its `replace_triggered_by` replaces it. */
export const isTriggered = ({ change, drivers }: Node): boolean =>
  change.reason === 'replace_by_triggers' && drivers.driving.length === 0;
