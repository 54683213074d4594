import { verdictIn } from '../../diagnose/verdict.js';
import type { PlannedCode } from '../../inspect/planned-code.js';
import { differsFromCode } from '../../inspect/traced-attribute.js';
import { differencesOf } from '../../plan/diff/differences.js';
import type { ResourceChange } from '../../plan/model.js';
import { overlaps } from '../../plan/path.js';
import { contains } from '../../plan/value.js';
import { groupBy } from '../../util/group-by.js';
import type { Case } from '../deferred-reads.js';
import { fixFrom } from '../entries.js';
import { type DeclineReason, declined, type Edit, type Fix } from '../fix.js';
import { checked } from '../safety.js';
import type { Symptom } from '../symptom.js';
import { Workspace } from '../workspace.js';
import { LiveEdits } from './live-edits.js';
import { forThisEnvironment } from './overrides.js';

/** Writes the live values of these resources into the code, so that the next plan leaves them as they are. */
export function adoptions(cases: readonly Case[], code: PlannedCode): Fix[] {
  const driftOf = new Map(code.plan.drift.map((drift) => [drift.address, drift]));
  const chosen = cases.map((one) => ({ ...one, symptoms: toAdopt(one.symptoms, driftOf.get(one.change.address)) }));
  // It knows of no other diff, so a value that any other resource reads is never taken for these resources' own.
  const workspace = new Workspace(
    code,
    chosen.flatMap(({ symptoms }) => symptoms),
  );
  const overridden = new Map<string, string>();
  return chosen.flatMap((one) => {
    if (one.symptoms.length > 0) return adoptAll(one.symptoms, workspace, overridden);
    const isGone = driftOf.get(one.change.address)?.action === 'delete';
    return fixFrom(declined(isGone ? 'deleted' : 'no-live-value'), one, verdictIn(one.diagnosis));
  });
}

/** Where the refresh shows what was changed outside, an edit of the code that waits beside it stays, as does a rival's rule. */
function toAdopt(symptoms: readonly Symptom[], drift: ResourceChange | undefined): Symptom[] {
  const found = drift?.action === 'update' ? differencesOf(drift.before, drift.after) : [];
  const known = symptoms.filter(
    ({ drives, difference, verdict }) => drives && !contains(difference.after, 'unknown') && !verdict.rivalAddress,
  );
  const outside = known.filter(
    ({ verdict: { cause }, difference }) =>
      cause !== 'real-change' && cause !== 'create-only' && found.some(({ path }) => overlaps(path, difference.path)),
  );
  return outside.length > 0 ? outside : known;
}

/** One patch for a resource, and an entry for each attribute that has none. Half a list would be neither side's. */
function adoptAll(symptoms: readonly Symptom[], workspace: Workspace, overridden: Map<string, string>): Fix[] {
  const attempts = [...groupBy(symptoms, ({ path }) => String(path[0])).values()].map((own) => {
    const results = own.map((symptom) => editsFor(symptom, workspace));
    return {
      own,
      edits: results.flatMap((one) => (typeof one === 'string' ? [] : one)),
      reason: results.find((one) => typeof one === 'string'),
    };
  });
  const made = attempts.filter(({ reason }) => !reason);
  const refused = attempts.flatMap(({ own, reason }) => (reason ? entryOf(own, reason, workspace) : []));
  if (made.length === 0) return refused;
  const [own, edits] = [made.flatMap((one) => one.own), made.flatMap((one) => one.edits)];
  return [entryOf(own, forThisEnvironment(edits, own[0] as Symptom, workspace, overridden), workspace), ...refused];
}

function editsFor(symptom: Symptom, workspace: Workspace): Edit[] | DeclineReason {
  if (symptom.instance.block.type === 'module') return 'not-own-code';
  if (symptom.change.approximate) return 'inexact-plan';
  if (differsFromCode(symptom)) return 'differs-from-code';
  return new LiveEdits(symptom, workspace).edits();
}

function entryOf(symptoms: readonly Symptom[], result: Edit[] | DeclineReason, workspace: Workspace): Fix {
  const first = symptoms[0] as Symptom;
  const attempt = typeof result === 'string' ? declined(result) : ({ way: 'in-place', edits: result } as const);
  const verdict = { ...verdictIn(first.attribute), remedy: { kind: 'adopt', what: 'live' } } as const;
  const fix = fixFrom(checked(attempt, first, workspace), first, verdict);
  return { ...fix, attributes: symptoms.map(({ attribute }) => attribute) };
}
