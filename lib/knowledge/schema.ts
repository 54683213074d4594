import type { Spelling } from './fact.js';
import type { Site } from './lookup.js';
import { builtInTable, isCloudFormation } from './schemas/built-in.js';
import {
  COLLECTIONS,
  decodeField,
  ELEMENTS,
  type Field,
  type Fields,
  FLAGS,
  type Flag,
  OBJECT,
  squashed,
  type Table,
  type TableLookup,
} from './schemas/table.js';

/** What a schema says of one step of a path. `false` means no; `undefined` means that the schema does not tell. */
export interface AttributeSchema {
  readonly source: 'provider' | 'cloudformation';
  /** `tags` is a `map`, `tags.Name` a `string`, and a block that can be repeated a `list` or a `set`. */
  readonly type: keyof typeof COLLECTIONS | keyof typeof ELEMENTS | 'object';
  /** It is written `name { … }`, and not `name = …`. */
  readonly block: boolean;
  /** A list or set of blocks that holds at most one. */
  readonly single: boolean;
  /** This step is a key of the user's map, as `Name` is in `tags.Name`, and not the provider's attribute. */
  readonly userKey: boolean;
  /** This step or one above it is such a key. */
  readonly inUserMap: boolean;
  readonly required?: boolean;
  readonly optional?: boolean;
  /** The provider may give it a value. A schema does not say so of blocks. */
  readonly computed?: boolean;
  /** It, or what holds it, cannot be configured. */
  readonly readOnly: boolean;
  /** It, or what holds it, is never read back: Terraform does not keep it, or CloudFormation does not return it. */
  readonly writeOnly: boolean;
  /** It, or what holds it, is marked sensitive. Only providers tell. */
  readonly sensitive?: boolean;
  /** A change to it, or to what holds it, replaces the resource. Only CloudFormation tells. */
  readonly createOnly?: boolean;
  readonly deprecated: boolean;
  /** False for a set. That a provider has a list does not tell whether the service heeds its order. */
  readonly orderMatters?: boolean;
  /** As text: `'tcp'`, `'30'`, `'true'`. Only CloudFormation tells. */
  readonly default?: string;
  /** Differences in spelling that the service is known to ignore. Only CloudFormation tells. */
  readonly spellings: readonly Spelling[];
}

const SPELLINGS = ['case', 'trailing-dot', 'version-prefix', 'short-name'] as const satisfies (Flag & Spelling)[];

/** Undefined where no schema has the whole path: another provider or version, or a key inside a JSON document. */
export function schemaAt(site: Site): AttributeSchema | undefined {
  return schemasAlong(site)[site.names.length - 1];
}

/** One for each step of the path from the top, as far as a schema has it. */
export function schemasAlong({ knowledge, type, names }: Site): readonly AttributeSchema[] {
  let step = rootOf(type, knowledge.schemas);
  if (!step) return [];
  for (const name of names) {
    const next: SchemaNode | undefined = stepBelow(step, name);
    if (!next) break;
    step = next;
  }
  return step.along;
}

/** A resource type or a path within it. Each is made once, since a large plan asks of a few paths many times over. */
interface SchemaNode {
  readonly table: TableLookup;
  readonly source: AttributeSchema['source'];
  readonly along: readonly AttributeSchema[];
  /** If it is a map, the type of its elements. */
  readonly element?: string;
  readonly fields: Fields;
  readonly below: Map<string, SchemaNode>;
}

const roots = new WeakMap<TableLookup, Map<string, SchemaNode>>();

function rootOf(type: string, dropped: Table | undefined): SchemaNode | undefined {
  const table = dropped?.has(type) ? dropped : builtInTable(type);
  if (!table) return undefined;
  const known = roots.get(table)?.get(type);
  if (known) return known;
  const source = table !== dropped && isCloudFormation(type) ? 'cloudformation' : 'provider';
  const line = table.get(source === 'cloudformation' ? squashed(type) : type);
  if (!line) return undefined;
  const root: SchemaNode = { table, source, along: [], fields: JSON.parse(line), below: new Map() };
  roots.set(table, (roots.get(table) ?? new Map()).set(type, root));
  return root;
}

function stepBelow(above: SchemaNode, name: string): SchemaNode | undefined {
  const { table, source, along, element, below } = above;
  // All the keys of a map share one step.
  const key = element ? '' : source === 'cloudformation' ? squashed(name) : name;
  if (below.has(key)) return below.get(key);
  if (!element && !Object.hasOwn(above.fields, key)) return undefined;

  const field = element ? { flags: '', type: element } : decodeField(above.fields[key] as string);
  // A path has no indexes, so it passes through lists and sets without a step.
  const held = field.type.replace(/^[LS]+/, '');
  const step: SchemaNode = {
    table,
    source,
    along: [...along, describe(field, source, Boolean(element), along.at(-1))],
    element: held.startsWith(COLLECTIONS.map) ? held.slice(1) : undefined,
    fields: held.startsWith(OBJECT) ? JSON.parse(table.get(held) as string) : {},
    below: new Map(),
  };
  below.set(key, step);
  return step;
}

function typeOf({ type }: Field): AttributeSchema['type'] {
  const letters = Object.entries({ ...COLLECTIONS, ...ELEMENTS });
  const name = letters.find(([, letter]) => type.startsWith(letter))?.[0];
  return (name as AttributeSchema['type'] | undefined) ?? 'object';
}

function describe(
  field: Field,
  source: AttributeSchema['source'],
  userKey: boolean,
  parent: AttributeSchema | undefined,
): AttributeSchema {
  const has = (flag: Flag): boolean => field.flags.includes(FLAGS[flag]);
  const type = typeOf(field);
  // The keys of a map and the fields of a plain object type have no flags of their own.
  const hasFlags = has('required') || has('optional') || has('computed');
  const isUnordered = type === 'set' || has('unordered');
  const isCreateOnly = has('createOnly') || parent?.createOnly === true;
  const mayBeCreateOnly =
    source === 'provider' || has('sometimesCreateOnly') || (parent && parent.createOnly !== false);
  return {
    source,
    type,
    block: has('block'),
    single: has('single'),
    userKey,
    inUserMap: userKey || Boolean(parent?.inUserMap),
    required: hasFlags ? has('required') : undefined,
    optional: hasFlags ? has('optional') : undefined,
    computed: hasFlags && !has('block') ? has('computed') : undefined,
    readOnly: Boolean(parent?.readOnly) || (has('computed') && !has('optional') && !has('required')),
    writeOnly: has('writeOnly') || Boolean(parent?.writeOnly),
    sensitive: source === 'provider' ? has('sensitive') || Boolean(parent?.sensitive) : undefined,
    createOnly: isCreateOnly || (mayBeCreateOnly ? undefined : false),
    deprecated: has('deprecated'),
    orderMatters: isUnordered ? false : has('ordered') || undefined,
    default: field.default,
    spellings: SPELLINGS.filter(has),
  };
}
