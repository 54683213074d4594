import type { Attribute } from '../../analysis/diagnosis.js';
import type { RunFile, StoredApply, StoredChange } from '../../history/runs/run.js';
import type { ChangeSignature } from '../../identity/signature.js';
import { type Masked, NOTHING } from '../../mask/masked.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import type { OldAdvice } from './advice.js';
import { migrateAdvice, removalIn, withoutAdvice } from './advice.js';
import { migrateClaims } from './claims.js';
import { maskedAgain, withMaskedError } from './shown-values.js';
import { markedInexact } from './streak.js';

export const migrateRunFile = ({ plan, apply, ...file }: RunFile): RunFile => ({
  ...file,
  plan: plan && {
    ...plan,
    changes: plan.changes.map(migrateChange).map(migrateClaims),
    signatures: plan.signatures?.map(migrateSignature),
  },
  apply: apply && migrateApply(apply),
});

/** Its hashes were one list, with no paths. */
function migrateSignature(stored: ChangeSignature<Masked>): ChangeSignature<Masked> {
  const { hashes, ...signature } = stored as ChangeSignature<Masked> & { readonly hashes: readonly string[] };
  return { ...signature, diffs: hashes.length > 0 ? [{ path: NOTHING, hashes }] : [] };
}

type Old<Holder> = Omit<Holder, keyof ShownVerdict | 'attributes'> & OldAdvice;
type OldAttribute = Old<Attribute> & Pick<Attribute, 'isKnownToReturn'> & { readonly survivor?: OldAdvice };
type OldChange = Old<StoredChange> & { readonly attributes: readonly OldAttribute[]; readonly ifItComesBack?: string };

function migrateChange(stored: StoredChange): StoredChange {
  const { ifItComesBack: _, ...change } = stored as unknown as OldChange;
  // A change repeats the advice of its first attribute, with the values that this quotes.
  const [first] = change.attributes;
  const advice = first ? maskedAgain(change.type, first, change).advice : change;
  return {
    ...withoutAdvice(change),
    ...migrateAdvice(advice),
    traces: change.traces.map(markedInexact),
    attributes: change.attributes.map((old) => migrateAttribute(change.type, old)),
  };
}

function migrateAttribute(type: string, old: OldAttribute): Attribute {
  const { attribute, advice } = maskedAgain(type, old, old);
  const survivor = old.survivor && migrateAdvice(maskedAgain(type, old, old.survivor).advice);
  return { ...withoutAdvice(attribute), ...migrateAdvice(advice), survivor, removal: removalIn(attribute) };
}

const migrateApply = (apply: StoredApply): StoredApply => ({
  ...apply,
  outcomes: apply.outcomes.map(([address, outcome]) => [
    address,
    outcome.status === 'failed' ? withMaskedError(outcome) : outcome,
  ]),
});
