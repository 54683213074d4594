import { isTag, leafOf, looksLikeUsersData } from './conventions.js';
import type { Spelling } from './fact.js';
import { FREE_TEXT, TAGS } from './hints.js';
import { factsAt, type Site } from './lookup.js';
import { schemaAt, schemasAlong } from './schema.js';

/** Its last step is a key that the user chose, as `Name` is in `tags.Name`, and no attribute of the provider's. */
export const isUsersKey = (site: Site): boolean => schemaAt(site)?.userKey ?? isTag(site);

/** It lies in a map of the user's own, where being there and being empty differ. */
export const isInUsersMap = (site: Site): boolean => isUsersKey(site) || looksLikeUsersData(site);

/** The service is apt to keep it as it is given, so that any other spelling is another value. */
export const isFreeText = (site: Site): boolean => isInUsersMap(site) || FREE_TEXT.test(leafOf(site));

/** The path up to the first key of the user's. A fact about `*.protocol` says nothing of a label of that name. */
export function providersPart(site: Site): Site {
  const bySchema = schemasAlong(site).findIndex(({ userKey }) => userKey);
  const length = bySchema >= 0 ? bySchema : site.names.findIndex((name) => TAGS.test(name)) + 1;
  return length > 0 ? { ...site, names: site.names.slice(0, length) } : site;
}

/** Whether the service is known to ignore this difference in spelling. Undefined where nothing is known. */
export function ignoresSpelling(spelling: Spelling, site: Site): boolean | undefined {
  const factsOn = (where: Site): boolean[] =>
    factsAt('spelling', where)
      .filter(({ spellings }) => spellings.includes(spelling))
      .map(({ ignored }) => ignored);
  if (factsOn(site).includes(false)) return false;
  const isIgnored = factsOn(providersPart(site)).length > 0 || schemaAt(site)?.spellings.includes(spelling);
  return isIgnored || undefined;
}

/** It is reported of this very attribute that the service returns it in another form, so the service reads it. */
export const isKnownToBeRewritten = (cause: 'identifier-form' | 'equivalent-document', site: Site): boolean =>
  factsAt('quirk', providersPart(site)).some((quirk) => quirk.cause === cause);

/** Only the configuration gives it a value: the provider computes neither it nor anything around it. */
export const isNeverComputed = (site: Site): boolean =>
  schemaAt(site)?.computed === false && !schemasAlong(site).some(({ computed }) => computed);

/** The value is the one that the attribute is known to have when it is left out. */
export const isKnownDefault = (site: Site, text: string): boolean =>
  schemaAt(site)?.default === text || factsAt('default', site).some(({ values }) => values?.includes(text));
