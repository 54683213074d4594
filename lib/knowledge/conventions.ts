import { memoized } from '../util/memoize.js';
import { COMPUTED, REFERENCE, STATEFUL, TAGS, USERS_MAPS } from './hints.js';
import type { Site } from './lookup.js';

/** `containerPort` and `container-port` as `container_port`. */
export const snakeCase = memoized((name): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^A-Za-z\d]+/g, '_')
    .toLowerCase(),
);

export const leafOf = ({ names }: Pick<Site, 'names'>): string => snakeCase(names.at(-1) ?? '');

export const isTag = ({ names }: Site): boolean => names.length > 1 && TAGS.test(names.at(-2) ?? '');

/** It lies in something that is named like a map of the user's own, such as `environment`. */
export const looksLikeUsersData = ({ names }: Site): boolean =>
  names.slice(0, -1).some((name) => USERS_MAPS.test(snakeCase(name)));

/** Attributes that a provider fills with a copy of another: the copy, then its source. */
export const MIRRORS: ReadonlyMap<string, string> = new Map([
  ['tags_all', 'tags'],
  ['terraform_labels', 'labels'],
  ['effective_labels', 'labels'],
  ['effective_annotations', 'annotations'],
  ['output', 'input'],
  ['value', 'insecure_value'],
]);

/** Names of attributes that providers, not people, give a value. */
export function looksComputed(site: Site): boolean {
  const [top = '', ...below] = site.names;
  if (below.length === 0) return COMPUTED.test(top);
  // Further down, an `id` or a `version` more often points at something else.
  const isInput = looksLikeUsersData(site) || /^(?:id|arn|version)$/.test(leafOf(site));
  return (/_(?:at|on|time)$|^status$/.test(top) && COMPUTED.test(top)) || (COMPUTED.test(leafOf(site)) && !isInput);
}

export const looksLikeReference = (site: Site): boolean => REFERENCE.test(leafOf(site));

export const looksStateful = (type: string): boolean => STATEFUL.test(type) && !/route_table/.test(type);
