import { builtInTable, hasTable } from '../../../lib/knowledge/schemas/built-in.js';
import { decodeField, OBJECT } from '../../../lib/knowledge/schemas/table.js';
import { memoized } from '../../../lib/util/memoize.js';
import type { Page } from './pages.js';

/** WAF's statements hold themselves, and would have millions of paths. */
const DEEPEST = 7;

/** The paths of a resource type; none for a type that does not exist. */
export type PathsOf = (type: string) => readonly string[];

/** From the provider's schema table or, where it has none, from its docs. */
export function pathsFrom(pages: readonly Page[]): PathsOf {
  return memoized((type) =>
    hasTable(type)
      ? pathsInTable(type, type, DEEPEST)
      : [...new Set(pages.find((page) => page.type === type)?.arguments.map(({ path }) => path))],
  );
}

function pathsInTable(type: string, key: string, depth: number): string[] {
  const fields: Record<string, string> = JSON.parse(builtInTable(type)?.get(key) ?? '{}');
  return Object.entries(fields).flatMap(([name, field]) => {
    const held = decodeField(field).type.replace(/^[LS]+/, '');
    const below = held.startsWith(OBJECT) && depth > 1 ? pathsInTable(type, held, depth - 1) : [];
    return [name, ...below.map((path) => `${name}.${path}`)];
  });
}

/** The path that a name, or the end of a path, stands for. Undefined if it could be either of two. */
export function fullPath(name: string, paths: readonly string[]): string | undefined {
  if (paths.includes(name)) return name;
  const [only, other] = paths.filter((path) => path.endsWith(`.${name}`));
  return other ? undefined : only;
}
