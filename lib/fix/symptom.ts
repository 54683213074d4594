import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import type { TracedAttribute, TracedChange } from '../inspect/traced-attribute.js';
import type { Mask } from '../mask/masker.js';

/** A changed resource with its block in the code, its diagnosis, and the mask for its values. */
export interface Subject extends TracedChange {
  readonly diagnosis: Diagnosis;
  readonly mask: Mask;
}

/** One changed attribute whose remedy is to be performed. */
export interface Symptom extends Subject, TracedAttribute {
  /** As people may see it. */
  readonly attribute: Attribute;
}

/** Whether the diff is more than someone's edit that has yet to be applied. */
export const isProved = ({ survived, verdict }: Symptom): boolean =>
  survived === true || verdict.noise || verdict.basis === 'source';
