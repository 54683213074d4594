import * as z from 'zod';
import type { Metadata } from '../../history/runs/run.js';
import { maskPatterns } from '../../mask/patterns.js';
import { MODES } from '../../plan/model.js';
import type { MetadataFault } from '../../report/errors/metadata.js';
import { cleanStack, type DropKey } from './drop-key.js';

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

const FIELDS: { readonly [Field in keyof Metadata]-?: z.ZodType<Metadata[Field]> } = {
  stack: name(1024).transform(cleanStack),
  run: name(200),
  time: z.union([z.string(), z.number()]).transform(parseTime).pipe(z.number()),
  commit: name(100),
  branch: name(300).transform((branch) => branch.replace(/^(?:refs\/heads\/|(?:refs\/remotes\/)?origin\/)/, '')),
  url: z
    .url({ protocol: /^https?$/ })
    .max(1000)
    .transform(withoutCredentials),
  mode: z.enum(MODES),
  applied: z.union([z.boolean(), z.literal('failed'), z.stringbool()]),
  serial: z.coerce.number().int(),
};

export const isMetadataField = (key: string): boolean => Object.hasOwn(FIELDS, key);

/** Takes the fields that can be used, and says what is wrong with the others. */
export function parseMetadata(given: Readonly<Record<string, unknown>>): {
  metadata: Metadata;
  faults: MetadataFault[];
} {
  const fields = new Map<string, unknown>();
  const faults: MetadataFault[] = [];
  for (const [field, schema] of Object.entries(FIELDS)) {
    // An unset variable in a pipeline leaves an empty value.
    if ((given[field] ?? '') === '') continue;
    const result = schema.safeParse(given[field]);
    if (result.success) fields.set(field, result.data);
    else faults.push({ kind: 'invalid', field: field as keyof Metadata });
    // Whatever was meant, it was probably not "complete", which alone can resolve a finding.
    if (!result.success && field === 'mode') fields.set(field, 'targeted');
  }
  return { metadata: Object.fromEntries(fields), faults };
}

/**
 * The metadata of a dropped file.
 * @param given what came with the file
 * @param sidecar the file's content, if it is a `meta.json`
 */
export function metadataOfUpload(
  given: Readonly<Record<string, unknown>>,
  sidecar: Readonly<Record<string, unknown>>,
  { stack: home, folder }: Pick<DropKey, 'stack' | 'folder'>,
): { metadata: Metadata; faults: MetadataFault[] } {
  const parsed = parseMetadata({ ...given, ...sidecar });
  const { stack, ...metadata } = parsed.metadata;
  const faults = [...parsed.faults];

  // `Branch` or `ref` may be the branch that it lacks. Beside a branch, a field of the user's own does no harm.
  const isMisspelled = (field: string): boolean => isMetadataField(field.trim().toLowerCase());
  const unknown = Object.keys(sidecar).filter((field) => !isMetadataField(field));
  const refused = metadata.branch === undefined ? unknown : unknown.filter(isMisspelled);
  if (refused.length > 0) faults.push({ kind: 'unknown-field' });
  if (refused.some((field) => field.trim().toLowerCase() === 'mode')) metadata.mode = 'targeted';

  if (!stack || stack === home) return { metadata, faults };
  if (folder !== '' && `${stack}/`.startsWith(`${folder}/`)) return { metadata: { ...metadata, stack }, faults };
  return { metadata, faults: [...faults, { kind: 'foreign-stack' }] };
}
