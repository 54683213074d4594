import type { AttributeFingerprint } from '../identity/fingerprint.js';
import type { OwnershipKey } from '../identity/ownership.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { ShownChange } from '../mask/masked.js';
import type { Action, Format, Mode } from '../plan/model.js';
import type { Upgrade } from './upgrade.js';

/** In the order in which they explain a resource that has several. */
export const CAUSES = [
  'create-only',
  'real-change',
  'competing-owner',
  'external-change',
  'deferred-read',
  'upstream-change',
  'volatile-input',
  'tag-conflict',
  'not-persisted',
  'server-default',
  'identifier-form',
  'equivalent-document',
  'value-format',
  'reordered',
  'local-path',
  'sensitivity-only',
  'empty-value',
  'computed-unknown',
  'hidden-change',
] as const;
export type Cause = (typeof CAUSES)[number];

/** Least first. */
export const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];
export const rankOf = (severity: Severity): number => SEVERITIES.indexOf(severity);

/**
 * What a verdict rests on: an apply that the diff survived, the user's configuration, a fact about this very
 * attribute, what holds for any attribute, or only a name or a look.
 */
export type Basis = 'history' | 'source' | 'fact' | 'structure' | 'name';

/** In `why` and `fix`, backticks enclose code and values. */
export interface Advice {
  readonly cause: Cause;
  /** The old and the new value are proved to mean the same. */
  readonly noise: boolean;
  /** The cause fits, but the plan does not prove it. */
  readonly likely: boolean;
  /** Missing in what the first release stored. */
  readonly basis?: Basis;
  /** The basis in a few words, where there is more to say than its kind. */
  readonly grounds?: string;
  readonly why: string;
  readonly fix: string;
  readonly hcl?: string;
  /** Another resource of the same plan that writes the same thing. */
  readonly rivalAddress?: string;
  /** The provider release that `fix` opens with. `annotate` adds it, so it is never stored. */
  readonly upgrade?: Upgrade;
}

/** The advice alone, out of an attribute or a diagnosis. */
export function adviceIn({ cause, noise, likely, basis, grounds, why, fix, hcl, rivalAddress }: Advice): Advice {
  return { cause, noise, likely, basis, grounds, why, fix, hcl, rivalAddress };
}

export interface Attribute extends ShownChange, Advice {
  readonly forcesReplacement: boolean;
  /** Not a mere side effect. */
  readonly drives: boolean;
  /** The changed parts of a document, or the changed lines of a text. */
  readonly inside?: readonly ShownChange[];
  /** What explains it better once it is known to come back after an apply. */
  readonly survivor?: Advice;
  /** `survivor` is a known way of coming back, and not only the guess that fits any attribute. */
  readonly isKnownToReturn?: boolean;
  /** Someone edited it, although something else drives the change. */
  readonly ownEdit?: boolean;
  /** A reported bug that fits, if the provider's version does. */
  readonly bug?: KnownBug;
}

export interface KnownBug {
  readonly provider: string;
  readonly since?: string;
  readonly fixedIn?: string;
  readonly source: string;
}

export interface Diagnosis extends Advice {
  readonly address: string;
  readonly deposed?: string;
  readonly type: string;
  readonly action: Action;
  readonly severity: Severity;
  /** The one that drives the change first. */
  readonly causes: readonly Cause[];
  /** It is not noise yet, and is once all that drives it has survived an apply. */
  readonly noiseIfItSurvives?: boolean;
  /** For an ordinary-looking change with a known way of coming back: why it would, and what ends it then. */
  readonly ifItComesBack?: string;
  /** The managed resource at the top of the cascade that it is part of. */
  readonly root?: string;
  /** What lies between the root and this resource, from the top down. */
  readonly chain?: readonly string[];
  /** Those that drive the change first. */
  readonly attributes: readonly Attribute[];
  /** Only where a keyedHash was given. */
  readonly traces: readonly AttributeFingerprint[];
  /** The keys of the attributes that an update changes beside those in `traces`. The first release stored none. */
  readonly otherKeys?: readonly string[];
  readonly claims: readonly OwnershipKey[];
}

export interface DiagnosedPlan {
  readonly unit?: string;
  readonly format: Format;
  readonly mode: Mode;
  readonly changes: readonly Diagnosis[];
  readonly notes: readonly string[];
}

export interface DiagnoseOptions {
  /** The plan was made right after an apply of the same code, so every diff in it has survived that apply. */
  readonly afterApply?: boolean;
  /** Mask only what the plan marks as sensitive, and its copies. */
  readonly showValues?: boolean;
  /** The built-in knowledge, if left out. */
  readonly knowledge?: Knowledge;
}

/** An HMAC, so that a stored hash cannot be tested against guesses. */
export type KeyedHash = (text: string) => string;

/** What is not noise explains a change before what is, and within each, by the order of the causes. */
export const byWeight = (one: Advice, other: Advice): number =>
  Number(one.noise) - Number(other.noise) || CAUSES.indexOf(one.cause) - CAUSES.indexOf(other.cause);
