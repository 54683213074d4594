import { is, scalarText, type Value } from '../../plan/value.js';
import { nameOf } from '../../source/module.js';
import type { Scope } from '../../source/scope.js';
import { indentOf } from '../../source/syntax/lines.js';
import {
  allWithin,
  argumentsWithin,
  type Block,
  type Expression,
  encloses,
  type Range,
  referencesIn,
  sourceOf,
} from '../../source/syntax/tree.js';

/** As `jsonencode()` writes it: no spaces, sorted keys, and `<`, `>` and `&` escaped. */
export function jsonOf(value: Value): string {
  if (is(value, 'list')) return `[${value.items.map(jsonOf).join(',')}]`;
  if (is(value, 'mapping')) {
    const keys = [...value.entries.keys()].sort();
    return `{${keys.map((key) => `${jsonOf(key)}:${jsonOf(value.entries.get(key) ?? null)}`).join(',')}}`;
  }
  if (typeof value !== 'string') return scalarText(value) ?? 'null';
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, escaped);
}

/** Indents each line but for those of heredocs, whose spaces are content. */
export function indented(text: string, indent = '  '): string {
  let marker: string | undefined;
  return text
    .split('\n')
    .map((line) => {
      const isContent = marker !== undefined;
      marker = isContent ? (line.trim() === marker ? undefined : marker) : /<<-?(\w+)\r?$/.exec(line)?.[1];
      return isContent || line.trim() === '' ? line : indent + line;
    })
    .join('\n');
}

export const blockText = (header: string, lines: readonly string[]): string =>
  lines.length > 0 ? `${header} {\n${indented(lines.join('\n'))}\n}` : `${header} {}`;

/** The block that has Terraform forget a resource, and destroy nothing. It needs Terraform 1.7. */
export const forgetting = (resource: Block, comments: readonly string[] = []): string =>
  blockText('removed', [...comments, `from = ${nameOf(resource)}`, '', blockText('lifecycle', ['destroy = false'])]);

/** The comments in a block that copies of its values would leave behind. */
export function commentsIn(block: Block, { configuration }: Scope): string[] {
  const values = argumentsWithin(block).map(({ value }) => value);
  return configuration.parser
    .comments(block.file)
    .filter((comment) => encloses(block, comment) && !values.some((value) => encloses(value, comment)))
    .map((comment) => sourceOf(comment).trimEnd());
}

export const isHeredoc = ({ file, start }: Range): boolean => file.text.startsWith('<<', start);

/** The source of a range, with other text for some ranges inside it. */
export function withReplaced(range: Range, replacements: readonly (Range & { readonly text: string })[]): string {
  let [text, position] = ['', range.start];
  for (const { start, end, text: fresh } of replacements.toSorted((one, other) => one.start - other.start)) {
    text += range.file.text.slice(position, start) + fresh;
    position = end;
  }
  return text + range.file.text.slice(position, range.end);
}

/**
 * An expression's source, to be written elsewhere. `renames` gives other text for the start of a reference, such as
 * `{ 'each.value': 'ingress.value' }`.
 */
export function copyOf(expression: Expression, renames: Readonly<Record<string, string>> = {}): string {
  const replacements = referencesIn(expression).flatMap((reference) => {
    const head = { ...reference, end: reference.steps[0]?.end ?? reference.end };
    return Object.hasOwn(renames, sourceOf(head)) ? [{ ...head, text: renames[sourceOf(head)] as string }] : [];
  });
  const text = withReplaced(expression, replacements);
  return allWithin(expression).some(isHeredoc) ? text : text.replaceAll(`\n${indentOf(expression)}`, '\n');
}
