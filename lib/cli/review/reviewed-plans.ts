import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipelineRun } from '../../adapters/ci/pipeline-run.js';
import type { TargetBranch } from '../../adapters/ci/target-branch.js';
import { changesInCode, holdsCode } from '../../adapters/terraform/code-advice.js';
import { repositoryOf } from '../../adapters/terraform/code-folder.js';
import type { Survival } from '../../analysis/diagnose.js';
import type { Literals } from '../../mask/literals.js';
import { masksFor } from '../../mask/masker.js';
import { sourceUrl } from '../../report/code-links.js';
import type { ExplainedChange } from '../../report/explanation.js';
import type { ReviewedPlan } from '../../report/review.js';
import type { CodeComparison } from '../../review/code/behind.js';
import { hasComeBack } from '../../review/history-baseline.js';
import type { PlanMatch } from '../../review/model.js';
import { reviewPlan } from '../../review/review.js';
import { withLockFile } from '../explain-code.js';
import type { ExplainedFile } from '../explain-files.js';
import { type BaselineOptions, type MatchedPlan, matchPlans } from './matches.js';

export interface ReviewOptions extends BaselineOptions {
  /** What the comment calls the stack. */
  readonly name: string;
  readonly literals?: Literals;
  readonly target?: TargetBranch;
}

export async function reviewPlans(plans: readonly ExplainedFile[], options: ReviewOptions): Promise<ReviewedPlan[]> {
  const { name, literals, target } = options;
  const reviewed: ReviewedPlan[] = [];
  for (const matched of plans.length > 0 ? await matchPlans(plans, options) : []) {
    const { file, match } = matched;
    const { plan, knowledge, sideFiles: _, ...explained } = file;
    // The code of one unit of several lies in that unit's own folder.
    const directory = [resolve(options.dir, file.unit ?? '')].find(holdsCode) ?? options.dir;
    const changes = (await explainedByCode(file, match, directory, options)) ?? file.changes;
    const code = target && (await compared(matched, target, directory, options));
    const maskOf = masksFor(plan, { knowledge, literals });
    const review = reviewPlan(plan, changes, { match, knowledge, maskOf, code });
    reviewed.push({
      ...explained,
      name: file.unit ? `${name} [${file.unit}]` : name,
      changes,
      review,
      comparison: code ? 'done' : target ? 'no-code' : 'not-asked',
      now: Date.now(),
      sourceOf: sourcesIn(changes, directory),
    });
  }
  return reviewed;
}

async function compared(
  { file: { plan }, baseline }: MatchedPlan,
  target: TargetBranch,
  directory: string,
  { varFile }: ReviewOptions,
): Promise<CodeComparison | undefined> {
  if (!holdsCode(directory)) return undefined;
  const { compareCode } = await import('../../adapters/terraform/compare-code.js');
  return compareCode(target, { plan, baseline, directory, varFiles: varFile });
}

/** As `explain` and `fix` would, and with what the history has seen come back. */
async function explainedByCode(
  { plan, knowledge, sideFiles: beside }: ExplainedFile,
  { changes }: PlanMatch,
  directory: string,
  { varFile }: ReviewOptions,
): Promise<ExplainedChange[] | undefined> {
  if (!holdsCode(directory)) return undefined;
  const stuck = changes.filter(({ sameAction, diff }) => sameAction && hasComeBack(diff?.kind));
  const paths = new Map(stuck.map((one) => [one.address, new Map(one.paths)]));
  const survived: Survival = ({ address }, attribute) =>
    attribute ? (paths.get(address)?.has(attribute.path) ?? false) : paths.has(address);
  const sideFiles = await withLockFile(beside, directory);
  const request = { plan, knowledge, sideFiles, survived, varFiles: varFile, showsLiterals: true };
  const folder = realpathSync(directory);
  return changesInCode(request, folder, repositoryOf(folder));
}

function sourcesIn(changes: readonly ExplainedChange[], directory: string): ReviewedPlan['sourceOf'] {
  const places = changes.flatMap((change) => change.places ?? []);
  if (places.length === 0) return () => undefined;
  const keyOf = (address: string, path = ''): string => JSON.stringify([address, path]);
  const byKey = new Map(places.map(({ address, attribute, ...source }) => [keyOf(address, attribute), source]));
  const { commit, url } = pipelineRun(process.env, directory);
  return (address, path) => {
    const source = byKey.get(keyOf(address, path)) ?? byKey.get(keyOf(address));
    return source && { ...source, url: sourceUrl({ source, lastSeen: { name: '', at: 0, commit, url } }) };
  };
}
