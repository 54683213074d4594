import type { AwsObject } from './aws-object.js';

// Many writes name an object and leave it as it was: CreateLogStream names its log group, and RunInstances its security
// groups. So an event counts only if its name speaks of the object itself, or of an attribute that was changed.

const wordsOf = (text: string): Set<string> => new Set(text.split(' '));

const EDITS = wordsOf('put set update modify change replace create enable disable authorize revoke');
const DELETIONS = wordsOf('delete terminate deregister release revoke schedule');
/** These change the object only with an attribute: StopLogging does, and StopInstances does not. */
const ATTRIBUTE_EDITS = wordsOf(
  'add remove attach detach associate disassociate register deregister delete start stop',
);
const FILLERS = wordsOf('attribute configuration config rule version db resource deletion to from for');

/** `tags`, `Tagging` and `Untag` are one word, as are `policy` and `policies`. */
const stem = (word: string): string =>
  word
    .replace(/^(?:untag|tagging)$/, 'tag')
    .replace(/ies$/, 'y')
    .replace(/s$/, '');

/** `ModifyDBInstance` is modify, db, instance. Lambda's end in a version, `20150331v2`, which has no capital. */
const stemsOfEvent = (name: string): string[] =>
  (name.match(/[A-Z][a-z]{1,40}|[A-Z]{1,10}(?![a-z])/g) ?? []).map((word) => stem(word.toLowerCase()));

export const isOfKind = (word: string, { kinds }: AwsObject): boolean => kinds.some((kind) => kind.includes(word));

/** Whether an event of this name can have made the change. */
export function canExplain(eventName: string, object: AwsObject): boolean {
  const [verb = '', ...nouns] = stemsOfEvent(eventName);
  const changed = new Set(object.changed.flatMap((attribute) => attribute.split('_').map(stem)));
  if (verb === 'tag') return changed.has(verb) && !object.isDeleted;

  const topic = nouns.find((word) => !isOfKind(word, object) && !FILLERS.has(word));
  const isOfWhole = topic === undefined && nouns.some((word) => isOfKind(word, object));
  if (object.isDeleted) return isOfWhole && DELETIONS.has(verb);
  // DeleteBucketEncryption leaves the default, which reads as an edit. PutBucketPolicy is of another setting.
  if (object.isSetting) return isOfWhole && nouns.length > 1 && (EDITS.has(verb) || verb === 'delete');
  if (topic !== undefined) return changed.has(topic) && (EDITS.has(verb) || ATTRIBUTE_EDITS.has(verb));
  const isOnlyTags = object.changed.length > 0 && object.changed.every((name) => /^tags(?:_all)?$/.test(name));
  return isOfWhole && EDITS.has(verb) && !isOnlyTags;
}
