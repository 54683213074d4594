import { builtInKnowledge } from '../knowledge/knowledge.js';
import { type Mask, masksFor } from '../mask/masker.js';
import { show } from '../mask/show.js';
import { differencesOf } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { isBlank } from '../plan/value.js';
import { driversOf } from './drivers.js';
import type { Advice, DiagnoseOptions, Diagnosis } from './model.js';
import { certainAdvice, code, likelyAdvice, listed, nounOf } from './phrases.js';

/** What a refresh-only plan found changed outside Terraform. Any other plan shows that in its changes. */
export function diagnoseDrift(
  plan: Plan,
  { showValues, knowledge = builtInKnowledge() }: DiagnoseOptions = {},
): Diagnosis[] {
  if (plan.mode !== 'refresh-only') return [];
  const maskOf = masksFor(plan, { knowledge, showValues });
  return plan.drift.map((drift) => diagnoseOne(drift, maskOf(drift)));
}

function diagnoseOne(drift: ResourceChange, mask: Mask): Diagnosis {
  const { address, deposed, type, action } = drift;
  const all = action === 'update' ? differencesOf(drift.before, drift.after) : [];
  const { mirrors } = driversOf(drift, all);
  // A refresh that turns null into [] has found no change.
  const differences = all.filter((one) => !mirrors.has(one) && !(isBlank(one.before) && isBlank(one.after)));
  const onlyFillsIn = all.length > 0 && differences.length === 0;

  const shown = (onlyFillsIn ? all : differences).map((difference) => show(difference, mask));
  const what = shown.length > 0 ? listed(shown.map(({ path }) => code(path))) : `this ${nounOf(type)}`;
  const advice = onlyFillsIn ? filledIn(what) : action === 'delete' ? deleted(what) : changed(what);
  return {
    address,
    deposed,
    type,
    action,
    severity: onlyFillsIn ? 'low' : 'medium',
    ...advice,
    causes: [advice.cause],
    attributes: shown.map((change) => ({ ...change, ...advice, forcesReplacement: false, drives: true })),
    traces: [],
    claims: [],
  };
}

const filledIn = (what: string): Advice =>
  likelyAdvice(
    'empty-value',
    `The refresh only found ${what} empty in another way than the state has it.`,
    'An `apply -refresh-only` records that.',
  );

const deleted = (what: string): Advice =>
  certainAdvice(
    'external-change',
    `The refresh found ${what} deleted outside Terraform.`,
    'Find who deleted it in the audit log. The next ordinary apply creates it again, unless it is taken out of the configuration.',
  );

const changed = (what: string): Advice =>
  certainAdvice(
    'external-change',
    `The refresh found ${what} changed outside Terraform.`,
    'Run an ordinary plan to see whether that would be put back. If the outside value is meant to stay, put it in the configuration.',
  );
