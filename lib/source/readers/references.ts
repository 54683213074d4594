import { groupBy } from '../../util/group-by.js';
import type { Module } from '../module.js';
import {
  type Argument,
  type Block,
  type Body,
  type Expression,
  encloses,
  type Form,
  namesIn,
  partsOf,
  referencesIn,
} from '../syntax/tree.js';

/** An argument, and the blocks around it from the outside in. There are none in a variable file. */
export interface ArgumentSite {
  readonly argument: Argument;
  readonly blocks: readonly Block[];
}

/** References by the names that they start with, so that `local.all.a` is found without looking at `local.all.b`. */
interface ReferenceTree {
  readonly references: Form<'traversal'>[];
  readonly branches: Map<string, ReferenceTree>;
}

/** They hold addresses, and take no value from them. */
export const NOT_VALUES = new Set(['depends_on', 'provider', 'providers', 'ignore_changes', 'replace_triggered_by']);

const newBranch = (): ReferenceTree => ({ references: [], branches: new Map() });

/** Every reference that is written in a module, whether or not a plan evaluates it, and what stands around each. */
export class References {
  private readonly parents = new Map<Expression, Expression | ArgumentSite>();
  private heredocs?: Expression[];
  private readonly top = newBranch();
  private readonly byBlock = new Map<Block, Map<string, Form<'traversal'>[]>>();

  constructor({ files }: Module) {
    for (const file of files) this.addBody(file, []);
  }

  parentOf(expression: Expression): Expression | ArgumentSite | undefined {
    return this.parents.get(expression);
  }

  /** The expression itself or, for one that was read out of a heredoc's JSON, the heredoc. */
  written(expression: Expression): Expression | undefined {
    if (this.parents.has(expression)) return expression;
    this.heredocs ??= [...this.expressions].filter(({ file, start }) => file.text.startsWith('<<', start));
    return this.heredocs.find((heredoc) => encloses(heredoc, expression));
  }

  get expressions(): Iterable<Expression> {
    return this.parents.keys();
  }

  /** Those that may take this name, a part of it, or something that holds it. `stopsAt` tells a name that may be any. */
  to(names: readonly string[], stopsAt: (name: string) => boolean): Form<'traversal'>[] {
    const above: ReferenceTree[] = [];
    let branch: ReferenceTree | undefined = this.top;
    for (const name of names) {
      if (!branch || stopsAt(name)) break;
      above.push(branch);
      branch = branch.branches.get(name);
    }
    const below = branch ? [branch] : [];
    for (const { branches } of below) for (const inner of branches.values()) below.push(inner);
    return [...above, ...below].flatMap(({ references }) => references);
  }

  /** Those in a block to a name that it binds: `each`, or the iterator of a `dynamic` block. */
  inside(block: Block, name: string): readonly Form<'traversal'>[] {
    const byName = this.byBlock.get(block) ?? groupBy(referencesInBody(block), ({ base }) => base as string);
    this.byBlock.set(block, byName);
    return byName.get(name) ?? [];
  }

  private addBody(body: Body, blocks: readonly Block[]): void {
    for (const argument of valuesIn(body, blocks.at(-1))) this.add(argument.value, { argument, blocks });
    for (const block of body.blocks) this.addBody(block, [...blocks, block]);
  }

  private add(expression: Expression, parent: Expression | ArgumentSite): void {
    this.parents.set(expression, parent);
    for (const part of partsOf(expression)) this.add(part, expression);
    if (expression.kind !== 'traversal' || !/^(?:local|var|module)$/.test(String(expression.base))) return;
    let branch = this.top;
    for (const name of namesIn(expression)) {
      const inner = branch.branches.get(name) ?? newBranch();
      branch.branches.set(name, inner);
      branch = inner;
    }
    branch.references.push(expression);
  }
}

const valuesIn = ({ attributes }: Body, block: Block | undefined): readonly Argument[] =>
  block === undefined || block.type === 'locals' ? attributes : attributes.filter(({ name }) => !NOT_VALUES.has(name));

const referencesInBody = (block: Block): Form<'traversal'>[] => [
  ...valuesIn(block, block).flatMap(({ value }) => referencesIn(value)),
  ...block.blocks.flatMap(referencesInBody),
];
