import type { Decimal } from '../../plan/value.js';

/** `.tf.json` is `json`, and what `templatefile()` reads is a `template`. */
export type Dialect = 'hcl' | 'json' | 'template';

export interface SourceFile {
  /** From the root module's folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
  readonly dialect: Dialect;
}

/** Positions count UTF-16 units, as `String.slice` does. */
export interface Range {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

export interface Body {
  readonly attributes: readonly Argument[];
  readonly blocks: readonly Block[];
}

export interface ParsedFile extends Body {
  readonly file: SourceFile;
  /** The first place that is not valid. A file that has one has no blocks and no arguments. */
  readonly error?: Range;
}

export interface Block extends Range, Body {
  readonly type: string;
  readonly labels: readonly string[];
  /** The position of its `{`. */
  readonly open: number;
}

export interface Argument extends Range {
  readonly name: string;
  readonly value: Expression;
}

/** One `key = value` of an object. A bare key is a literal. */
export interface Entry extends Range {
  readonly key: Expression;
  readonly value: Expression;
}

/** `.name` or `[key]`; a splat has no key. */
export interface Step extends Range {
  readonly key?: Expression;
}

export type Scalar = string | boolean | Decimal | null;

type Forms =
  | { kind: 'literal'; value: Scalar }
  /** With `%{ if }` or `%{ for }`, the parts are all that it may use, and not its text in order. */
  | { kind: 'template'; parts: readonly Expression[]; hasDirectives: boolean }
  | { kind: 'tuple'; items: readonly Expression[] }
  | { kind: 'object'; entries: readonly Entry[] }
  /** `var.a[0]` has the base `var`; `f(x).a` has the call as its base. */
  | { kind: 'traversal'; base: string | Expression; steps: readonly Step[] }
  | { kind: 'call'; name: string; parameters: readonly Expression[]; expands: boolean }
  | { kind: 'conditional'; condition: Expression; yes: Expression; no: Expression }
  | { kind: 'operation'; operator: string; operands: readonly Expression[] }
  | {
      kind: 'for';
      /** The value's name, or the key's and the value's. */
      names: readonly string[];
      collection: Expression;
      key?: Expression;
      value: Expression;
      condition?: Expression;
      groups: boolean;
    };

export type Expression = Range & Readonly<Forms>;
export type Form<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

export const sourceOf = ({ file, start, end }: Range): string => file.text.slice(start, end);

export const encloses = (outer: Range, inner: Range): boolean =>
  outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;

export const argumentOf = (body: Body | undefined, name: string): Argument | undefined =>
  body?.attributes.find((attribute) => attribute.name === name);

export const blocksOf = (body: Body | undefined, type: string): Block[] =>
  body?.blocks.filter((block) => block.type === type) ?? [];

export const stringOf = (expression: Expression | undefined): string | undefined =>
  expression?.kind === 'literal' && typeof expression.value === 'string' ? expression.value : undefined;

export const entryNamed = (object: Expression | undefined, name: string): Entry | undefined =>
  object?.kind === 'object' ? object.entries.findLast(({ key }) => stringOf(key) === name) : undefined;

/** The names that a reference starts with: `['aws_subnet', 'a']` for `aws_subnet.a[count.index].id`. */
export function namesIn(expression: Expression): string[] {
  if (expression.kind !== 'traversal' || typeof expression.base !== 'string') return [];
  const names = expression.steps.map(({ key }) => stringOf(key));
  const firstOther = names.indexOf(undefined);
  return [expression.base, ...(names.slice(0, firstOther < 0 ? undefined : firstOther) as string[])];
}

const partsOfObjects = new WeakMap<Expression, Expression[]>();

/** Remembered, since a map of 1,000 entries is searched for the patch of each. */
function keysAndValuesOf(object: Form<'object'>): readonly Expression[] {
  const parts = partsOfObjects.get(object) ?? object.entries.flatMap(({ key, value }) => [key, value]);
  partsOfObjects.set(object, parts);
  return parts;
}

export function partsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'literal':
      return [];
    case 'template':
      return expression.parts;
    case 'tuple':
      return expression.items;
    case 'object':
      return keysAndValuesOf(expression);
    case 'traversal':
      return [
        ...(typeof expression.base === 'string' ? [] : [expression.base]),
        ...expression.steps.flatMap(({ key }) => key ?? []),
      ];
    case 'call':
      return expression.parameters;
    case 'conditional':
      return [expression.condition, expression.yes, expression.no];
    case 'operation':
      return expression.operands;
    case 'for':
      return [expression.collection, expression.key ?? [], expression.value, expression.condition ?? []].flat();
  }
}

/** The expression and all that is written inside it. */
export const allWithin = (expression: Expression): Expression[] => [
  expression,
  ...partsOf(expression).flatMap(allWithin),
];

export const argumentsWithin = (body: Body): Argument[] => [
  ...body.attributes,
  ...body.blocks.flatMap(argumentsWithin),
];

/** The references, such as `local.a` and `each.key`, that are written in an expression. */
export const referencesIn = (expression: Expression): Form<'traversal'>[] =>
  allWithin(expression).filter(
    (part): part is Form<'traversal'> => part.kind === 'traversal' && typeof part.base === 'string',
  );
