import { realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Attribute } from '../../analysis/diagnosis.js';
import { codeFindingOf } from '../../inspect/evidence.js';
import type { Knowledge } from '../../knowledge/knowledge.js';
import type { CodePlace, Plan } from '../../plan/model.js';
import type { ExplainedChange } from '../../report/explanation.js';
import { changesInCode } from '../terraform/code-advice.js';
import { repositoryOf } from '../terraform/code-folder.js';

const isInRepository = (file: string): boolean => !isAbsolute(file) && !file.startsWith('../') && !file.includes('\\');

/** A stored plan keeps only the attributes that drive a change. */
function placesOf(change: ExplainedChange): CodePlace[] {
  const driving = new Map<string, Attribute>(
    change.attributes.filter(({ drives }) => drives).map((one) => [one.path, one]),
  );
  return (change.places ?? []).flatMap((place) => {
    const verdict = place.attribute === undefined ? change : driving.get(place.attribute);
    if (!verdict) return [];
    const finding = codeFindingOf(verdict);
    const isOwn = place.attribute !== undefined || driving.size === 0;
    return isOwn && (finding.evidence || finding.way) ? { ...place, finding } : place;
  });
}

/**
 * The files and lines that a plan's changes come from, with no source text. They are looked for in the first of
 * these folders that holds the plan's code. Files are named from the top of the repository, or else from the
 * working directory.
 */
export async function packPlaces(
  plan: Plan,
  folders: readonly string[],
  knowledge: Knowledge,
): Promise<CodePlace[] | undefined> {
  // Only a diff that comes back is ever told, so the code is asked what would end each one if it did.
  const request = { plan, knowledge, afterApply: true };
  for (const folder of new Set(folders.map((path) => realpathSync(path)))) {
    const changes = await changesInCode(request, folder, repositoryOf(folder) ?? process.cwd());
    const places = (changes ?? []).flatMap(placesOf).filter(({ file }) => isInRepository(file));
    if (places.length > 0) return places;
  }
  return undefined;
}
