import type { Diagnosis } from '../../analysis/diagnosis.js';
import { findingsIn } from '../../history/findings/stack-state.js';
import { runsOf } from '../../history/findings/window.js';
import type { KeyedHash } from '../../identity/keyed-hash.js';
import type { Plan } from '../../plan/model.js';
import { noBaseline } from '../../review/baseline.js';
import { baselineOfHistory } from '../../review/history-baseline.js';
import { ignoredBy } from '../../review/ignored.js';
import { matchPlan } from '../../review/match.js';
import type { Baseline, PlanMatch } from '../../review/model.js';
import type { Context } from '../context.js';
import { unitStack } from '../ingest/drop-key.js';

/** Compares a pull request's plan with the history of its stack. It only reads, and only that stack. */
export async function matchWithHistory(
  context: Context,
  keyedHash: KeyedHash,
  parent: string,
  plan: Plan,
  diagnoses: readonly Diagnosis[],
): Promise<PlanMatch> {
  const stack = unitStack(parent, plan.unit, context.settings.keyPattern);
  const isIgnored = ignoredBy(context.settings.ignore, stack, context.now());
  const baseline = await baselineOf(context, stack);
  return matchPlan(plan, diagnoses, { baseline, keyedHash, knowledge: context.knowledge, isIgnored });
}

async function baselineOf({ repository, settings }: Context, stack: string): Promise<Baseline> {
  const record = (await repository.history(stack).read())?.value;
  if (!record) return noBaseline('no-history');
  const { runs } = runsOf(record, await repository.files(stack, record.window), settings.branches);
  return baselineOfHistory(runs, findingsIn(record.present));
}
