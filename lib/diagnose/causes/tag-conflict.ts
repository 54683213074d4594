import { isTag } from '../../knowledge/conventions.js';
import { schemaAt } from '../../knowledge/schema.js';
import { same } from '../../plan/diff/canonical.js';
import { contains, entryOf, is, scalarText, type Value } from '../../plan/value.js';
import { freshnessIn } from '../origin.js';
import { code, likelyAdvice, restingOn } from '../phrases.js';
import type { Observation, Rule } from '../rule.js';

/** The last apply wrote the tag to `tags_all` alone, as a default tag, and only the refresh has moved it to `tags`. */
function wasDefaultTag({ resourceDrift, names, before }: Observation): boolean {
  const applied = (map: string): Value => entryOf(entryOf(resourceDrift?.before ?? null, map), names[1] ?? '');
  return applied('tags') === null && applied('tags_all') === before;
}

/** While `default_tags` hold an unknown value, the provider takes each of them for the resource's own, and removes it. */
export const unknownDefaultTags: Rule = (seen) => {
  const { names, after, change, shown } = seen;
  if (names.length !== 2 || names[0] !== 'tags' || after !== null || change.action !== 'update') return undefined;
  const [tags = null, allTags = null] = ['tags', 'tags_all'].map((name) => entryOf(change.after, name));
  const losesAllDefaults = is(allTags, 'unknown') || (same(tags, allTags) && wasDefaultTag(seen));
  if (!losesAllDefaults || contains(tags, 'unknown') || !freshnessIn(entryOf(change.before, 'tags_all'), []))
    return undefined;
  return likelyAdvice(
    'volatile-input',
    `The provider's \`default_tags\` take a new value in every run, as \`timestamp()\` gives it. It cannot see them while it plans, so ${code(shown.path)} seems to go.`,
    'Give that default tag a value that is known while planning and stays the same, such as a variable, or leave it out.',
  );
};

export const tagConflict: Rule = (seen) => {
  const { before, after, names, shown, change, type } = seen;
  const path = code(shown.path);
  if (!isTag(seen) || seen.difference.shape !== 'value') return undefined;
  if (after === '') {
    return likelyAdvice(
      'tag-conflict',
      `${path} is set to an empty value, which some providers never write: the tag stays as it was, and the diff comes back.`,
      `Give ${path} a value that is not empty, or leave the tag out if nothing reads it.`,
    );
  }
  if (names.length !== 2 || names[0] !== 'tags' || seen.mirrored || before !== null) return undefined;
  const why = `${path} changes in \`tags\` but not in \`tags_all\`: the provider's \`default_tags\` already give the resource this tag.`;
  // Taking it out of `default_tags` instead would take it off every other resource.
  const remedy = `take ${path} out of this resource's \`tags\`, and leave \`default_tags\` as they are.`;
  const inAllTags = scalarText(entryOf(entryOf(change.after, 'tags_all'), names[1] ?? ''));
  if (inAllTags !== undefined && inAllTags === scalarText(after)) {
    const verdict = likelyAdvice('tag-conflict', why, `Set the tag in one place: ${remedy}`);
    return restingOn('structure', '`tags_all` already has the tag', verdict);
  }
  // Text hides a `tags_all` that does not change, and providers under 3.38 have none.
  const mayHideAllTags =
    seen.format === 'text' &&
    change.action === 'update' &&
    type.startsWith('aws_') &&
    (!schemaAt({ ...seen, names: ['tags'] }) || schemaAt({ ...seen, names: ['tags_all'] }));
  return mayHideAllTags
    ? likelyAdvice('tag-conflict', why, `If \`default_tags\` have it with this value, ${remedy}`)
    : undefined;
};
