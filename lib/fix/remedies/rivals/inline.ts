import type { RivalBlock } from '../../../inspect/rivals.js';
import { keyFor } from '../../../plan/hcl.js';
import { dependsOn } from '../../../source/dependencies.js';
import { nameOf } from '../../../source/module.js';
import { referencesTo } from '../../../source/referrers.js';
import type { Instance } from '../../../source/scope.js';
import {
  argumentOf,
  type Block,
  blocksOf,
  type Expression,
  namesIn,
  partsOf,
  referencesIn,
  sourceOf,
  stringOf,
} from '../../../source/syntax/tree.js';
import { keysOf, select, textIn } from '../../../source/traced.js';
import { addArgument, addMember, addNestedBlock, extend, replace } from '../../editing/edits.js';
import { blockText, commentsIn, copyOf, forgetting } from '../../editing/hcl.js';
import type { Edit } from '../../fix.js';
import type { Workspace } from '../../workspace.js';
import { asElement, keysOfElements } from './element.js';

const repeaterOf = (block: Block) => argumentOf(block, 'count') ?? argumentOf(block, 'for_each');

/** Moves the rivals of one block into their owner, and has Terraform forget them without destroying anything. */
export function inlined(rivals: readonly RivalBlock[], workspace: Workspace): Edit[] | undefined {
  const [{ pair, instance, owner }] = rivals as [RivalBlock];
  const { block, scope } = instance;
  const isPlain = block.blocks.length === 0 && block.attributes.every(({ file }) => file === block.file);
  const areEditable = [block, owner.block].every(({ file }) => file.dialect === 'hcl');
  if (!isPlain || !areEditable || scope !== owner.scope || !workspace.admitsTerraform('1.7')) return undefined;
  if (referencesTo(block, scope.module).length > 0) return undefined;

  if (rivals.some(hasPortsForAllProtocols) || rivals.some(choosesItsOwner)) return undefined;
  const steering = ['count', 'for_each', pair.link, pair.when?.[0]];
  const moved = block.attributes.filter(({ name }) => !steering.includes(name));
  const looksAt = [...moved, repeaterOf(block) ?? []].flat().filter(({ value }) => !isOwnerItself(value, owner));
  const isCircular = (value: Expression): boolean => dependsOn(value, scope, (other) => other === owner.block);
  if (looksAt.some(({ value }) => isCircular(value))) return undefined;

  const layout = layoutOf(
    rivals,
    workspace,
    moved.map(({ value }) => value),
  );
  const values = new Map(moved.map(({ name, value }) => [name, value]));
  const inside = layout && writtenInside(rivals[0] as RivalBlock, values, layout, workspace);
  const comments = pair.inline?.form === 'block' ? [] : commentsIn(block, scope);
  return inside && [...inside, replace(block, forgetting(block, comments))];
}

/** `for_each = aws_subnet.private`, or `count = length(aws_subnet.private)`, is not copied where instances pair off. */
const isOwnerItself = (value: Expression, owner: Instance): boolean =>
  owner.key !== '' && [nameOf(owner.block), `length(${nameOf(owner.block)})`].includes(sourceOf(value));

/** A rule resource may give ports with the protocol `-1`. An inline rule may not. */
function hasPortsForAllProtocols({ instance }: RivalBlock): boolean {
  const textsOf = (...names: string[]): unknown[] => names.map((name) => textIn(select(instance.body(), name)));
  const isForAll = textsOf('protocol', 'ip_protocol').some((protocol) => protocol === '-1' || protocol === 'all');
  return isForAll && textsOf('from_port', 'to_port').some((port) => port !== undefined && port !== '0');
}

/** In another workspace it may have another owner, as with `var.create ? aws_security_group.a[0].id : var.id`. */
function choosesItsOwner({ pair, instance, owner }: RivalBlock): boolean {
  return select(instance.body(), pair.link)
    .trail.filter(({ expression }) => ['conditional', 'call', 'traversal'].includes(expression.kind))
    .flatMap(({ expression }) => partsOf(expression).flatMap(referencesIn))
    .map(namesIn)
    .some(([first, second]) => first !== 'count' && first !== 'each' && `${first}.${second}` !== nameOf(owner.block));
}

/** `once` where each owner has one rival of this block; `loop` where one owner has all of them. */
function layoutOf(
  rivals: readonly RivalBlock[],
  workspace: Workspace,
  values: readonly Expression[],
): 'once' | 'loop' | undefined {
  const [{ instance, owner }] = rivals as [RivalBlock];
  const every = workspace.siblingsOf(instance);
  const owners = instance.scope.instancesOf(owner.block);
  const here = rivals.filter((rival) => rival.instance.scope === instance.scope);
  if (every.length !== rivals.length || rivals.some((rival) => rival.owner.scope !== rival.instance.scope))
    return undefined;
  const [mine, theirs] = [repeaterOf(instance.block), repeaterOf(owner.block)];
  if (!mine) return owners.length === 1 ? 'once' : undefined;

  const pairOff = here.length === owners.length && here.every((rival) => rival.instance.key === rival.owner.key);
  const repeatAlike = theirs !== undefined && sourceOf(mine.value) === sourceOf(theirs.value);
  const needsValue = values
    .flatMap(referencesIn)
    .some((reference) => namesIn(reference).join('.').startsWith('each.value'));
  if (pairOff && (repeatAlike || (isOwnerItself(mine.value, owner) && !needsValue))) return 'once';
  return owners.length === 1 && !isOwnerItself(mine.value, owner) ? 'loop' : undefined;
}

function writtenInside(
  { pair, instance, owner }: RivalBlock,
  values: ReadonlyMap<string, Expression>,
  layout: 'once' | 'loop',
  workspace: Workspace,
): Edit[] | undefined {
  const { inline, attribute } = pair;
  const repeater = layout === 'loop' ? repeaterOf(instance.block) : undefined;
  const collection =
    repeater && (repeater.name === 'count' ? `range(${copyOf(repeater.value)})` : copyOf(repeater.value));
  const present = argumentOf(owner.block, attribute)?.value;
  const iterator = inline?.form === 'block' && !present ? `${attribute}.` : '';
  const [key, value] = [`${iterator}key`, `${iterator}value`];
  const renames = repeater ? { 'each.key': key, 'each.value': value, 'count.index': value } : undefined;
  const textOf = (name: string): string => copyOf(values.get(name) as Expression, renames);

  if (inline?.form === 'block') {
    if ([...values.keys()].some((name) => !Object.hasOwn(inline.fields, name))) return undefined;
    const lines = new Map(Object.entries(inline.defaults ?? {}));
    for (const name of values.keys()) {
      const field = inline.fields[name] as string;
      const isList = field.endsWith('[]');
      const mayBeNull = instance.scope
        .instancesOf(instance.block)
        .some((one) => select(one.body(), name).value === null);
      lines.set(
        field.replace('[]', ''),
        !isList ? textOf(name) : mayBeNull ? `compact([${textOf(name)}])` : `[${textOf(name)}]`,
      );
    }
    const comments = commentsIn(instance.block, instance.scope);
    if (present) return asElement(present, keysOfElements(owner, attribute, workspace), lines, comments, collection);
    const body = [...comments, ...[...lines].map(([field, text]) => `${field} = ${text}`)];
    const text = collection
      ? blockText(`dynamic "${attribute}"`, [`for_each = ${collection}`, '', blockText('content', body)])
      : blockText(attribute, body);
    return addNestedBlock(owner.block, text, blocksOf(owner.block, attribute).at(-1));
  }

  const needed = inline?.form === 'entry' ? [inline.key, inline.value] : [inline?.value];
  if (!inline || values.size !== needed.length || !needed.every((name) => name && values.has(name))) return undefined;
  if (inline.form === 'item') {
    if (!present) return undefined;
    if (present.kind === 'tuple' && !collection) return addMember(present, textOf(inline.value));
    const loop = collection ? `for key, value in ${collection} : ` : '';
    return extend(present, 'setunion', `[${loop}${textOf(inline.value)}]`);
  }
  // Where both set one key, only the user knows which value is meant.
  if (keysOf(select(owner.body(), attribute)).includes(textIn(select(instance.body(), inline.key)) ?? ''))
    return undefined;
  const name = stringOf(values.get(inline.key));
  const entry = `${name === undefined ? `(${textOf(inline.key)})` : keyFor(name)} = ${textOf(inline.value)}`;
  const map = collection
    ? `{ for key, value in ${collection} : ${textOf(inline.key)} => ${textOf(inline.value)} }`
    : `{ ${entry} }`;
  if (!present) return addArgument(owner.block, `${attribute} = ${map}`);
  return present.kind === 'object' && !collection ? addMember(present, entry) : extend(present, 'merge', map);
}
