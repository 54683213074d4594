import type { Path } from '../plan/path.js';
import { blockNamedBy } from '../source/dependencies.js';
import type { Module } from '../source/module.js';
import { argumentsWithin, type Block, blocksOf, referencesIn } from '../source/syntax/tree.js';

/** A trigger, by its argument's name, and a block that it refers to. */
interface Watcher {
  readonly name: string;
  readonly watched?: Block;
}

const REPLACED_BY = 'replace_triggered_by';
const TRIGGERS = new Set<unknown>(['triggers', 'triggers_replace', 'keepers', 'provisioner']);
/** Making one of these does something, and leaves nothing behind. */
const ACTIONS = new Set<unknown>([
  'aws_lambda_invocation',
  'aws_api_gateway_deployment',
  'aws_apigatewayv2_deployment',
]);
/** These only hold a value, for others to be set off by. */
const HOLDERS = new Set<unknown>(['terraform_data', 'null_resource']);

/** Whether making it does something that others may have to wait for, such as a build. */
export const isStep = (block: Block): boolean =>
  ACTIONS.has(block.labels[0]) || blocksOf(block, 'provisioner').length > 0;

/** It only holds a value in the state, so there is nothing of it to read or to wait for. */
export const isInert = (block: Block): boolean => HOLDERS.has(block.labels[0]) && !isStep(block);

/** Whether an argument exists to set something off: a provisioner, a deployment, or another resource's replacement. */
export function isTrigger(block: Block, module: Module, path: Path): boolean {
  const [type] = block.labels;
  if (TRIGGERS.has(path[0]) || ACTIONS.has(type)) return true;
  const isTag = path[0] === 'tags' || path[0] === 'tags_all';
  if (!isTag && blocksOf(block, 'provisioner').length > 0) return true;
  return watchersIn(module).some(
    ({ name, watched }) => watched === block && (name === REPLACED_BY || HOLDERS.has(type)),
  );
}

const watchers = new WeakMap<Module, Watcher[]>();

function watchersIn(module: Module): Watcher[] {
  const found =
    watchers.get(module) ??
    [...module.blocks.values()]
      .filter(({ type }) => type === 'resource')
      .flatMap(argumentsWithin)
      .filter(({ name }) => name === REPLACED_BY || TRIGGERS.has(name))
      .flatMap(({ name, value }) =>
        referencesIn(value).map((one) => ({ name, watched: blockNamedBy(one, { module }) })),
      );
  watchers.set(module, found);
  return found;
}
