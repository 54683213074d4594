import type { Diagnosis } from '../../analysis/diagnosis.js';
import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import { opposes } from '../../identity/ownership.js';
import type { Finding } from '../findings/finding.js';
import type { StackState } from '../findings/stack-state.js';
import type { Rival } from './view-model.js';

/** Bounds the requests for a stack with thousands of findings. Rivals within a stack cost none. */
const MOST_OWNERSHIP_KEYS = 40;

/** A resource whose applies something undoes. It has no finding while its diff has come back too seldom. */
export interface Claimant extends Rival, Pick<Diagnosis, 'type' | 'action' | 'claims'> {
  readonly finding?: Finding;
  /** The last plan of its stack changes it. */
  readonly hasDiff: boolean;
}

/** Two resources that undo each other. Both of them are given the same pair, and so the same group and fix. */
export interface Rivalry {
  /** The side that holds the object, such as a security group. */
  readonly holder: Claimant;
  /** The side that writes into it, such as one rule. */
  readonly challenger: Claimant;
}

/** Only a diff that an apply does not end can have a rival. */
const isContested = ({ stuck }: Finding): boolean =>
  stuck.some(
    ({ kind, advice }) => (kind === 'perpetual' || kind === 'flapping') && CAUSE_TRAITS[advice.cause].mayHaveRival,
  );

export const isActive = ({ finding }: Claimant): boolean => finding?.status !== 'resolved';

/** Resolved findings are among them, so that a group stays one group until all of it is over. */
export const claimantsIn = (stack: string, { tracks, plans }: StackState): Claimant[] =>
  tracks.flatMap(({ address, finding, comeback, streaks }): Claimant[] => {
    const hasDiff = streaks.some(({ lastPlan }) => lastPlan === plans);
    if (finding && isContested(finding)) {
      const { type, action, claims } = finding;
      return [{ stack, address, type, action, claims, finding, hasDiff }];
    }
    // An open finding with another cause has its explanation already.
    const isExplained = finding?.status === 'open' && finding.stuck.some(({ kind }) => kind !== 'drifted');
    return comeback && !isExplained ? [{ stack, address, ...comeback, hasDiff }] : [];
  });

/** The keys under which to look for these claimants' rivals in other stacks: those of open findings first. */
export function lookupKeysOf(claimants: readonly Claimant[]): string[] {
  const urgency = ({ finding }: Claimant): number => (!finding ? 1 : finding.status === 'open' ? 2 : 0);
  const claims = claimants.toSorted((one, other) => urgency(other) - urgency(one)).flatMap((one) => one.claims);
  return [...new Set(claims.map(({ key }) => key))].slice(0, MOST_OWNERSHIP_KEYS);
}

/** The keys under which a stack must be listed, so that its rivals in other stacks can find it. */
export const ownershipKeysIn = (state: StackState): string[] => lookupKeysOf(claimantsIn('', state).filter(isActive));

const nameOf = ({ stack, address }: Rival): string => `${stack}\n${address}`;
const byName = (one: Claimant, other: Claimant): number => (nameOf(one) < nameOf(other) ? -1 : 1);

const endOf = ({ finding }: Claimant): number =>
  finding?.status === 'resolved' ? finding.lastSeen.at : Number.MAX_SAFE_INTEGER;
const startOf = ({ finding }: Claimant): number => finding?.stuck[0]?.since.run.at ?? Number.MAX_SAFE_INTEGER;
const overlap = (one: Claimant, other: Claimant): boolean =>
  endOf(one) >= startOf(other) && endOf(other) >= startOf(one);

/** An active claimant is a better match than a resolved one, and a finding a better one than a mere suspect. */
const bestMatchFirst = (one: Claimant, other: Claimant): number =>
  endOf(other) - endOf(one) || Number(!one.finding) - Number(!other.finding) || byName(one, other);

/** A rule that is created again and again belongs to the group that removes it. Else, more claims mean the holder. */
const holderFirst = (one: Claimant, other: Claimant): number =>
  Number(one.action === 'create') - Number(other.action === 'create') ||
  other.claims.length - one.claims.length ||
  byName(one, other);

/** Those of a claimant's claims that the other's undo. */
export const claimsAgainst = ({ type, claims }: Claimant, other: Claimant): Claimant['claims'] =>
  claims.filter((claim) =>
    other.claims.some((theirs) => opposes({ type, claim }, { type: other.type, claim: theirs })),
  );

/** Pairs each claimant that has a finding with its rival. The result is by finding ID. */
export function pairRivals(claimants: readonly Claimant[]): Map<string, Rivalry> {
  const ranked = claimants.toSorted(bestMatchFirst);
  // Of many that make the very same claim, as the rules of one group do, the best match stands for all.
  const byKey = new Map<string, Map<string, Claimant>>();
  for (const claimant of ranked) {
    for (const claim of claimant.claims) {
      const alike = byKey.get(claim.key) ?? new Map<string, Claimant>();
      const name = claimant.type + JSON.stringify(claim);
      if (!alike.has(name)) byKey.set(claim.key, alike.set(name, claimant));
    }
  }
  const opposing = (claimant: Claimant): Claimant[] =>
    claimant.claims
      .flatMap(({ key }) => [...(byKey.get(key)?.values() ?? [])])
      .filter((other) => claimsAgainst(claimant, other).length > 0);

  const named = namedRivals(ranked);
  const rivalries = new Map<string, Rivalry>();
  for (const claimant of ranked) {
    const [rival] = [...(named.get(claimant) ?? []), ...opposing(claimant)]
      .filter((other) => other !== claimant && overlap(claimant, other))
      .sort(bestMatchFirst);
    if (!rival || !claimant.finding) continue;
    const [holder, challenger] = holderFirst(claimant, rival) < 0 ? [claimant, rival] : [rival, claimant];
    rivalries.set(claimant.finding.id, { holder, challenger });
  }
  return rivalries;
}

/** The rivals that the diagnosis of a single plan has named, in both directions. */
function namedRivals(claimants: readonly Claimant[]): Map<Claimant, Claimant[]> {
  const byAddress = new Map(claimants.map((claimant) => [nameOf(claimant), claimant]));
  const named = new Map(claimants.map((claimant): [Claimant, Claimant[]] => [claimant, []]));
  for (const claimant of claimants) {
    for (const { advice } of claimant.finding?.stuck ?? []) {
      const rival = byAddress.get(nameOf({ stack: claimant.stack, address: advice.rivalAddress ?? '' }));
      if (!rival) continue;
      named.get(claimant)?.push(rival);
      named.get(rival)?.push(claimant);
    }
  }
  return named;
}
