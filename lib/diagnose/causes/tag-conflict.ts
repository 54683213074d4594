import { isTag } from '../../knowledge/conventions.js';
import { freshnessIn } from '../../knowledge/machine-made.js';
import { schemaAt } from '../../knowledge/schema.js';
import { same } from '../../plan/diff/canonical.js';
import { contains, entryOf, is, scalarText, type Value } from '../../plan/value.js';
import type { Observation, Rule } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { likelyVerdict, restingOn } from '../verdict.js';

/** The last apply wrote the tag to `tags_all` alone, as a default tag, and only the refresh has moved it to `tags`. */
function wasDefaultTag({ resourceDrift, names, before }: Observation): boolean {
  const applied = (map: string): Value => entryOf(entryOf(resourceDrift?.before ?? null, map), names[1] ?? '');
  return applied('tags') === null && applied('tags_all') === before;
}

/** While `default_tags` hold an unknown value, the provider takes each of them for the resource's own, and removes it. */
export const unknownDefaultTags: Rule = (seen) => {
  const { names, after, change } = seen;
  if (names.length !== 2 || names[0] !== 'tags' || after !== null || change.action !== 'update') return undefined;
  const [tags = null, allTags = null] = ['tags', 'tags_all'].map((name) => entryOf(change.after, name));
  const losesAllDefaults = is(allTags, 'unknown') || (same(tags, allTags) && wasDefaultTag(seen));
  if (!losesAllDefaults || contains(tags, 'unknown') || !freshnessIn(entryOf(change.before, 'tags_all'), []))
    return undefined;
  return likelyVerdict('volatile-input', { kind: 'unknown-default-tags' }, { kind: 'pin', made: 'default-tag' });
};

export const tagConflict: Rule = (seen) => {
  const { before, after, names, change, type } = seen;
  if (!isTag(seen) || seen.difference.shape !== 'value') return undefined;
  if (after === '') return likelyVerdict('tag-conflict', { kind: 'empty-tag' }, { kind: 'omit', what: 'empty-tag' });
  if (names.length !== 2 || names[0] !== 'tags' || seen.mirrored || before !== null) return undefined;
  // Taking it out of `default_tags` instead would take it off every other resource.
  const repeated = (what: 'repeated-tag' | 'tag-if-repeated'): Verdict =>
    likelyVerdict('tag-conflict', { kind: 'repeated-tag' }, { kind: 'omit', what });
  const inAllTags = scalarText(entryOf(entryOf(change.after, 'tags_all'), names[1] ?? ''));
  if (inAllTags !== undefined && inAllTags === scalarText(after))
    return restingOn('structure', 'in-tags-all', repeated('repeated-tag'));
  // Text hides a `tags_all` that does not change, and providers under 3.38 have none.
  const mayHideAllTags =
    seen.format === 'text' &&
    change.action === 'update' &&
    type.startsWith('aws_') &&
    (!schemaAt({ ...seen, names: ['tags'] }) || schemaAt({ ...seen, names: ['tags_all'] }));
  return mayHideAllTags ? repeated('tag-if-repeated') : undefined;
};
