import * as z from 'zod';
import type { Metadata } from '../../history/runs/run.js';
import { maskPatterns } from '../../mask/patterns.js';
import { MODES } from '../../plan/model.js';
import { cleanStack } from './drop-key.js';

const name = (most: number): z.ZodType<string> =>
  z.union([z.string(), z.number()]).transform(String).pipe(z.string().trim().min(1).max(most));

function parseTime(value: string | number): number {
  // Seconds since the epoch have ten digits for the next two centuries.
  if (/^\d{10}(?:\.\d+)?$/.test(String(value))) return Math.round(Number(value) * 1000);
  if (/^\d{13}$/.test(String(value))) return Number(value);
  return /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*(?:Z|[+-]\d\d:?\d\d)$/.test(String(value))
    ? Date.parse(String(value))
    : Number.NaN;
}

function withoutCredentials(link: string): string {
  const url = Object.assign(new URL(link), { username: '', password: '' });
  return maskPatterns(url.href) === url.href
    ? url.href
    : url.origin + (maskPatterns(url.origin + url.pathname) === url.origin + url.pathname ? url.pathname : '');
}

const FIELDS: {
  readonly [Field in keyof Metadata]-?: readonly [schema: z.ZodType<Metadata[Field]>, expected: string];
} = {
  stack: [name(1024).transform(cleanStack), 'a name'],
  run: [name(200), 'a name of at most 200 characters'],
  time: [
    z.union([z.string(), z.number()]).transform(parseTime).pipe(z.number()),
    'a time with its zone, such as 2027-01-31T09:00:00Z',
  ],
  commit: [name(100), 'a commit'],
  branch: [
    name(300).transform((branch) => branch.replace(/^(?:refs\/heads\/|(?:refs\/remotes\/)?origin\/)/, '')),
    'a branch',
  ],
  url: [
    z
      .url({ protocol: /^https?$/ })
      .max(1000)
      .transform(withoutCredentials),
    'an http or https URL',
  ],
  mode: [z.enum(MODES), `one of ${MODES.join(', ')}`],
  applied: [z.union([z.boolean(), z.literal('failed'), z.stringbool()]), 'true, false or failed'],
  serial: [z.coerce.number().int(), 'a whole number'],
};

export const isMetadataField = (key: string): boolean => Object.hasOwn(FIELDS, key);

/** Takes the fields that can be used, and says what is wrong with the others. `home` is the stack that the path names. */
export function parseMetadata(
  given: Readonly<Record<string, unknown>>,
  home: string,
): { metadata: Metadata; faults: string[] } {
  const fields = new Map<string, unknown>();
  const faults: string[] = [];
  for (const [field, [schema, expected]] of Object.entries(FIELDS)) {
    // An unset variable in a pipeline leaves an empty value.
    if ((given[field] ?? '') === '') continue;
    const result = schema.safeParse(given[field]);
    if (result.success) fields.set(field, result.data);
    else faults.push(`"${field}" is not ${expected}`);
    // Whatever was meant, it was probably not "complete", which alone can resolve a finding.
    if (!result.success && field === 'mode') fields.set(field, 'targeted');
  }
  const stack = fields.get('stack') as string | undefined;
  const isUnderHome = home === '' || stack === undefined || `${stack}/`.startsWith(`${home}/`);
  if (!isUnderHome) faults.push('"stack" names a stack outside the folder that the file was dropped in');
  if (!isUnderHome || stack === home || stack === '') fields.delete('stack');
  return { metadata: Object.fromEntries(fields), faults };
}
