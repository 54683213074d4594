import {
  COLLECTIONS,
  ELEMENTS,
  encodeField,
  type Fields,
  type Flag,
  squashed,
  type Table,
  TableBuilder,
} from '../../lib/knowledge/schemas/table.js';

interface Property {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Property>>;
  readonly patternProperties?: Readonly<Record<string, Property>>;
  readonly items?: Property;
  readonly oneOf?: readonly Property[];
  readonly anyOf?: readonly Property[];
  readonly allOf?: readonly Property[];
  readonly required?: readonly string[];
  readonly insertionOrder?: boolean;
  readonly uniqueItems?: boolean;
  readonly default?: unknown;
}

const POINTER_LISTS = ['readOnly', 'writeOnly', 'createOnly', 'conditionalCreateOnly', 'deprecated'] as const;
type PointerList = (typeof POINTER_LISTS)[number];

/** A CloudFormation resource provider schema. It names properties by pointers, such as `/properties/Name`. */
export interface ResourceSchema extends Property, Partial<Record<`${PointerList}Properties`, readonly string[]>> {
  readonly typeName: string;
  readonly definitions?: Readonly<Record<string, Property>>;
  readonly propertyTransform?: Readonly<Record<string, string>>;
}

const SCALARS: Readonly<Record<string, string>> = {
  string: ELEMENTS.string,
  integer: ELEMENTS.number,
  number: ELEMENTS.number,
  boolean: ELEMENTS.bool,
};

/** The plain forms of `propertyTransform`, which is JSONata. Any other form is left out. */
const TRANSFORMS: readonly (readonly [Flag, RegExp])[] = [
  ['case', /^\$(?:lower|upper)case\([\w.]+\)$/],
  ['trailing-dot', /^\$join\(\[[\w.]+, ?"\."\]\)$/],
  ['version-prefix', /^\$join\(\[\$string\([\w.]+\), ?"\.\*"\]\)$/],
  ['short-name', /^\$join\(\["arn:[^"]+", ?[\w.]+\]\)$/],
  ['short-name', /^\$split\([\w.]+, ?"[^"]*[/:]"\)\[-1\]$/],
];

function spellingsIn(transform = ''): Partial<Record<Flag, boolean>> {
  const choices = transform.split('$OR').map((choice) => choice.trim());
  const found = TRANSFORMS.filter(([, form]) => choices.some((choice) => form.test(choice)));
  return Object.fromEntries(found.map(([flag]) => [flag, true]));
}

// `/properties/Rules/*/Name` as `/Rules/Name`.
const pathOf = (pointer: string): string => pointer.replace(/^\/?properties/, '').replaceAll('/*', '');

/** Makes the table of the awscc provider, which is generated from these schemas. */
export function tableOfCloudFormation(schemas: readonly ResourceSchema[]): Table {
  const builder = new TableBuilder();
  for (const schema of schemas) {
    const [vendor, service, resource = ''] = schema.typeName.split('::');
    if (vendor !== 'AWS') continue;
    // awscc renames the two properties whose names Terraform reserves, and adds an `id` of its own.
    const { id, provider, ...fields } = fieldsOfResource(schema, builder);
    builder.addResource(squashed(`awscc${service}${resource}`), {
      ...(id && { [squashed(`${resource}Id`)]: id }),
      ...(provider && { providername: provider }),
      ...fields,
      id: encodeField({ computed: true }, ELEMENTS.string),
    });
  }
  return builder.table;
}

function fieldsOfResource(schema: ResourceSchema, builder: TableBuilder): Fields {
  const pathsIn = (list: PointerList): string[] => (schema[`${list}Properties`] ?? []).map(pathOf);
  const transforms = new Map(Object.entries(schema.propertyTransform ?? {}).map(([at, text]) => [pathOf(at), text]));
  const singledOut = [...POINTER_LISTS.flatMap(pathsIn), ...transforms.keys()];
  const typesByReference = new Map<string, string>();

  function resolved(property: Property): Property {
    const { $ref, ...own } = property;
    if (!$ref) return property;
    const [, section, name = ''] = $ref.split('/');
    return { ...resolved((section === 'properties' ? schema.properties : schema.definitions)?.[name] ?? {}), ...own };
  }

  function propertiesOf({ properties, oneOf = [], anyOf = [], allOf = [] }: Property): Record<string, Property> {
    const variants = [...oneOf, ...anyOf, ...allOf].map((variant) => resolved(variant).properties);
    return Object.assign({}, ...variants, properties);
  }

  function fieldsOf(object: Property, path: string): Fields {
    const fields = Object.entries(propertiesOf(object)).map(([name, property]) => [
      squashed(name),
      fieldOf(property, `${path}/${name}`, object.required?.includes(name) ?? false),
    ]);
    return Object.fromEntries(fields);
  }

  function fieldOf(property: Property, path: string, isListedAsRequired: boolean): string {
    const { insertionOrder, default: preset } = resolved(property);
    const isIn = (list: PointerList): boolean => pathsIn(list).includes(path);
    const required = isListedAsRequired && preset === undefined && !isIn('readOnly');
    const flags = {
      required,
      // awscc makes every argument that is not required both optional and computed.
      optional: !required && !isIn('readOnly'),
      computed: !required,
      writeOnly: isIn('writeOnly'),
      createOnly: isIn('createOnly'),
      sometimesCreateOnly: isIn('conditionalCreateOnly'),
      deprecated: isIn('deprecated'),
      ordered: insertionOrder === true,
      unordered: insertionOrder === false,
      ...spellingsIn(transforms.get(path)),
    };
    const isScalar = preset !== undefined && typeof preset !== 'object';
    return encodeField(flags, typeOf(property, path), isScalar ? String(preset) : undefined);
  }

  /** A definition is the same wherever it is used, unless a pointer names something inside it. */
  function typeOf(property: Property, path: string): string {
    const { $ref } = property;
    const isShared = $ref && !singledOut.some((other) => other.startsWith(`${path}/`));
    if (!isShared) return typeOfResolved(resolved(property), path);
    if (!typesByReference.has($ref)) {
      // A definition that holds itself is unknown from there down.
      typesByReference.set($ref, ELEMENTS.dynamic);
      typesByReference.set($ref, typeOfResolved(resolved({ $ref }), path));
    }
    return typesByReference.get($ref) as string;
  }

  function typeOfResolved(property: Property, path: string): string {
    const { type, items = {}, insertionOrder, uniqueItems, patternProperties = {} } = property;
    if (type === 'array') {
      return (insertionOrder === false && uniqueItems ? COLLECTIONS.set : COLLECTIONS.list) + typeOf(items, path);
    }
    if (Object.keys(propertiesOf(property)).length > 0) return builder.addObject(fieldsOf(property, path));
    const [element] = Object.values(patternProperties);
    if (element) return COLLECTIONS.map + typeOf(element, `${path}/*`);
    return SCALARS[String(type)] ?? ELEMENTS.dynamic;
  }

  return fieldsOf(schema, '');
}
