import { type Attribute, adviceIn } from '../../../diagnose/model.js';
import type { RunFile, StoredApply, StoredChange } from '../../../history/runs/run.js';
import { migrateAdvice } from './advice.js';
import { migrateClaims } from './claims.js';
import { maskedAgain, withMaskedError } from './shown-values.js';

export const migrateRunFile = ({ plan, apply, ...file }: RunFile): RunFile => ({
  ...file,
  plan: plan && { ...plan, changes: plan.changes.map(migrateChange).map(migrateClaims) },
  apply: apply && migrateApply(apply),
});

function migrateChange(change: StoredChange): StoredChange {
  // A change repeats the advice of its first attribute, with the values that this quotes.
  const [first] = change.attributes;
  const masked = first ? maskedAgain(change.type, first, change).advice : change;
  return { ...migrateAdvice(masked), attributes: change.attributes.map((old) => migrateAttribute(change.type, old)) };
}

function migrateAttribute(type: string, old: Attribute): Attribute {
  const { attribute, advice } = maskedAgain(type, old, adviceIn(old));
  const survivor = old.survivor && migrateAdvice(maskedAgain(type, old, old.survivor).advice);
  return { ...migrateAdvice({ ...attribute, ...advice }), survivor };
}

const migrateApply = (apply: StoredApply): StoredApply => ({
  ...apply,
  outcomes: apply.outcomes.map(([address, outcome]) => [
    address,
    outcome.status === 'failed' ? withMaskedError(outcome) : outcome,
  ]),
});
