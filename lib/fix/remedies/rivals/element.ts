import { entryOf, is } from '../../../plan/value.js';
import type { Instance } from '../../../source/scope.js';
import { indentOf, textBefore } from '../../../source/syntax/lines.js';
import { type Expression, sourceOf } from '../../../source/syntax/tree.js';
import { keysOf, membersOf, select } from '../../../source/traced.js';
import { addMember, extend, insert } from '../../editing/edits.js';
import { indented } from '../../editing/hcl.js';
import type { Edit } from '../../fix.js';
import type { Workspace } from '../../workspace.js';

/** In `ingress = [{ … }]` an element needs every key of this provider version. The state or another element has them. */
export function keysOfElements(owner: Instance, attribute: string, workspace: Workspace): string[] {
  const live = entryOf(workspace.plan.state?.get(owner.address) ?? null, attribute);
  const [stored] = is(live, 'list') ? live.items : [];
  if (stored && is(stored, 'mapping')) return [...stored.entries.keys()];
  const [written] = membersOf(select(owner.body(), attribute));
  return written ? keysOf(written) : [];
}

/** Adds an object with these fields to a list that is written out; with a `collection`, one for each of its members. */
export function asElement(
  list: Expression,
  keys: readonly string[],
  fields: ReadonlyMap<string, string>,
  comments: readonly string[],
  collection: string | undefined,
): Edit[] | undefined {
  // A list that is computed has a type, which may not take the new element.
  if (list.kind !== 'tuple' || [...fields.keys()].some((field) => !keys.includes(field))) return undefined;
  const unset = keys.filter((key) => !fields.has(key)).map((key) => [key, 'null']);
  const entries = [...fields, ...unset].map(([key, text]) => `${key} = ${text}`);
  if (collection) {
    // On one line, since `terraform fmt` indents a line that both closes and opens brackets in a way of its own.
    const loop = `[for key, value in ${collection} : { ${entries.join(', ')} }]`;
    return comments.length > 0 || loop.includes('\n') ? undefined : extend(list, 'concat', loop);
  }
  const object = `{\n${indented([...comments, ...entries].join('\n'))}\n}`;
  const close = { file: list.file, start: list.end - 1, end: list.end };
  if (textBefore(close).trim() === '' && list.items.length > 0) return addMember(list, object);
  const continued = indented(object, indentOf(list)).trimStart();
  const last = list.items.at(-1);
  if (last) return [insert(list.file, last.end, `, ${continued}`)];
  return sourceOf(list) === '[]' ? [{ ...insert(list.file, close.start, continued), separator: ', ' }] : undefined;
}
