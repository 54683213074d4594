import { COLLECTIONS, ELEMENTS, encodeField, type Fields, type Table, TableBuilder } from './table.js';

type SchemaJson = Readonly<Record<string, unknown>>;

/** Far deeper than any provider's schema. What lies below it is left unknown. */
const MOST_DEPTH = 100;

// The file may be a user's, so a part that is not what Terraform writes counts as empty.
const objectOf = (value: unknown): SchemaJson =>
  typeof value === 'object' && value !== null ? (value as SchemaJson) : {};
const entriesOf = (value: unknown): [string, SchemaJson][] =>
  Object.entries(objectOf(value)).map(([name, entry]) => [name, objectOf(entry)]);
const letterOf = (letters: Readonly<Record<string, string>>, name: unknown): string | undefined =>
  typeof name === 'string' && Object.hasOwn(letters, name) ? letters[name] : undefined;

/** Makes a table from the output of `terraform providers schema -json`, of all its resource types or of those wanted. */
export function tableOfProviderSchemas(document: unknown, isWanted: (type: string) => boolean = () => true): Table {
  const builder = new TableBuilder();

  function fieldsOf({ attributes, block_types }: SchemaJson, depth: number): Fields {
    if (depth > MOST_DEPTH) return {};
    return Object.fromEntries([
      ...entriesOf(attributes).map(([name, attribute]) => [name, attributeField(attribute, depth + 1)]),
      ...entriesOf(block_types).map(([name, block]) => [name, blockField(block, depth + 1)]),
    ]);
  }

  function attributeField(attribute: SchemaJson, depth: number): string {
    const { required, optional, computed, sensitive, deprecated, write_only: writeOnly } = attribute;
    const nested = objectOf(attribute.nested_type);
    const type = attribute.nested_type ? nestedType(nested.nesting_mode, nested, depth) : typeOf(attribute.type, depth);
    return encodeField({ required, optional, computed, sensitive, deprecated, writeOnly }, type);
  }

  function blockField({ nesting_mode, block, min_items, max_items }: SchemaJson, depth: number): string {
    const body = objectOf(block);
    const flags = { block: true, required: min_items, optional: !min_items, single: max_items === 1 };
    return encodeField({ ...flags, deprecated: body.deprecated }, nestedType(nesting_mode, body, depth));
  }

  function nestedType(nesting: unknown, body: SchemaJson, depth: number): string {
    return (letterOf(COLLECTIONS, nesting) ?? '') + builder.addObject(fieldsOf(body, depth));
  }

  /** A type is written as `"string"`, `["set", "string"]` or `["object", { "port": "number" }]`. */
  function typeOf(type: unknown, depth: number): string {
    if (!Array.isArray(type) || depth > MOST_DEPTH) return letterOf(ELEMENTS, type) ?? ELEMENTS.dynamic;
    const [kind, inner] = type;
    const collection = letterOf(COLLECTIONS, kind);
    if (collection) return collection + typeOf(inner, depth + 1);
    if (kind !== 'object') return ELEMENTS.dynamic;
    const fields = Object.entries(objectOf(inner)).map(([name, one]) => [
      name,
      encodeField({}, typeOf(one, depth + 1)),
    ]);
    return builder.addObject(Object.fromEntries(fields));
  }

  for (const [, provider] of entriesOf(objectOf(document).provider_schemas)) {
    for (const [type, { block }] of entriesOf(provider.resource_schemas)) {
      if (/^[\w-]+$/.test(type) && isWanted(type)) builder.addResource(type, fieldsOf(objectOf(block), 0));
    }
  }
  return builder.table;
}
