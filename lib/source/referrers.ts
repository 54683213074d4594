import { type Module, nameOf } from './module.js';
import { argumentsWithin, type Block, encloses, type Form, namesIn, referencesIn, sourceOf } from './syntax/tree.js';

/** The references to a resource or a data source from the rest of its module, `depends_on` and `moved` included. */
export function referencesTo(block: Block, module: Module): Form<'traversal'>[] {
  const names = nameOf(block).split('.');
  return [...module.locals.values(), ...[...module.blocks.values()].flatMap(argumentsWithin)]
    .filter((argument) => !encloses(block, argument) && sourceOf(argument).includes(block.labels[1] ?? ''))
    .flatMap(({ value }) => referencesIn(value))
    .filter((reference) => names.every((name, at) => namesIn(reference)[at] === name));
}
