import { Refusal } from '../../plan/refusal.js';

const ROLES = ['plan', 'apply', 'version', 'debug', 'meta'] as const;

export interface DropKey {
  /** Empty for a file at the top of the drop. */
  readonly stack: string;
  readonly run: string;
  /**
   * The folder that the file lies in, from where its stack's name begins. Whoever may write there may write the stacks
   * in and under it, so the file's metadata can name those, and no other.
   */
  readonly folder: string;
  /** What its name says that it is. The content decides, where it can. */
  readonly role?: (typeof ROLES)[number];
}

const GROUPS: Readonly<Record<string, string>> = {
  '{stack}': '(?<stack>.+)',
  '{run}': '(?<run>[^/]+)',
  '{file}': '(?<file>[^/]+)',
  '*': '[^/]*',
};

/** Reads a path under the drop. */
// Bounded: an S3 key has at most 1,024 bytes, a file's path some thousands, and the pattern is the operator's own.
export function parseDropKey(path: string, pattern: string): DropKey {
  const source = pattern.replace(/\{\w+\}|[^\w/]/g, (token) => GROUPS[token] ?? `\\${token}`);
  const isAtTop = !path.includes('/') && pattern === '{stack}/{file}';
  const match = isAtTop ? undefined : new RegExp(`^${source}$`, 'ds').exec(path);
  const parts = isAtTop ? { stack: '', file: path } : match?.groups;
  if (!parts?.file) throw new Refusal({ reason: 'layout', pattern });

  const segments = parts.file.replace(/\.gz$/, '').split('.');
  const role = roleIn(parts.file);
  const named = segments.slice(0, role ? segments.lastIndexOf(role) : Math.max(1, segments.length - 1)).join('.');
  const [start = 0, end = 0] = match?.indices?.groups?.stack ?? [];
  const folderEnd = path.lastIndexOf('/');
  return {
    stack: cleanStack(parts.stack ?? ''),
    run: ('run' in parts && parts.run) || named,
    folder: folderEnd < end ? '' : cleanStack(path.slice(start, folderEnd)),
    role,
  };
}

export const roleIn = (name: string): DropKey['role'] =>
  name
    .split('.')
    .findLast((segment): segment is NonNullable<DropKey['role']> => ROLES.some((role) => role === segment));

/**
 * The stack of a Terragrunt unit or an Atlantis project. Under `{stack}/{run}/{file}`, the pipeline of `prod/web` can
 * write `prod/web/plan.txt`, a run of `prod`. Its unit `db` must not pass for `prod/db`, so there it is `prod/[db]`.
 */
export function unitStack(stack: string, unit: string | undefined, pattern: string): string {
  const name = cleanStack(unit ?? '');
  return cleanStack(`${stack}/${name === '' || pattern.endsWith('{stack}/{file}') ? name : `[${name}]`}`);
}

/** No empty steps, and none that lead out of where it is. */
export const cleanStack = (name: string): string =>
  name
    .split(/[/\\]/)
    .filter((step) => !/^\.{0,2}$/.test(step))
    .join('/');

/** The path that `parseDropKey` reads as this stack and run. */
export const dropKeyFor = (pattern: string, stack: string, run: string, suffix: string): string =>
  pattern.replace(
    /\{\w+\}|\*/g,
    (token) => ({ '{stack}': stack, '{run}': run, '{file}': `${run}.${suffix}` })[token] ?? 'push',
  );
