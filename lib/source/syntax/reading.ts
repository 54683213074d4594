import assert from 'node:assert';
import type { Node, Tree } from 'web-tree-sitter';
import { ExpressionReader } from './expressions.js';
import { SyntaxNode } from './node.js';
import type { Argument, Block, Body, ParsedFile, Range, SourceFile } from './tree.js';

/** Turns the grammar's tree of one text into blocks and arguments. */
export class Reading {
  readonly file: SourceFile;
  readonly parsed: ParsedFile;
  private readonly tree: Tree;
  private readonly reader: ExpressionReader;
  private knownComments?: readonly Range[];
  private isFreed = false;

  /** `offset` is where the text stands in the file. */
  constructor(file: SourceFile, tree: Tree, offset = 0) {
    this.file = file;
    this.tree = tree;
    this.reader = new ExpressionReader(file, offset);
    const root = tree.rootNode;
    this.parsed = root.hasError
      ? { file, attributes: [], blocks: [], error: this.reader.rangeOf(new SyntaxNode(firstError(root))) }
      : { file, ...this.bodyOf(new SyntaxNode(root)) };
  }

  get comments(): readonly Range[] {
    this.knownComments ??= this.tree.rootNode
      .descendantsOfType('comment')
      .map((node) => this.reader.rangeOf(new SyntaxNode(node)));
    return this.knownComments;
  }

  free(): void {
    this.isFreed = true;
    this.tree.delete();
  }

  /** Lets go of the node once it is read: the nodes below it take more memory than what is made of them. */
  private onFirstUse<Result>(given: SyntaxNode, read: (node: SyntaxNode) => Result): () => Result {
    let node: SyntaxNode | undefined = given;
    let result: Result;
    return () => {
      // A freed tree would give whatever has taken its place in memory.
      assert(!this.isFreed);
      if (node) result = read(node);
      node = undefined;
      return result;
    };
  }

  private bodyOf(parent: SyntaxNode): Body {
    const [body] = parent.all('body');
    return {
      attributes: body?.all('attribute').map((node) => this.argumentFrom(node)) ?? [],
      blocks: body?.all('block').map((node) => this.blockFrom(node)) ?? [],
    };
  }

  private argumentFrom(node: SyntaxNode): Argument {
    const { reader } = this;
    const value = this.onFirstUse(node.children.at(-1) as SyntaxNode, (expression) => reader.read(expression));
    const { file, start, end } = reader.rangeOf(node);
    return {
      file,
      start,
      end,
      name: reader.textOf(node.children[0] as SyntaxNode),
      get value() {
        return value();
      },
    };
  }

  private blockFrom(node: SyntaxNode): Block {
    const [{ reader }, { children }] = [this, node];
    const open = children.findIndex(({ type }) => type === 'block_start');
    const [type = '', ...labels] = children.slice(0, open).map((word) => reader.textOf(word).replaceAll('"', ''));
    const body = this.onFirstUse(node, (block) => this.bodyOf(block));
    const { file, start, end } = reader.rangeOf(node);
    return {
      file,
      start,
      end,
      type,
      labels,
      open: reader.rangeOf(children[open] as SyntaxNode).start,
      get attributes() {
        return body().attributes;
      },
      get blocks() {
        return body().blocks;
      },
    };
  }
}

function firstError(root: Node): Node {
  let node = root;
  for (;;) {
    const child = node.children.find(({ hasError, isMissing }) => hasError || isMissing);
    if (!child) return node;
    node = child;
  }
}
