import { isBlank, unmarked } from '../../plan/value.js';
import { originOf, providerOf, valueAt } from '../../source/origin.js';
import type { Traced } from '../../source/traced.js';
import type { Proposal } from '../fix.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** Leaves out a tag that repeats one of the provider's `default_tags`, or that is empty and so never written. */
export function omitTag(symptom: Symptom, workspace: Workspace): Proposal | undefined {
  const { origin, difference, instance, change, path } = symptom;
  if (origin.rest.length > 0) return undefined;
  const respelling = new Respelling(symptom, workspace);
  const inherited = defaultTag(symptom);
  if (unmarked(difference.after) !== '') {
    const isRepeated = origin.instance === instance && inherited?.value === difference.after;
    const standIn = inherited?.trail.find(({ whole }) => whole);
    const edits = isRepeated ? respelling.removal(origin.traced, standIn) : undefined;
    return edits && { way: 'in-place', safety: 'safe', edits };
  }
  if (origin.traced.value !== '') return undefined;
  const tags = originOf(instance, path.slice(0, -1), change.after).traced;
  const edits =
    respelling.removal(origin.traced) ??
    respelling.wrapping(tags, '{ for key, value in ', ' : key => value if value != "" }', (text) => text !== '');
  if (!edits) return undefined;
  const live = valueAt(change.before, path);
  const staysAsItIs = isBlank(live) || live === inherited?.value;
  return staysAsItIs
    ? { way: 'in-place', safety: 'safe', edits }
    : { way: 'in-place', safety: 'review', edits, doubts: ['takes-tag-off'] };
}

function defaultTag({ instance, path }: Symptom): Traced | undefined {
  const provider = providerOf(instance);
  return provider && originOf(provider, ['default_tags', 0, 'tags', ...path.slice(1)], null).traced;
}
