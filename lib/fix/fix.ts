import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import type { Annotations } from '../diagnose/annotate.js';
import type { Way } from '../diagnose/remedy.js';
import type { ShownVerdict } from '../mask/verdict.js';
import type { Range } from '../source/syntax/tree.js';

/**
 * - `safe`: the same infrastructure and the same intent, for every input. Only `safety.ts` grants it.
 * - `review`: any other patch. Nothing is destroyed.
 * - `manual`: there is no patch.
 */
export type Safety = 'safe' | 'review' | 'manual';

/** Puts `text` in the place of a range. Its line ends are made those of the file. */
export interface Edit extends Range {
  readonly text: string;
  /** Insertions at one position are made in this order. */
  readonly rank?: number;
  /** What goes between this insertion and an earlier one of the same position and rank. */
  readonly separator?: string;
}

/** What a reviewer should know of a patch, beyond its remedy. */
export type Doubt =
  | 'may-differ'
  | 'may-be-anothers'
  | 'takes-tag-off'
  | 'other-inputs'
  | 'other-environments'
  | 'by-reference'
  | 'other-readers'
  | 'other-root'
  | 'reads-project'
  | 'shared-file'
  | 'unread-file'
  | 'new-provider';

/** A remedy, performed. */
export interface Proposal {
  readonly way: Way;
  /** It is proved that the patched code means what the code meant. Without this, no patch is safe. */
  readonly keepsMeaning?: boolean;
  readonly edits: readonly Edit[];
  readonly doubts?: readonly Doubt[];
  /** From the resource to the cause, where that is not the way to the attribute's value. */
  readonly trail?: readonly Range[];
  /** What `terraform init` has to do after the patch. */
  readonly init?: 'install' | 'upgrade';
}

/** Why a remedy has no patch. */
export type DeclineReason =
  /** It is something that a person does, such as a look at the audit log. */
  | 'not-an-edit'
  /** One plan cannot tell the diff from someone's edit. */
  | 'unproved'
  | 'inexact-plan'
  | 'differs-from-code'
  | 'not-in-code'
  | 'not-own-code'
  | 'not-utf-8'
  | 'others-need-it'
  | 'only-some-uses'
  | 'would-replace'
  | 'may-open-access'
  | 'hides-access'
  | 'hides-edits'
  /** The value has an account, a region or the like in it, and no reference gives that. */
  | 'one-environment'
  | 'secret'
  /** Terragrunt has no state in which a value could be kept. */
  | 'no-state'
  | 'ends-with-its-root'
  /** These five are of `--adopt`. */
  | 'deleted'
  | 'no-live-value'
  | 'computed'
  | 'shared-value'
  | 'no-variable-file'
  /** No edit is known to be right for code of this shape. */
  | 'no-safe-edit';

export interface Declined {
  readonly declined: DeclineReason;
  readonly trail?: readonly Range[];
}

export type Attempt = Proposal | Declined;

/** What `checked` makes of an attempt. */
export type Checked = (Proposal & { readonly safety: Exclude<Safety, 'manual'> }) | Declined;

export const declined = (reason: DeclineReason, trail?: readonly Range[]): Declined => ({ declined: reason, trail });

/** One patch, or one place that has none, with the diffs that it is for. */
export interface Fix {
  readonly addresses: readonly string[];
  /** The first of those changes. */
  readonly diagnosis: Diagnosis;
  /** As people may see them. */
  readonly attributes: readonly Attribute[];
  readonly verdict: ShownVerdict & Annotations;
  readonly safety: Safety;
  readonly edits: readonly Edit[];
  readonly doubts: readonly Doubt[];
  readonly declined?: DeclineReason;
  readonly init?: Proposal['init'];
  readonly source: Range;
  /** The way from the source to the resource. */
  readonly via: readonly Range[];
}
