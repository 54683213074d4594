import { decimal } from '../../plan/value.js';
import type { SyntaxNode } from './node.js';
import { type Expression, type Range, type Scalar, type SourceFile, type Step, sourceOf } from './tree.js';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
const PLAIN_STRING = /^"[^"\\$%]{0,1000}"$/;
const PLAIN_REFERENCE = /^(?!(?:true|false|null)$)[A-Za-z_]\w{0,100}(?:\.[A-Za-z_]\w{0,100}){0,10}$/;
const STEPS = new Set(['get_attr', 'index', 'splat']);

/** Terraform keeps every text in Unicode's composed form, so `e` and an accent are `é` in a plan. */
const unescapedMarks = (text: string): string => text.replace(/([$%])\1\{/g, '$1{').normalize();

const unescaped = (text: string): string =>
  unescapedMarks(text)
    .replace(/\\(?:u([\da-fA-F]{4})|U(00[01][\da-fA-F]{5})|(.))/g, (_, short, long, letter) =>
      letter
        ? (ESCAPES[letter] ?? letter)
        : String.fromCodePoint(Math.min(Number.parseInt(short ?? long, 16), 0x10ffff)),
    )
    .normalize();

/** The grammar reads `a ? b : c ? d : e` as `(a ? b : c) ? d : e`, but the second condition is `c`. */
function conditional(condition: Expression, yes: Expression, no: Expression, range: Range): Expression {
  if (condition.kind !== 'conditional') return { ...range, kind: 'conditional', condition, yes, no };
  return { ...condition, ...range, no: conditional(condition.no, yes, no, { ...range, start: condition.no.start }) };
}

/** Turns the grammar's nodes into expressions. */
export class ExpressionReader {
  private readonly file: SourceFile;
  /** What to add to a node's position, where the parsed text is not the whole file. */
  private readonly offset: number;

  constructor(file: SourceFile, offset = 0) {
    this.file = file;
    this.offset = offset;
  }

  rangeOf(first: SyntaxNode, last = first): Range {
    return { file: this.file, start: first.start + this.offset, end: last.end + this.offset };
  }

  textOf(node: SyntaxNode): string {
    return sourceOf(this.rangeOf(node));
  }

  read(node: SyntaxNode): Expression {
    return this.plain(this.rangeOf(node)) ?? this.term(node.children);
  }

  /** Most expressions are a plain string or reference. Their text is read far sooner than their nodes, which are in WebAssembly. */
  private plain({ file, start, end }: Range): Expression | undefined {
    const text = file.text.slice(start, end);
    if (PLAIN_STRING.test(text)) return { file, start, end, kind: 'literal', value: text.slice(1, -1).normalize() };
    if (!PLAIN_REFERENCE.test(text)) return undefined;
    const [base = '', ...names] = text.split('.');
    let position = start + base.length;
    const steps = names.map((value): Step => {
      const dot = position;
      position += 1 + value.length;
      return { file, start: dot, end: position, key: { file, start: dot + 1, end: position, kind: 'literal', value } };
    });
    return { file, start, end, kind: 'traversal', base, steps };
  }

  /** The grammar gives `var.a[0]` as three siblings, and likewise each operand of an operation. */
  private term(nodes: readonly SyntaxNode[]): Expression {
    const first = nodes[0] as SyntaxNode;
    const range = this.rangeOf(first, nodes.at(-1));
    const steps = nodes.filter(({ type }) => STEPS.has(type)).flatMap((node) => this.steps(node));
    if (first.type === 'variable_expr') return { ...range, kind: 'traversal', base: this.textOf(first), steps };
    const base = first.type === '(' ? this.read(nodes[1] as SyntaxNode) : this.single(first);
    return steps.length === 0 && first.type !== '(' ? base : this.withSteps(base, steps, range);
  }

  /** The grammar reads `!var.a` as `(!var).a`, so steps after an operation belong to its last operand. */
  private withSteps(base: Expression, steps: readonly Step[], range: Range): Expression {
    const isBare = base.start === range.start;
    if (base.kind === 'operation' && isBare) {
      const last = base.operands.at(-1) as Expression;
      const operand = this.withSteps(last, steps, { ...range, start: last.start });
      return { ...base, ...range, operands: [...base.operands.slice(0, -1), operand] };
    }
    return base.kind === 'traversal' && isBare
      ? { ...base, ...range, steps: [...base.steps, ...steps] }
      : { ...range, kind: 'traversal', base, steps };
  }

  private steps(node: SyntaxNode): Step[] {
    const range = this.rangeOf(node);
    const children = node.children;
    const inner = children.at(-1) as SyntaxNode;
    if (node.type === 'get_attr') return [{ ...range, key: this.literal(inner, this.textOf(inner)) }];
    if (node.type === 'splat') {
      const following = inner.children.filter(({ type }) => STEPS.has(type));
      return [range, ...following.flatMap((step) => this.steps(step))];
    }
    const [index] = inner.all('expression');
    return [{ ...range, key: index ? this.read(index) : this.literal(inner, decimal(this.textOf(inner).slice(1))) }];
  }

  private literal(node: SyntaxNode, value: Scalar): Expression {
    const { file, start, end } = this.rangeOf(node);
    return { file, start, end, kind: 'literal', value };
  }

  private expressionsIn(node: SyntaxNode): Expression[] {
    return node.all('expression').map((child) => this.read(child));
  }

  private single(node: SyntaxNode): Expression {
    const { file, start, end } = this.rangeOf(node);
    switch (node.type) {
      case 'numeric_lit':
        return this.literal(node, decimal(this.textOf(node)));
      case 'bool_lit':
        return this.literal(node, this.textOf(node) === 'true');
      case 'null_lit':
        return this.literal(node, null);
      case 'string_lit':
        return this.literal(node, unescaped(this.textOf(node).slice(1, -1)));
      case 'quoted_template':
        return this.template(node, start + 1, end - 1, unescaped);
      case 'heredoc_template':
        return this.heredoc(node);
      case 'tuple':
        return { file, start, end, kind: 'tuple', items: this.expressionsIn(node) };
      case 'object':
        return { file, start, end, kind: 'object', entries: node.all('object_elem').map((entry) => this.entry(entry)) };
      case 'function_call': {
        const [list] = node.all('function_arguments');
        const expands = list !== undefined && list.all('ellipsis').length > 0;
        const name = this.textOf(node.children[0] as SyntaxNode);
        return { file, start, end, kind: 'call', name, parameters: list ? this.expressionsIn(list) : [], expands };
      }
      case 'conditional': {
        const [condition, yes, no] = this.expressionsIn(node) as [Expression, Expression, Expression];
        return conditional(condition, yes, no, { file, start, end });
      }
      case 'unary_operation':
      case 'binary_operation':
        return this.operation(node);
      case 'for_tuple_expr':
      case 'for_object_expr':
        return this.loop(node);
      default:
        // A wrapper, such as `literal_value`, around one of the above.
        return this.single(node.children[0] as SyntaxNode);
    }
  }

  private entry(node: SyntaxNode): Range & { key: Expression; value: Expression } {
    const [key, value] = this.expressionsIn(node) as [Expression, Expression];
    const isBare = key.kind === 'traversal' && typeof key.base === 'string' && key.steps.length === 0;
    const name: Expression = isBare
      ? { file: key.file, start: key.start, end: key.end, kind: 'literal', value: (key.base as string).normalize() }
      : key;
    return { file: this.file, start: key.start, end: value.end, key: name, value };
  }

  private operation(node: SyntaxNode): Expression {
    const children = node.children;
    const at = children.findIndex(({ isNamed, type }) => !isNamed && type !== '(' && type !== ')');
    const sides = [children.slice(0, at), children.slice(at + 1)].filter(({ length }) => length > 0);
    const operands = sides.map((side) => this.term(side));
    return { ...this.rangeOf(node), kind: 'operation', operator: children[at]?.type ?? '', operands };
  }

  private loop(node: SyntaxNode): Expression {
    const [intro] = node.all('for_intro') as [SyntaxNode];
    const results = this.expressionsIn(node);
    return {
      ...this.rangeOf(node),
      kind: 'for',
      names: intro.all('identifier').map((name) => this.textOf(name)),
      collection: this.expressionsIn(intro)[0] as Expression,
      key: results.at(-2),
      value: results.at(-1) as Expression,
      condition: node.all('for_cond').flatMap((condition) => this.expressionsIn(condition))[0],
      groups: node.all('ellipsis').length > 0,
    };
  }

  private heredoc(node: SyntaxNode): Expression {
    const { text } = this.file;
    const range = this.rangeOf(node);
    if (this.file.dialect === 'template') return this.template(node, 0, text.length, unescapedMarks);
    const [start, end] = [text.indexOf('\n', range.start) + 1, text.lastIndexOf('\n', range.end - 1) + 1];
    const lines = text.startsWith('<<-', range.start) ? text.slice(start, end).split('\n') : [];
    const indents = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
    const margin = indents.reduce((least, indent) => Math.min(least, indent), indents[0] ?? 0);
    // Bounded: one repeat of at most the margin, with nothing after it to backtrack for.
    const indentation = new RegExp(`\\n[ \\t]{0,${margin}}`, 'g');
    return this.template(node, start, end, (raw, at) =>
      unescapedMarks((at === start ? raw.slice(margin) : raw).replace(indentation, '\n')),
    );
  }

  /** The grammar's literal nodes drop the spaces around them, so the text is cut from between the interpolations. */
  private template(
    node: SyntaxNode,
    start: number,
    end: number,
    decode: (raw: string, at: number) => string,
  ): Expression {
    const { file } = this;
    const whole =
      file.dialect === 'template' && node.type === 'heredoc_template' ? { file, start, end } : this.rangeOf(node);
    const textPart = (from: number, to: number): Expression[] =>
      from < to
        ? [{ file, start: from, end: to, kind: 'literal', value: decode(file.text.slice(from, to), from) }]
        : [];
    const interpolations = node.all('template_interpolation');
    const isStripped = interpolations.some((part) => part.all('strip_marker').length > 0);
    if (isStripped || node.all('template_directive').length > 0)
      return { ...whole, kind: 'template', parts: this.outermostExpressions(node), hasDirectives: true };
    if (interpolations.length === 0)
      return { ...whole, kind: 'literal', value: decode(file.text.slice(start, end), start) };

    const parts: Expression[] = [];
    let position = start;
    for (const interpolation of interpolations) {
      const range = this.rangeOf(interpolation);
      parts.push(...textPart(position, range.start), ...this.expressionsIn(interpolation));
      position = range.end;
    }
    return { ...whole, kind: 'template', parts: [...parts, ...textPart(position, end)], hasDirectives: false };
  }

  private outermostExpressions(node: SyntaxNode): Expression[] {
    return node.children.flatMap((child) =>
      child.type === 'expression' ? [this.read(child)] : this.outermostExpressions(child),
    );
  }
}
