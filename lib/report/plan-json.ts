import type { ShownChange } from '../mask/masked.js';
import type { CodeLocation } from '../plan/model.js';
import { adviceOnChange, wholeFix } from './advice/advice.js';
import { basisWords } from './advice/basis.js';
import { type ExplainedChange, type ExplainedPlan, mainPlaceOf } from './explanation.js';
import { planNoteText } from './plan-notes.js';
import { whoJson } from './who.js';

// These shapes are public: fields may be added, and none may change or go.

/** A string as itself, null as null, and anything else as HCL writes it. */
function bare(literal: string): string | null {
  if (literal === 'null') return null;
  if (!literal.startsWith('"')) return literal;
  try {
    return JSON.parse(literal);
  } catch {
    // It was shortened.
    return literal.slice(1);
  }
}

export const valuesJson = ({ path, before, after, masked, element }: ShownChange): object => ({
  path,
  before: bare(before),
  after: bare(after),
  masked,
  element,
});

const locationJson = (place: CodeLocation | undefined): object | null =>
  place ? { file: place.file, line: place.line } : null;

function adviceJson(change: ExplainedChange): object {
  const advice = adviceOnChange(change);
  const { why, hcl = null, ifItComesBack = null } = advice;
  const patches = change.patches?.map(({ fix, patch }) => ({
    remedy: fix.verdict.remedy.kind,
    safety: fix.safety,
    patch,
  }));
  return { why, fix: wholeFix(advice), ifItComesBack, source: locationJson(mainPlaceOf(change)), hcl, patches };
}

const changeJson = (change: ExplainedChange): object => ({
  address: change.address,
  deposed: change.deposed,
  action: change.action,
  severity: change.severity,
  causes: change.causes,
  noise: change.noise,
  likely: change.likely,
  basis: change.basis,
  grounds: basisWords(change),
  rival: change.rivalAddress ?? null,
  root: change.root ?? null,
  chain: change.chain ?? [],
  remedy: change.remedy.kind,
  ...adviceJson(change),
  ...whoJson(change),
  upgrade: change.upgrade ? { ...change.upgrade, since: undefined, others: undefined } : null,
  attributes: change.attributes.map((attribute) => ({
    ...valuesJson(attribute),
    cause: attribute.cause,
    noise: attribute.noise,
    basis: attribute.basis,
    remedy: attribute.remedy.kind,
    forcesReplacement: attribute.forcesReplacement,
    drives: attribute.drives,
    ownEdit: attribute.ownEdit,
    inside: attribute.inside?.map(valuesJson),
    moreInside: attribute.moreInside,
  })),
});

export const planJson = ({ file, unit, format, mode, notes, changes, drift = [] }: ExplainedPlan): object => ({
  file,
  unit: unit ?? null,
  format,
  mode,
  notes: notes.map(planNoteText),
  changes: changes.map(changeJson),
  drift: drift.map(changeJson),
});
