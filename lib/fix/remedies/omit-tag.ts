import { isBlank, unmarked } from '../../plan/value.js';
import { originOf, providerOf, valueAt } from '../../source/origin.js';
import type { Traced } from '../../source/traced.js';
import { variationOf } from '../../source/variation.js';
import type { Doubt, Edit, Proposal } from '../fix.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';
import { WITHOUT_EMPTY } from '../wrapper.js';

/** Leaves out a tag that repeats one of the provider's `default_tags`, or that is empty and so never written. */
export function omitTag(symptom: Symptom, workspace: Workspace): Proposal | undefined {
  const { origin, difference, instance, change, path } = symptom;
  if (origin.rest.length > 0) return undefined;
  const respelling = new Respelling(symptom, workspace);
  if (symptom.verdict.reason.kind === 'written-twice') {
    // Without a default tag, every other resource would lose it too.
    const edits = origin.instance === instance ? respelling.removal(origin.traced) : undefined;
    return edits && { way: 'in-place', edits };
  }
  const inherited = defaultTag(symptom);
  if (unmarked(difference.after) !== '') {
    const isRepeated = origin.instance === instance && inherited?.value === difference.after;
    const standIn = inherited?.trail.find(({ whole }) => whole);
    // `Env = "prod"` repeats `Env = local.env` only for as long as nothing can give that another value.
    const isFixed = inherited && variationOf(inherited, workspace.tree) === 'fixed';
    const repeats = (): Edit[] | undefined => standIn && respelling.removal(origin.traced, standIn);
    const edits = isRepeated ? ((isFixed ? respelling.removal(origin.traced) : undefined) ?? repeats()) : undefined;
    return edits && { way: 'in-place', keepsMeaning: true, edits };
  }
  if (origin.traced.value !== '') return undefined;
  const live = valueAt(change.before, path);
  // It blanks out a default tag, which would come through without it.
  const isInherited = origin.instance === instance && inherited !== undefined;
  if (
    isInherited &&
    inherited.value !== '' &&
    inherited.value !== live &&
    inherited.value !== valueAt(change.before, ['tags_all', ...path.slice(1)])
  )
    return undefined;
  const tags = originOf(instance, path.slice(0, -1), change.after).traced;
  const edits = respelling.removal(origin.traced) ?? respelling.wrapping(tags, WITHOUT_EMPTY);
  const doubts: Doubt[] = isBlank(live) || live === inherited?.value ? [] : ['takes-tag-off'];
  return edits && { way: 'in-place', keepsMeaning: true, edits, doubts };
}

/** Undefined if the provider plainly has no such default tag. */
function defaultTag({ instance, path }: Symptom): Traced | undefined {
  const provider = providerOf(instance);
  const origin = provider && originOf(provider, ['default_tags', 0, 'tags', ...path.slice(1)], null);
  return origin?.isUnset ? undefined : origin?.traced;
}
