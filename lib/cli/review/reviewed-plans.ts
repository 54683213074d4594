import { gitRoot } from '../../adapters/ci/git.js';
import { pipelineRun } from '../../adapters/ci/pipeline-run.js';
import { changesInCode } from '../../adapters/terraform/code-advice.js';
import type { Survival } from '../../analysis/diagnose.js';
import type { Literals } from '../../mask/literals.js';
import { masksFor } from '../../mask/masker.js';
import { sourceUrl } from '../../report/code-links.js';
import type { ExplainedChange } from '../../report/explanation.js';
import type { ReviewedPlan } from '../../report/review.js';
import type { KnownChange } from '../../review/authorship.js';
import { splitByAuthor } from '../../review/authorship.js';
import { withLiterals } from '../../review/literal-edits.js';
import { withLockFile } from '../explain-code.js';
import type { ExplainedFile } from '../explain-files.js';
import { type BaselineOptions, verdictsFor } from './verdicts.js';

export async function reviewPlans(
  plans: readonly ExplainedFile[],
  name: string,
  options: BaselineOptions,
  literals?: Literals,
): Promise<ReviewedPlan[]> {
  const verdicts = plans.length > 0 ? await verdictsFor(plans, options) : [];
  const reviewed: ReviewedPlan[] = [];
  for (const [at, file] of plans.entries()) {
    const { plan: _, knowledge: __, sideFiles: ___, ...explained } = file;
    const judged = verdicts[at] ?? { changes: [], ended: [], notes: [] };
    const verdict = literals
      ? withLiterals(judged, file.plan, masksFor(file.plan, { knowledge: file.knowledge, literals }))
      : judged;
    const { authored, known } = splitByAuthor(file.changes, verdict, file.knowledge);
    const inCode = await reviewedInCode(file, known, options.dir);
    const patches = new Map(inCode.map(({ address, patches = [] }) => [address, patches[0]]));
    reviewed.push({
      ...explained,
      name: file.unit ? `${name} [${file.unit}]` : name,
      verdict,
      authored,
      known,
      now: Date.now(),
      sourceOf: sourcesIn(inCode, options.dir),
      patchOf: (address) => patches.get(address),
    });
  }
  return reviewed;
}

/** The lines of each change, and the patch that ends it where the code or the history proves that it comes back. */
async function reviewedInCode(
  file: ExplainedFile,
  known: readonly KnownChange[],
  directory: string,
): Promise<ExplainedChange[]> {
  // A diff that only repeats may never have been applied, and one that fails was not.
  const cameBack = known.filter(
    ({ verdict: { diff } }) => diff?.kind && diff.kind !== 'repeating' && diff.kind !== 'failing',
  );
  const addresses = new Set(cameBack.map(({ change }) => change.address));
  const survived: Survival = ({ address }) => addresses.has(address);
  const sideFiles = await withLockFile(file.sideFiles, directory);
  const request = { plan: file.plan, knowledge: file.knowledge, sideFiles, survived };
  return (await changesInCode(request, directory, gitRoot(directory))) ?? [];
}

function sourcesIn(changes: readonly ExplainedChange[], directory: string): ReviewedPlan['sourceOf'] {
  const places = changes.flatMap((change) => change.places ?? []);
  const keyOf = (address: string, path = ''): string => JSON.stringify([address, path]);
  const byKey = new Map(places.map(({ address, attribute, ...source }) => [keyOf(address, attribute), source]));
  const { commit, url } = pipelineRun(process.env, directory);
  return (address, path) => {
    const source = byKey.get(keyOf(address, path)) ?? byKey.get(keyOf(address));
    return source && { ...source, url: sourceUrl({ source, lastSeen: { name: '', at: 0, commit, url } }) };
  };
}
