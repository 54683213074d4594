// From an argument to the expressions that its value is made of, on one branch. It reads syntax, and leaves out
// nothing that it cannot rule out: `local.all.a` leads to that one entry only if `all` is written as an object.

import type { Path } from '../../plan/path.js';
import { blockNamedBy } from '../../source/dependencies.js';
import { trace } from '../../source/evaluate.js';
import { kindOf, nameOf } from '../../source/module.js';
import type { Instance, Scope } from '../../source/scope.js';
import {
  type Argument,
  argumentOf,
  type Block,
  blocksOf,
  type Expression,
  entryNamed,
  type Form,
  namesIn,
  type Range,
  sourceOf,
  stringOf,
} from '../../source/syntax/tree.js';
import { terragruntFiles } from '../../source/terragrunt.js';
import { ANY_KEY, type EvalContext, textIn } from '../../source/traced.js';

/** An expression that a value comes from. */
export interface Piece {
  readonly expression: Expression;
  /** The argument or entry around it, which is what people are shown. */
  readonly holder: Range;
  /** Where it stands in a block that is compared whole. */
  readonly label?: string;
  readonly context: EvalContext;
  /** The block whose `each` it may use. */
  readonly instance?: Instance;
  /** The keys that lead to the part of its value that matters. */
  readonly keys: readonly string[];
  /** The code calls it sensitive. */
  readonly isSecret?: boolean;
}

/** A managed resource that a value refers to. */
export interface ReferredResource {
  /** Without the keys that the code does not tell. */
  readonly address: string;
  readonly attribute?: string;
}

/** What a reference stands for. */
export interface Definition {
  readonly pieces: readonly Piece[];
  readonly upstream?: ReferredResource;
  /** A variable of the root module, which `-var` may overrule. */
  readonly variable?: { readonly name: string; readonly keys: readonly string[] };
  /** It is a data source, whose arguments may name files. */
  readonly readsFiles?: boolean;
}

type PieceContext = Pick<Piece, 'context' | 'instance' | 'isSecret'>;

const siteOf = (instance: Instance): PieceContext => ({ context: instance.context, instance });

const pieceOf = (argument: Argument | undefined, site: PieceContext, keys: readonly string[] = []): Piece[] =>
  argument ? narrowed({ ...site, expression: argument.value, holder: argument, keys }) : [];

function narrowed(piece: Piece): Piece[] {
  const { expression, keys } = piece;
  const [key, ...rest] = keys;
  if (key === undefined || (expression.kind === 'traversal' && typeof expression.base === 'string')) return [piece];
  if (expression.kind === 'call' && expression.name === 'merge' && !expression.expands)
    return expression.parameters.flatMap((one) => narrowed({ ...piece, expression: one, holder: one }));
  if (expression.kind !== 'object' || expression.entries.some((entry) => stringOf(entry.key) === undefined))
    return [{ ...piece, keys: [] }];
  const entry = entryNamed(expression, key);
  return entry ? narrowed({ ...piece, expression: entry.value, holder: entry, keys: rest }) : [];
}

/** The pieces of an argument or a nested block; with no path, of the whole block. */
export const piecesAt = (instance: Instance, path: Path): Piece[] => piecesIn(instance.block, path, siteOf(instance));

function piecesIn(block: Block, [name, ...rest]: Path, site: PieceContext): Piece[] {
  if (name === undefined) return wholeOf(block, site, '');
  // A plan lists the elements of a set in an order of its own, so a position stands for every element.
  if (typeof name === 'number') return piecesIn(block, rest, site);
  const position = rest.findIndex((step) => typeof step === 'number');
  const keys = rest.slice(0, position < 0 ? undefined : position) as string[];
  const nested = block.blocks.filter((inner) => kindOf(inner) === name);
  return [
    ...pieceOf(argumentOf(block, name), site, keys),
    ...nested.flatMap((inner) =>
      inner.type === 'dynamic'
        ? [
            ...pieceOf(argumentOf(inner, 'for_each'), site),
            ...blocksOf(inner, 'content').flatMap((content) => piecesIn(content, rest, site)),
          ]
        : piecesIn(inner, rest, site),
    ),
  ];
}

/** These say when and how often a block is read, and not what it gives. */
const SCHEDULING = new Set(['count', 'for_each', 'depends_on']);

function wholeOf(block: Block, site: PieceContext, way: string): Piece[] {
  const isTop = block === site.instance?.block;
  const label = isTop ? way : `${way}/${[block.type, ...block.labels].join(' ')}`;
  const own = block.attributes.filter(({ name }) => !(isTop && SCHEDULING.has(name)));
  return [
    ...own
      .toSorted((one, other) => (one.name < other.name ? -1 : 1))
      .flatMap((argument) =>
        pieceOf(argument, site).map((piece) => ({ ...piece, label: `${label}/${argument.name}` })),
      ),
    ...block.blocks.flatMap((inner) => wholeOf(inner, site, label)),
  ];
}

/** The target branch's download of a module is not at hand, so its `source` and `version` stand for its code. */
export const downloadOf = (call: Instance): Piece[] =>
  stringOf(argumentOf(call.block, 'source')?.value)?.startsWith('.')
    ? []
    : ['source', 'version'].flatMap((name) => piecesAt(call, [name]));

/** `piece` is the reference itself. */
export function definitionOf(piece: Piece, reference: Form<'traversal'>): Definition {
  const { scope } = piece.context;
  const [name = '', ...keys] = keysAfter(piece, reference, 0);
  if (reference.base === 'local')
    return { pieces: pieceOf(scope.module.locals.get(name), { context: scope.context }, keys) };
  if (reference.base === 'var') return variableOf(scope, name, keys);
  if (reference.base === 'each') return { pieces: name === 'key' ? [] : elementOf(piece.instance, keys) };

  const names = namesIn(reference);
  const block = blockNamedBy(reference, scope) ?? scope.module.blocks.get(names.slice(0, 3).join('.'));
  if (!block) return { pieces: [] };
  const nameSteps = block.type === 'resource' || block.type === 'module' ? 1 : 2;
  const following = keysAfter(piece, reference, nameSteps);
  const repeater = argumentOf(block, 'count') ?? argumentOf(block, 'for_each');
  const [key, ...within] = repeater ? following : ['', ...following];
  const bracketed = repeater && key !== undefined ? `[${repeater.name === 'count' ? key : JSON.stringify(key)}]` : '';
  const isOne = !repeater || key !== undefined;
  const repeated = isOne ? [] : pieceOf(repeater, { context: scope.context });

  if (block.type === 'resource')
    return { pieces: repeated, upstream: { address: scope.prefix + nameOf(block) + bracketed, attribute: within[0] } };
  const listed = isOne ? [scope.instance(block, bracketed)] : scope.instancesOf(block);
  const instances = listed.length > 0 ? listed : [scope.instance(block, `[${ANY_KEY}]`)];
  const pieces = instances.flatMap((one) => (block.type === 'module' ? outputsOf(one, within) : piecesAt(one, [])));
  if (block.type === 'module') return { pieces: [...repeated, ...pieces] };
  const upstream = { address: scope.prefix + nameOf(block) + bracketed };
  return { pieces: [...repeated, ...pieces], upstream, readsFiles: true };
}

/** The keys of a reference from one step on, for as long as the code tells them, and then those of its piece. */
function keysAfter({ context, keys }: Piece, { steps }: Form<'traversal'>, from: number): string[] {
  const own = steps.slice(from).map(({ key }) => key && textIn(trace(key, context)));
  const untold = own.indexOf(undefined);
  return (untold < 0 ? [...own, ...keys] : own.slice(0, untold)) as string[];
}

function elementOf(instance: Instance | undefined, keys: readonly string[]): Piece[] {
  if (!instance) return [];
  const key = instance.context.bindings.get('each')?.().members?.get('key');
  const text = key && textIn(key());
  const site = { context: instance.scope.context };
  return pieceOf(argumentOf(instance.block, 'for_each'), site, text === undefined ? [] : [text, ...keys]);
}

const isSensitive = (block: Block | undefined): boolean => {
  const mark = argumentOf(block, 'sensitive') ?? argumentOf(block, 'ephemeral');
  return mark !== undefined && sourceOf(mark.value) !== 'false';
};

function variableOf(scope: Scope, name: string, keys: readonly string[]): Definition {
  const { caller, configuration, constants } = scope;
  const declared = scope.module.blocks.get(`var.${name}`);
  const given = caller ? argumentOf(caller.block, name) : configuration.assigned(name);
  const inputs = caller || given ? [] : terragruntInputs(scope, [name, ...keys]);
  const type = argumentOf(declared, 'type');
  const usesDefault = !given || argumentOf(declared, 'nullable') !== undefined;
  const pieces = [
    ...pieceOf(given, caller ? siteOf(caller) : { context: constants }, keys),
    ...inputs,
    ...pieceOf(usesDefault ? argumentOf(declared, 'default') : undefined, { context: constants }, keys),
    // `optional(number, 5)` is a default too.
    ...pieceOf(type && sourceOf(type).includes('optional') ? type : undefined, { context: constants }),
  ];
  return {
    pieces: isSensitive(declared) ? pieces.map((piece) => ({ ...piece, isSecret: true })) : pieces,
    variable: caller ? undefined : { name, keys },
  };
}

const terragruntInputs = (root: Scope, keys: readonly string[]): Piece[] =>
  terragruntFiles(root).flatMap((file) =>
    pieceOf(argumentOf(file, 'inputs'), { context: root.scopeOfFile(file).context }, keys),
  );

function outputsOf(call: Instance, [name, ...keys]: readonly string[]): Piece[] {
  const inner = call.scope.enter(call);
  if (!inner) return piecesAt(call, []);
  const { blocks } = inner.module;
  const all = name === undefined ? [...blocks.values()] : [blocks.get(`output.${name}`)];
  const pieces = all.flatMap((output) =>
    output?.type === 'output'
      ? pieceOf(argumentOf(output, 'value'), { context: inner.context, isSecret: isSensitive(output) }, keys)
      : [],
  );
  return [...downloadOf(call), ...pieces];
}
