import { gitRoot } from '../../adapters/ci/git.js';
import { pipelineRun } from '../../adapters/ci/pipeline-run.js';
import { codePlaces } from '../../adapters/terraform/code-places.js';
import { sourceUrl } from '../../report/code-links.js';
import type { ReviewedPlan } from '../../report/review.js';
import { type AuthoredChange, splitByAuthor } from '../../review/authorship.js';
import type { ExplainedFile } from '../explain-files.js';
import { patchesFor } from './patches.js';
import { type BaselineOptions, verdictsFor } from './verdicts.js';

export async function reviewPlans(
  plans: readonly ExplainedFile[],
  name: string,
  options: BaselineOptions,
): Promise<ReviewedPlan[]> {
  const verdicts = plans.length > 0 ? await verdictsFor(plans, options) : [];
  const reviewed: ReviewedPlan[] = [];
  for (const [at, file] of plans.entries()) {
    const { plan: _, knowledge: __, ...explained } = file;
    const verdict = verdicts[at] ?? { changes: [], ended: [], notes: [] };
    const { authored, known } = splitByAuthor(file.changes, verdict);
    const base = gitRoot(options.dir);
    const sourceOf = await sourcesIn(file, authored, options.dir, base);
    const hasCode = file.changes.some(({ address }) => sourceOf(address));
    reviewed.push({
      ...explained,
      name: file.unit ? `${name} [${file.unit}]` : name,
      verdict,
      authored,
      known,
      now: Date.now(),
      sourceOf,
      patchOf: hasCode ? await patchesFor(file, known, options.dir, base) : () => undefined,
    });
  }
  return reviewed;
}

async function sourcesIn(
  { plan, changes }: ExplainedFile,
  authored: readonly AuthoredChange[],
  directory: string,
  base: string | undefined,
): Promise<ReviewedPlan['sourceOf']> {
  // Only what drives a change is traced, and an edit beside a known replacement drives nothing.
  const edited = new Set(authored.flatMap(({ attributes }) => attributes));
  const traced = changes.map((change) => ({
    ...change,
    attributes: change.attributes.map((one) => ({ ...one, drives: one.drives || edited.has(one) })),
  }));
  const places = await codePlaces(plan, traced, directory, base);
  const keyOf = (address: string, path = ''): string => JSON.stringify([address, path]);
  const byKey = new Map(places.map(({ address, attribute, ...source }) => [keyOf(address, attribute), source]));
  const { commit, url } = pipelineRun(process.env, directory);
  return (address, path) => {
    const source = byKey.get(keyOf(address, path)) ?? byKey.get(keyOf(address));
    return source && { ...source, url: sourceUrl({ source, lastSeen: { name: '', at: 0, commit, url } }) };
  };
}
