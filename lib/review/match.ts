// The half of a review that needs the baseline and the key of its hashes, and so runs where they are.

import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import { type ChangeSignature, hashesOf, type PlanStep, stepSignaturesOf, wholeOf } from '../identity/signature.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { Masked } from '../mask/masked.js';
import { masksFor } from '../mask/masker.js';
import { parseAddress } from '../plan/address.js';
import type { Plan, Reference, ResourceChange } from '../plan/model.js';
import { contains, is, scalarText } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';
import { type IsIgnored, ignoredAmong } from './ignored.js';
import { endedBy, type Found, missingFrom } from './missing.js';
import { type Baseline, type ChangeMatch, keyOfStep, type Match, type PlanMatch, type StuckDiff } from './model.js';
import { type SignedDiff, type Signer, signDiffs, signParts } from './signing.js';

export interface MatchOptions {
  readonly baseline: Baseline;
  readonly keyedHash: KeyedHash;
  readonly knowledge: Knowledge;
  readonly isIgnored: IsIgnored;
}

export function matchPlan(plan: Plan, diagnoses: readonly Diagnosis[], options: MatchOptions): PlanMatch {
  const { baseline, isIgnored } = options;
  const matcher = new Matcher(plan, diagnoses, options);
  const found = [...[...plan.changes, ...plan.outputs].map((change) => matcher.change(change)), ...matcher.steps()];
  const hasSignatures = baseline.waiting.length + baseline.returning.length > 0;
  const isMixed = plan.format !== baseline.format && plan.format !== 'stream' && hasSignatures;
  return {
    changes: found.map(({ match }) => match),
    missing: missingFrom(plan, found, baseline, isIgnored),
    ended: endedBy(plan, found, baseline),
    isCurrent: baseline.isCurrent,
    notes: [...baseline.notes, ...(isMixed ? (['mixed-formats'] as const) : [])],
  };
}

class Matcher {
  private readonly plan: Plan;
  private readonly options: MatchOptions;
  private readonly signer: Signer;
  private readonly signatures: ReadonlyMap<string, readonly ChangeSignature<Masked>[]>;
  private readonly applied: ReadonlyMap<string, ChangeSignature<Masked>>;
  private readonly stuck: ReadonlyMap<string, StuckDiff>;
  private readonly diagnoses: ReadonlyMap<string, Diagnosis>;
  private readonly movedFrom: ReadonlyMap<string, string>;
  /** The plan with references to the addresses before its moves. The tracked branch may have these moves, or not. */
  private readonly unmoved?: Plan;

  constructor(plan: Plan, diagnoses: readonly Diagnosis[], options: MatchOptions) {
    const { baseline, keyedHash, knowledge } = options;
    this.plan = plan;
    this.options = options;
    this.signer = { keyedHash, maskOf: masksFor(plan, { knowledge }), concealsSecrets: baseline.concealsSecrets };
    this.signatures = groupBy([...baseline.waiting, ...baseline.returning], keyOfStep);
    this.applied = new Map(baseline.applied.map((signature) => [keyOfStep(signature), signature]));
    this.stuck = new Map(baseline.diffs.map((diff) => [diff.address, diff]));
    this.diagnoses = new Map(diagnoses.map((diagnosis) => [keyOfStep(diagnosis), diagnosis]));
    this.movedFrom = new Map(plan.moves.map(([from, to]) => [to, from]));
    this.unmoved = plan.moves.length > 0 ? withFormerReferences(plan) : undefined;
  }

  /** Imports, moves and invocations. */
  steps(): Found[] {
    return stepSignaturesOf(this.plan, this.signer.keyedHash).map(({ address, action, whole }) => {
      const key = keyOfStep({ address, action });
      const sameAction = whole !== '' && (this.signatures.get(key)?.some((one) => one.whole === whole) ?? false);
      return { key, hashes: new Set(), unmatched: [], match: { address, action, sameAction, paths: [], parts: [] } };
    });
  }

  change(change: ResourceChange): Found {
    const { plan, signer } = this;
    const { address, deposed, action } = change;
    const former: PlanStep = this.signatures.has(keyOfStep(change))
      ? change
      : { address: this.movedFrom.get(address) ?? address, deposed, action };
    const isReadable = plan.format !== 'stream' && !change.approximate;
    const theirs = (isReadable && this.signatures.get(keyOfStep(former))) || [];
    const stuck = this.stuck.get(address) ?? this.stuck.get(former.address);

    const diffs = signDiffs(change, plan, signer);
    const unmoved = this.unmoved && theirs.length > 0 ? signDiffs(change, this.unmoved, signer) : [];
    const hashes = new Set(theirs.flatMap((one) => one.diffs.flatMap((diff) => diff.hashes)));
    const matches = diffs.map((diff, at) => this.match(diff, hashes, stuck) ?? this.match(unmoved[at], hashes, stuck));

    const whole = wholeOf(change, diffs, signer.keyedHash);
    // `-replace` is no part of the code, so the tracked branch's next plan does not have it.
    const alike = change.reason === 'replace_by_request' ? [] : theirs.filter((one) => one.action === action);
    const inOrder = alike.filter(({ createsFirst }) => createsFirst === change.createsFirst);
    const hasAction = inOrder.some((one) => one.whole === whole);

    // A rule covers attributes, and never excuses a replacement that the tracked branch does not have.
    const mayIgnore = isReadable && (hasAction || action === 'update');
    const ignored = mayIgnore ? this.ignored(change, diffs, matches) : new Set<SignedDiff>();
    const matchOf = new Map(diffs.map((diff, at) => [diff, ignored.has(diff) ? 'ignored' : matches[at]] as const));
    const unmatched = diffs.filter((diff) => !matchOf.get(diff));
    const byPath = [...groupBy(diffs, ({ path }) => path).values()];
    return {
      key: keyOfStep(former),
      change,
      hashes: new Set([...diffs, ...unmoved].flatMap(hashesOf)),
      unmatched: unmatched.map(({ path }) => path),
      match: {
        address,
        deposed,
        action,
        sameAction: hasAction || ignored.size > 0,
        otherOrder: (alike.length > 0 && inOrder.length === 0) || undefined,
        wasApplied: this.wasApplied(change, diffs, whole) || undefined,
        // Masked keys can give two diffs one path, which then has the weaker match.
        paths: byPath.flatMap((all) => {
          const found = all.map((diff) => matchOf.get(diff));
          const weakest = found.includes(undefined) ? undefined : found.includes('alike') ? 'alike' : found[0];
          return weakest ? [[(all[0] as SignedDiff).path, weakest] as const] : [];
        }),
        parts: this.knownParts(change, unmatched, theirs),
        diff: stuck && {
          address: stuck.address,
          cause: stuck.cause,
          id: stuck.id,
          kind: stuck.kind,
          since: stuck.since,
        },
      },
    };
  }

  private match(diff: SignedDiff | undefined, hashes: ReadonlySet<string>, stuck?: StuckDiff): Match | undefined {
    if (!diff) return undefined;
    const { difference, exact, portable, churn, isConcealed, path } = diff;
    const { after, shape } = difference;
    const isHidden = isConcealed || contains(after, 'unknown') || contains(after, 'withheld');
    if (this.plan.format === this.options.baseline.format) {
      if (hashes.has(exact)) return isHidden && shape !== 'marking' ? 'alike' : 'same';
    } else if (hashes.has(portable)) {
      // Text tells no secret, and no position in a list.
      const isPlain = shape === 'value' && (after === null || scalarText(after) !== undefined);
      return isPlain && !isHidden && !is(difference.before, 'sensitive') ? 'same' : 'alike';
    }
    const isFreshThere = churn?.isPlanTime || stuck?.churning.includes(path);
    return churn && isFreshThere && hashes.has(churn.hash) ? 'alike' : undefined;
  }

  private wasApplied(change: ResourceChange, diffs: readonly SignedDiff[], whole: string): boolean {
    const applied = this.applied.get(keyOfStep(change));
    const hashes = new Set(applied?.diffs.flatMap((diff) => diff.hashes));
    return (
      applied?.action === change.action && applied.whole === whole && diffs.every((diff) => this.match(diff, hashes))
    );
  }

  private ignored(change: ResourceChange, diffs: readonly SignedDiff[], matches: readonly unknown[]): Set<SignedDiff> {
    const attributes = groupBy(this.diagnoses.get(keyOfStep(change))?.attributes ?? [], ({ path }) => path);
    const weighed = diffs.map((diff, at) => ({
      diff,
      attributes: attributes.get(diff.path) ?? [],
      isMatched: matches[at] !== undefined,
    }));
    return ignoredAmong(weighed, (attribute: Attribute) => this.options.isIgnored(change.address, attribute));
  }

  private knownParts(
    change: ResourceChange,
    unmatched: readonly SignedDiff[],
    theirs: readonly ChangeSignature<Masked>[],
  ): ChangeMatch['parts'] {
    const hashes = new Set(theirs.flatMap(({ diffs }) => diffs.flatMap(({ parts = [] }) => parts)));
    return (hashes.size > 0 ? unmatched : []).map(({ path, difference }) => {
      const parts = signParts(difference, this.signer.maskOf(change), this.signer.keyedHash);
      const own = new Set(parts.filter(([, hash]) => !hashes.has(hash)).map(([part]) => part));
      return [path, parts.map(([part]) => part).filter((part) => !own.has(part))];
    });
  }
}

function withFormerReferences(plan: Plan): Plan {
  const formerBlocks = new Map(plan.moves.map(([from, to]) => [parseAddress(to).block, parseAddress(from).block]));
  const former = (reference: Reference): Reference =>
    reference.to === 'resource'
      ? { ...reference, block: formerBlocks.get(reference.block) ?? reference.block }
      : reference;
  const blocks = [...plan.configuration].map(([block, configured]) => {
    const given = [...configured.arguments].map(
      ([name, references]) => [name, references?.map(former) ?? null] as const,
    );
    return [block, { ...configured, arguments: new Map(given) }] as const;
  });
  return { ...plan, configuration: new Map(blocks) };
}
