import { factsAt, siteAt } from '../../knowledge/lookup.js';
import { isUsersKey } from '../../knowledge/sites.js';
import { keyFor, quoted } from '../../plan/hcl.js';
import { unmarked } from '../../plan/value.js';
import { originOf } from '../../source/origin.js';
import { encloses, sourceOf } from '../../source/syntax/tree.js';
import { wrap } from '../editing/edits.js';
import type { Proposal } from '../fix.js';
import type { Symptom } from '../symptom.js';
import { wantedValueOf } from '../wanted-value.js';
import type { Workspace } from '../workspace.js';

/** Merges a key that the service is known to add under a map that the code computes, so that the code's own value wins. */
export function addedKey(symptom: Symptom, workspace: Workspace): Proposal | undefined {
  const { instance, change, difference, path } = symptom;
  const site = siteAt(symptom, path);
  // A value that a fact names is no secret, and is the same in every environment.
  const value = String(unmarked(difference.before));
  const fact = factsAt('default', site).find(({ values }) => values?.includes(value));
  if (!fact || difference.after !== null || !isUsersKey(site)) return undefined;
  const map = originOf(instance, path.slice(0, -1), change.after);
  const use = map.rest.length === 0 ? map.traced.trail[0] : undefined;
  if (!use?.whole || !encloses(instance.block, use.expression) || use.expression.file.dialect !== 'hcl')
    return undefined;

  const [key, source] = [String(path.at(-1)), sourceOf(use.expression)];
  if (source.includes(key)) return undefined;
  const entry = `{ ${keyFor(key)} = ${quoted(value)} }`;
  const merged = (first: string): Proposal['edits'] => wrap(use.expression, `merge(${first}, `, ')');
  if (fact.beside) {
    const isAbsent = `try(${source}[${quoted(fact.beside)}], null) == null`;
    return use.expression.kind === 'traversal'
      ? { way: 'in-place', edits: merged(`${isAbsent} ? {} : ${entry}`) }
      : undefined;
  }
  const wanted = wantedValueOf(symptom);
  const areAlike = workspace.allSiblingsHave(instance, `${key} ${wanted}`, (other) => wantedValueOf(other) === wanted);
  return areAlike ? { way: 'in-place', edits: merged(entry), doubts: ['other-environments'] } : undefined;
}
