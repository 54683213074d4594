import type { KeyedHash } from '../identity/keyed-hash.js';
import {
  type ChangeSignature,
  type DiffSignature,
  diffSignaturesOf,
  hashesOf,
  MOST_SIGNED_CHANGES,
  stepSignaturesOf,
  wholeOf,
} from '../identity/signature.js';
import { concealerFor } from '../mask/conceal.js';
import type { Mask } from '../mask/mask.js';
import type { Masked } from '../mask/masked.js';
import { showPath } from '../mask/show.js';
import { showInFull } from '../mask/show-in-full.js';
import { type Difference, differencesInside } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { is } from '../plan/value.js';

export interface Signer {
  readonly keyedHash: KeyedHash;
  maskOf(change: ResourceChange): Mask;
  /** Whoever can ask whether a hash is known must learn no secret by it. */
  readonly concealsSecrets?: boolean;
}

export interface SignedDiff extends DiffSignature {
  readonly path: Masked;
}

export function signDiffs(change: ResourceChange, plan: Plan, signer: Signer): SignedDiff[] {
  const { keyedHash, maskOf, concealsSecrets } = signer;
  const mask = maskOf(change);
  const conceal = concealsSecrets ? concealerFor(maskOf)(change) : undefined;
  return diffSignaturesOf(change, plan, keyedHash, conceal).map((signature) => ({
    ...signature,
    path: showPath(signature.difference.path, mask),
  }));
}

/** Undefined for a plan that shows no values, or has too many changes. */
export function signPlan(plan: Plan, signer: Signer): ChangeSignature<Masked>[] | undefined {
  if (plan.format === 'stream' || plan.changes.length > MOST_SIGNED_CHANGES) return undefined;
  const readable = [...plan.changes, ...plan.outputs].filter(({ approximate }) => !approximate);
  const signatures = readable.map((change): ChangeSignature<Masked> => {
    const { address, deposed, action, createsFirst } = change;
    const signed = signDiffs(change, plan, signer);
    const diffs = signed.map((diff) => {
      const parts = [...signParts(diff.difference, signer.maskOf(change), signer.keyedHash)].map(([, hash]) => hash);
      return { path: diff.path, hashes: hashesOf(diff), ...(parts.length > 1 && { parts }) };
    });
    return { address, deposed, action, createsFirst, whole: wholeOf(change, signed, signer.keyedHash), diffs };
  });
  return [...signatures, ...stepSignaturesOf(plan, signer.keyedHash)];
}

/**
 * The changes inside a document or a script, by how they read once masked, and wherever they stand. That proves
 * nothing: it only lets the author's edit come first.
 */
export function signParts(difference: Difference, mask: Mask, keyedHash: KeyedHash): [path: Masked, hash: string][] {
  const { before, after } = difference;
  const hasLines = is(after, 'decoded') || (typeof after === 'string' && after.includes('\n'));
  if (before === null || !(hasLines || differencesInside(difference))) return [];
  const { inside = [] } = showInFull(difference, mask);
  return inside.map((part) => [
    part.path,
    keyedHash(`part ${part.path.replace(/\d/g, '')} ${part.before} ${part.after}`),
  ]);
}
