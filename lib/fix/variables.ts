import type { Module } from '../source/module.js';
import {
  argumentOf,
  argumentsWithin,
  type Block,
  type Expression,
  type Form,
  namesIn,
  referencesIn,
} from '../source/syntax/tree.js';
import type { Hop, Traced } from '../source/traced.js';

/** The variable whose whole default gives a value, and the reference to it. */
export function defaultBehind({ trail }: Traced): { use: Hop; variable: Block; fallback: Expression } | undefined {
  const [use, birth] = trail.slice(-2);
  const [first, name] = use ? namesIn(use.expression) : [];
  const variable = first === 'var' ? use?.context.scope.module.blocks.get(`var.${name}`) : undefined;
  const fallback = argumentOf(variable, 'default')?.value;
  return use?.whole && variable && fallback && fallback === birth?.expression ? { use, variable, fallback } : undefined;
}

/** Each reference to a variable in its module. `isCheck` says that it only validates the value. */
export function readersOfVariable(
  module: Module,
  { labels: [name] }: Block,
): { reference: Form<'traversal'>; isCheck: boolean }[] {
  const blocks = module.files.flatMap((file) => file.blocks);
  return blocks.flatMap((block) =>
    argumentsWithin(block).flatMap((argument) =>
      referencesIn(argument.value)
        .filter((reference) => namesIn(reference).slice(0, 2).join('.') === `var.${name}`)
        .map((reference) => ({
          reference,
          isCheck: argument.name === 'condition' && block.type !== 'locals' && !block.attributes.includes(argument),
        })),
    ),
  );
}
