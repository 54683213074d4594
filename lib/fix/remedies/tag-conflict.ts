import { code } from '../../diagnose/phrases.js';
import { isBlank, unmarked } from '../../plan/value.js';
import { originOf, providerOf, valueAt } from '../../source/origin.js';
import type { Traced } from '../../source/traced.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import type { Remedy } from '../workspace.js';

const cause = 'tag-conflict';

export const tagConflict: Remedy = (symptom, workspace) => {
  const { origin, difference, attribute, instance, change, path } = symptom;
  if (symptom.cause !== cause || !symptom.survived || origin.rest.length > 0) return undefined;
  const respelling = new Respelling(symptom, workspace);
  const inherited = defaultTag(symptom);
  const tag = code(attribute.path);
  if (unmarked(difference.after) !== '') {
    const isRepeated = origin.instance === instance && inherited?.value === difference.after;
    const standIn = inherited?.trail.find(({ whole }) => whole);
    const edits = isRepeated ? respelling.removal(origin.traced, standIn) : undefined;
    return (
      edits && {
        cause,
        safety: 'safe',
        edits,
        why: `${tag} repeats one of the provider's \`default_tags\`, which the resource gets anyway.`,
      }
    );
  }
  if (origin.traced.value !== '') return undefined;
  const tags = originOf(instance, path.slice(0, -1), change.after).traced;
  const edits =
    respelling.removal(origin.traced) ??
    respelling.wrapping(tags, '{ for key, value in ', ' : key => value if value != "" }', (text) => text !== '');
  const live = valueAt(change.before, path);
  const staysAsItIs = isBlank(live) || live === inherited?.value;
  const why = `${tag} is empty, and the provider never writes an empty tag. The patch leaves it out${staysAsItIs ? '' : ', so the next apply takes the old value off'}.`;
  return edits && { cause, safety: staysAsItIs ? 'safe' : 'review', edits, why };
};

function defaultTag({ instance, path }: Symptom): Traced | undefined {
  const provider = providerOf(instance);
  return provider && originOf(provider, ['default_tags', 0, 'tags', ...path.slice(1)], null).traced;
}
