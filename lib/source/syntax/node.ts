import type { Node } from 'web-tree-sitter';

/** A node of the grammar. Each question to the parser's own is a call into WebAssembly, so this one asks only once. */
export class SyntaxNode {
  readonly type: string;
  readonly start: number;
  private readonly node: Node;
  private knownEnd?: number;
  private knownChildren?: readonly SyntaxNode[];

  constructor(node: Node) {
    this.node = node;
    this.type = node.type;
    this.start = node.startIndex;
  }

  get end(): number {
    this.knownEnd ??= this.node.endIndex;
    return this.knownEnd;
  }

  /** False for a bracket or an operator. */
  get isNamed(): boolean {
    return this.node.isNamed;
  }

  /** Without comments. */
  get children(): readonly SyntaxNode[] {
    this.knownChildren ??= this.node.children
      .map((child) => new SyntaxNode(child))
      .filter(({ type }) => type !== 'comment');
    return this.knownChildren;
  }

  all(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }
}
