import type { KnowledgeEntry, LinkedRival, OwnerEntry } from '../../knowledge/entry.js';
import { hasTable } from '../../knowledge/schemas/built-in.js';
import { hasPath, typesLike } from '../../knowledge/schemas/search.js';
import { ENTRY_ERRORS } from '../../report/errors/knowledge.js';

export interface EntryFault {
  /** Within the entry, such as `['paths', 1]`. */
  readonly at: readonly (string | number)[];
  readonly message: string;
}

/** What an entry says that the providers have: one of `types`, and in it `path`. */
interface Mention {
  readonly at: EntryFault['at'];
  readonly types: readonly string[];
  readonly path?: string;
}

/** The types and attributes of an entry that its provider's schema lacks. A provider with no table is not checked. */
export function unknownNames(entry: KnowledgeEntry): EntryFault[] {
  const isExcused = (name: string): boolean => entry.notInSchema?.includes(name) ?? false;
  const isChecked = ({ types, path }: Mention): boolean =>
    types.every((type) => hasTable(type) && !isExcused(type)) && !(path && isExcused(path));
  const missing = mentionsIn(entry).filter((mention) => isChecked(mention) && !exists(mention));
  const types = missing.filter(({ path }) => path === undefined);
  // A misspelled type has none of the attributes either, which is no news.
  return (types.length > 0 ? types : missing).map(({ at, types, path }) => ({
    at,
    message: ENTRY_ERRORS.unknownName(types, path),
  }));
}

const exists = ({ types, path }: Mention): boolean =>
  types.flatMap(typesLike).some((type) => path === undefined || hasPath(type, path));

function mentionsIn(entry: KnowledgeEntry): Mention[] {
  const { types } = entry;
  const paths = 'paths' in entry ? entry.paths : [];
  const beside = (at: Mention['at'], name: string): Mention[] =>
    paths.map((path) => ({ at, types, path: [...path.split('.').slice(0, -1), name].join('.') }));
  const remedy = 'remedy' in entry ? entry.remedy : undefined;
  return [
    ...types.map((type, index) => ({ at: ['types', index], types: [type] })),
    ...paths.map((path, index) => ({ at: ['paths', index], types, path })),
    ...(remedy?.kind === 'move-argument' ? beside(['remedy', 'to'], remedy.to) : []),
    ...(remedy?.kind === 'omit' && remedy.unless ? beside(['remedy', 'unless'], remedy.unless.argument) : []),
    ...(entry.kind === 'exemption' ? [{ at: ['list'], types, path: entry.list }] : []),
    ...(entry.kind === 'newest' && entry.follow ? [{ at: ['follow'], types, path: entry.follow }] : []),
    ...(entry.kind === 'upload' ? entry.hashes.flatMap((name, index) => beside(['hashes', index], name)) : []),
    ...(entry.kind === 'owner' ? rivalsIn(entry) : []),
  ];
}

const rivalsIn = (entry: OwnerEntry): Mention[] =>
  (entry.rivalTypes ?? []).flatMap((rival, index) =>
    (typeof rival === 'string' ? [{ types: [rival] }] : linksOf(rival, entry)).map((mention) => ({
      ...mention,
      at: ['rivalTypes', index],
    })),
  );

function linksOf(rival: LinkedRival, entry: OwnerEntry): Omit<Mention, 'at'>[] {
  const { type, owners = entry.types, attribute = entry.paths[0], link, when, inline, separate } = rival;
  const of = (types: readonly string[], paths: readonly (string | undefined)[]): Omit<Mention, 'at'>[] =>
    paths.map((path) => ({ types, path }));
  const inBlock = (names: readonly string[]): string[] => names.map((name) => `${attribute}.${name.replace('[]', '')}`);

  const mentions = [
    ...of([type], [undefined, link, when?.[0]]),
    ...of(owners, [attribute, ...(rival.ownerNames ?? [])]),
  ];
  if (inline?.form === 'block')
    mentions.push(...of([type], Object.keys(inline.fields)), ...of(owners, inBlock(Object.values(inline.fields))));
  else if (inline) mentions.push(...of([type], [inline.value, inline.form === 'entry' ? inline.key : undefined]));
  if (!separate) return mentions;

  const { fields, constants = {}, importId } = separate;
  const [from, to] = typeof fields === 'string' ? [[], [fields]] : [Object.keys(fields), Object.values(fields)];
  return [
    ...mentions,
    ...of([separate.type], [separate.link[0], ...to, ...Object.keys(constants)]),
    ...of(owners, [separate.link[1], ...inBlock([...from, ...(importId?.parts.flat() ?? [])])]),
  ];
}
