import type { AttributeSchema } from '../knowledge/schema.js';
import type { Difference } from '../plan/diff/differences.js';
import type { Path } from '../plan/path.js';
import type { Mapping } from '../plan/value.js';
import { isPairValue, type Meaning, meaningOf, namesASecret } from './names.js';
import { isSecretIn } from './secrets.js';

/** No shape tells the password `sunshine` from the team `payments`. Only where a value stands can. */
export type PlaceKind =
  /** A schema or a fact says that it is secret. Nothing is shown. */
  | 'sensitive'
  /** Its name says so. Switches and pointers are shown. */
  | 'secret'
  /** Whatever the user puts there. Its structure and the closed grammars are shown, as in all that follow. */
  | 'text'
  /** What a value of the user's is called. It is shown if it reads as a name. */
  | 'key'
  /** In a statement of an IAM policy, and in its `Condition`, which may compare a header with a secret. */
  | 'statement'
  | 'condition'
  /** A provider's argument that no schema vouches for. A number, or a word that reads as a name, is shown. */
  | 'word'
  /** The same, where the provider calls it an ID or a name. Any one word is shown. */
  | 'identifier'
  /** A typed argument in a provider's schema. A line is shown. */
  | 'argument';

/** What a schema and the facts say of a path. */
export type PathLookup = (names: readonly string[]) => {
  readonly schema?: AttributeSchema;
  readonly isSecret?: boolean;
};

interface ProviderPath {
  readonly type: string;
  readonly names: readonly string[];
  readonly lookUp: PathLookup;
}

export interface Place {
  readonly kind: PlaceKind;
  /** The last step of the way here. */
  readonly name?: string;
  /** Set for as long as every name on the way is the provider's own. */
  readonly site?: ProviderPath;
  readonly schema?: AttributeSchema;
  /** The resource itself, or an element of a list. With no schema, only there are the keys taken for arguments. */
  readonly isBody?: boolean;
}

export const FREE_TEXT: Place = { kind: 'text' };
export const SECRET: Place = { kind: 'secret' };

export const isSecretPlace = ({ kind }: Place): boolean => kind === 'secret' || kind === 'sensitive';

export const placeOfResource = (type: string, lookUp: PathLookup = () => ({})): Place => ({
  kind: 'word',
  site: { type, names: [], lookUp },
  isBody: true,
});

export const placeAt = (top: Place, path: Path): Place =>
  path.reduce<Place>((place, step) => (typeof step === 'number' ? placeOfItem(place) : placeUnder(place, step)), top);

export const placeOfItem = (list: Place): Place => (list.site ? { ...list, isBody: true } : list);

/** Inside a JSON document or a script, every name is the user's, whichever argument holds it. */
export const placeOfContent = (holder: Place): Place => (isSecretPlace(holder) ? { kind: holder.kind } : FREE_TEXT);

export function placeUnder(above: Place, name: string): Place {
  if (above.kind === 'sensitive') return { kind: 'sensitive', name };
  const meaning = meaningOf(name);
  const site = above.site && { ...above.site, names: [...above.site.names, name] };
  const { schema, isSecret: isSecretByFact } = site?.lookUp(site.names) ?? {};
  if (schema?.sensitive || isSecretByFact) return { kind: 'sensitive', name, schema };
  // In `credentials { type = …, cloud = … }`, all is secret but what says which secret it is.
  const isSecret = meaning.isSecret || (above.kind === 'secret' && !meaning.describes);
  if (!site || !(schema ? !schema.inUserMap : takesArguments(above) && /^[a-z][a-z\d_]*$/.test(name)))
    return { kind: isSecret ? 'secret' : kindUnderUsersKey(above, name), name };
  const kind = isSecret ? 'secret' : kindOfArgument(site, schema, meaning);
  return { kind, name, schema, site: !schema && meaning.isFreeForm ? undefined : site };
}

/** A block may have an argument that is newer than its schema. What a string or a value of any type holds has none. */
const takesArguments = ({ isBody, schema }: Place): boolean =>
  Boolean(isBody) && (!schema || ['object', 'list', 'set'].includes(schema.type));

/** A name that the user chose never vouches for a value. Those of a policy only choose among closed grammars. */
function kindUnderUsersKey({ kind }: Place, name: string): PlaceKind {
  if (kind === 'condition' || (kind === 'statement' && name === 'Condition')) return 'condition';
  return kind === 'statement' || name === 'Statement' ? 'statement' : 'text';
}

function kindOfArgument(
  { type, names }: ProviderPath,
  schema: AttributeSchema | undefined,
  meaning: Meaning,
): PlaceKind {
  if (schema?.type === 'number') return 'argument';
  if (meaning.isFreeText || schema?.type === 'dynamic' || schema?.type === 'map') return 'text';
  if (meaning.isSettings) return schema?.type === 'string' ? 'word' : 'text';
  // The `id` of an `aws_appsync_api_key` holds the key. CloudFormation marks no secret, but never returns one.
  const isIdOfSecret = names.length === 1 && names[0] === 'id' && meaningOf(type).isSecret;
  if (meaning.mayBeSecret || isIdOfSecret || schema?.writeOnly) return schema || meaning.describes ? 'word' : 'text';
  if (schema) return 'argument';
  return meaning.isIdentifier ? 'identifier' : 'word';
}

/** The `DB_HOST` of `{ name = "DB_HOST", value = … }`, where the value is what differs. */
export const labelOfValue = ({ path, labels }: Difference): string | undefined =>
  typeof path.at(-2) === 'number' && isPairValue(String(path.at(-1))) ? labels.at(-1) : undefined;

export function placeOfDifference(top: Place, difference: Difference): Place {
  const place = placeAt(top, difference.path);
  return namesASecret(labelOfValue(difference) ?? '') ? asSecret(place) : place;
}

const asSecret = (place: Place): Place => (isSecretPlace(place) ? place : { kind: 'secret', name: place.name });

export function placeOfEntry(mapping: Mapping, key: string, around: Place): Place {
  const place = placeUnder(around, key);
  // The `name` beside a `value` is a key in all but its form.
  const isKey = /^[Nn]ame$/.test(key) && ['value', 'Value', 'valueFrom'].some((other) => mapping.entries.has(other));
  if (isKey && place.kind === 'text') return { kind: 'key', name: key };
  return isSecretIn(mapping, key) ? asSecret(place) : place;
}
