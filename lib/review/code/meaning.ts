// Texts that are equal for the two branches only if their code means the same. Comments and layout do not count.

import { scalarText } from '../../plan/value.js';
import { trace } from '../../source/evaluate.js';
import { type Expression, partsOf, sourceOf } from '../../source/syntax/tree.js';
import { ANY_KEY, type EvalContext, isListed, keysOf, select, type Traced } from '../../source/traced.js';
import type { Piece } from './pieces.js';

/** The address that a resource had before a `moved` block, or else its own. */
export type FormerAddress = (address: string) => string;

/** An expression as it is written, but for references to a resource, which are the same by whatever way they go. */
export function spellingOf(expression: Expression, context: EvalContext, former: FormerAddress): string {
  const parts = (): string =>
    partsOf(expression)
      .map((part) => spellingOf(part, context, former))
      .join();
  switch (expression.kind) {
    case 'literal':
      return scalarOf(expression.value);
    case 'template':
      return expression.hasDirectives ? JSON.stringify(withLf(sourceOf(expression))) : `template(${parts()})`;
    case 'traversal': {
      const { base, steps } = expression;
      const resource = typeof base === 'string' ? resourceIn(trace(expression, context), former) : undefined;
      const shape = steps.map(({ key }) => (key ? '.' : '*')).join('');
      return resource ?? `${typeof base === 'string' ? base : ''}${shape}(${parts()})`;
    }
    case 'call':
      return `${sourceOf(expression).split('(', 1)}${expression.expands ? '...' : ''}(${parts()})`;
    case 'operation':
      return `${expression.operator}(${parts()})`;
    case 'for':
      return `for ${expression.names} ${Boolean(expression.key)} ${expression.groups}(${parts()})`;
    default:
      return `${expression.kind}(${parts()})`;
  }
}

/** Undefined unless the code alone gives all of the value. */
export const plainValueOf = ({ expression, context, keys }: Piece, former: FormerAddress): string | undefined =>
  spelledOut(
    keys.reduce((value, key) => select(value, key), trace(expression, context)),
    former,
  );

function spelledOut(traced: Traced, former: FormerAddress): string | undefined {
  if (traced.value !== undefined) return scalarOf(traced.value);
  if (!isListed(traced)) return resourceIn(traced, former);
  const members: string[] = [];
  for (const key of keysOf(traced).sort()) {
    const member = spelledOut(select(traced, key), former);
    if (member === undefined) return undefined;
    members.push(`${JSON.stringify(key)}:${member}`);
  }
  return `${traced.shape}(${members.join()})`;
}

function resourceIn({ reference }: Traced, former: FormerAddress): string | undefined {
  if (reference?.instance.block.type !== 'resource' || reference.instance.address.includes(`[${ANY_KEY}]`))
    return undefined;
  return `<${former(reference.instance.address)} ${reference.attribute ?? ''}>`;
}

const scalarOf = (value: Exclude<Traced['value'], undefined>): string =>
  typeof value === 'string' ? JSON.stringify(withLf(value)) : (scalarText(value) ?? 'null');

/** A checkout on Windows has CRLF where the commit has LF. */
const withLf = (text: string): string => text.replaceAll('\r\n', '\n');
