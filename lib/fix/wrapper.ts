import { hclOf } from '../plan/hcl.js';
import type { Value } from '../plan/value.js';
import { referencesIn, sourceOf } from '../source/syntax/tree.js';
import type { Hop } from '../source/traced.js';
import { isNeverNull } from '../source/variation.js';
import { wrap } from './editing/edits.js';
import { isHeredoc } from './editing/hcl.js';
import type { Edit } from './fix.js';

/** Code that is put around a value, so that it gives what the service returns. */
export interface Wrapper {
  readonly before: string;
  readonly after: string;
  /** What it makes of a text. Undefined for one that it takes out, and for a wrapper of collections. */
  readonly apply?: (text: string) => string | undefined;
  /** What it gives an error for: null, as most functions do, or also some texts, as `tonumber()` does. */
  readonly refuses?: 'nothing' | 'texts';
}

const call = (before: string, after: string, apply: (text: string) => string): Wrapper => ({ before, after, apply });

export const NORMALISERS: readonly Wrapper[] = [
  call('lower(', ')', (text) => text.toLowerCase()),
  call('upper(', ')', (text) => text.toUpperCase()),
  call('chomp(', ')', (text) => text.replace(/\r?\n$/, '')),
  call('trimspace(', ')', (text) => text.trim()),
  call('trimsuffix(', ', ".")', (text) => text.replace(/\.$/, '')),
  call('trimsuffix(', ', "/")', (text) => text.replace(/\/$/, '')),
  call('trimprefix(', ', "/")', (text) => text.replace(/^\//, '')),
  call('trimprefix(', ', "https://")', (text) => text.replace(/^https:\/\//, '')),
  {
    ...call('tostring(tonumber(', '))', (text) => (/^-?[\d.]{1,15}$/.test(text) ? String(Number(text)) : text)),
    refuses: 'texts',
  },
  call('lower(trimsuffix(', ', "."))', (text) => text.toLowerCase().replace(/\.$/, '')),
  call('lower(replace(', ', " ", ""))', (text) => text.toLowerCase().replaceAll(' ', '')),
  call('format("%s.", trimsuffix(', ', "."))', (text) => text.replace(/\.?$/, '.')),
  call('format("%s/", trimsuffix(', ', "/"))', (text) => text.replace(/\/?$/, '/')),
];

export const SORTED: Wrapper = { before: 'sort(', after: ')' };
export const COMPACT_JSON: Wrapper = { before: 'jsonencode(jsondecode(', after: '))', refuses: 'texts' };

export const WITHOUT_EMPTY: Wrapper = {
  before: '{ for key, value in ',
  after: ' : key => value if value != "" }',
  apply: (text) => text || undefined,
};

/** Gives `code` in the place of one value, and all others as they are. */
export const exchanging = (reference: string, value: Value, code: string): Wrapper => ({
  before: `${reference} == ${hclOf(value)} ? ${code} : `,
  after: '',
  apply: (text) => (text === value ? undefined : text),
  refuses: 'nothing',
});

/** `== []` is false for an empty list of texts, and `length()` refuses null. */
export const nullIfNoItems = (reference: string): Wrapper => ({
  before: `try(length(${reference}), 0) == 0 ? null : `,
  after: '',
  apply: (text) => text,
  refuses: 'nothing',
});

/** An earlier run has put it there. */
export function isWrappedIn({ before }: Wrapper, { expression }: Hop): boolean {
  const source = sourceOf(expression);
  return (
    source.startsWith(before) || source.startsWith(`try(${before}`) || source.includes(` == null ? null : ${before}`)
  );
}

/**
 * Puts it around a value, so that what it would refuse passes as it did: another workspace may give null there, or a
 * word in place of a number. `isRequired` says that null is an error already.
 */
export function wrapped(hop: Hop, { before, after, refuses }: Wrapper, isRequired: boolean): Edit[] | undefined {
  const { expression, context } = hop;
  const source = sourceOf(expression);
  const isDocument = isHeredoc(expression) || (expression.kind === 'call' && /file$/.test(expression.name));
  if (refuses === 'texts' && !isDocument && referencesIn(expression).length > 0)
    return source.includes('\n') ? undefined : wrap(expression, `try(${before}`, `${after}, ${source})`);
  if (refuses || isRequired || isNeverNull(expression, context)) return wrap(expression, before, after);
  return expression.kind === 'traversal' && !source.includes('\n')
    ? wrap(expression, `${source} == null ? null : ${before}`, after)
    : wrap(expression, `try(${before}`, `${after}, null)`);
}
