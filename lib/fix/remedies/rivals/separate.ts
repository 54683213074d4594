import { hasUnknownKey } from '../../../inspect/planned-code.js';
import type { SeparateForm } from '../../../knowledge/pair.js';
import { importIdSuffix } from '../../../knowledge/pair.js';
import { quoted } from '../../../plan/hcl.js';
import { isBlank } from '../../../plan/value.js';
import { trace } from '../../../source/evaluate.js';
import { iteratorOf, kindOf, nameOf } from '../../../source/module.js';
import { valueAt } from '../../../source/origin.js';
import { blockList, type Instance } from '../../../source/scope.js';
import {
  argumentOf,
  type Block,
  blocksOf,
  type Expression,
  namesIn,
  type Range,
  stringOf,
} from '../../../source/syntax/tree.js';
import { isListed, membersOf, pairsOf, select, type Traced, textIn } from '../../../source/traced.js';
import { variationOf } from '../../../source/variation.js';
import { addTopLevelBlock, remove } from '../../editing/edits.js';
import { blockText, commentsIn, copyOf } from '../../editing/hcl.js';
import type { Edit } from '../../fix.js';
import type { Workspace } from '../../workspace.js';

/** One inline element, or one `dynamic` block or computed list of them, as a resource. */
interface SeparatedElement {
  readonly from: Range;
  readonly name: string;
  /** Its own `count` or `for_each` line. */
  readonly repeater?: string;
  readonly lines: readonly string[];
  readonly block?: Block;
}

/** Gives each of the owner's own elements a resource, so that the owner no longer manages the attribute at all. */
export function separated(
  owner: Instance,
  attribute: string,
  form: SeparateForm,
  workspace: Workspace,
): Edit[] | undefined {
  const { block, scope } = owner;
  const argument = argumentOf(block, attribute);
  const blocks = block.blocks.filter((inner) => kindOf(inner) === attribute);
  const { fields } = form;
  const pieces =
    typeof fields === 'string' ? itemsOf(argument?.value, fields) : blocks.map((inner) => pieceOf(inner, fields));
  const ownRepeater = argumentOf(block, 'count') ?? argumentOf(block, 'for_each');
  const isWritable = block.file.dialect === 'hcl' && (argument === undefined) !== (typeof fields === 'string');
  // Other stacks that use a shared module would lack the imports.
  const canImport = !form.importId || (!workspace.tree.isShared(block.file.path) && workspace.admitsTerraform('1.6'));
  if (!isWritable || !canImport || pieces.some((piece) => !piece || (piece.repeater && ownRepeater))) return undefined;

  // Another instance may leave the list null, which has no length.
  const isNull = (other: Instance): boolean => select(other.body(), attribute).value === null;
  if (workspace.siblingsOf(owner).some(isNull)) return undefined;

  const index = ownRepeater ? (ownRepeater.name === 'count' ? '[count.index]' : '[each.key]') : '';
  const provider = argumentOf(block, 'provider');
  const edits = [...blocks, argument ?? []].flat().map(remove);
  for (const piece of pieces as SeparatedElement[]) {
    const name = workspace.nameFor(scope.module, form.type, `${block.labels[1]}_${piece.name}`, piece.from);
    const meta = [
      piece.repeater ?? [],
      [ownRepeater ?? [], provider ?? []].flat().map((one) => `${one.name} = ${copyOf(one.value)}`),
    ].flat();
    const lines = [
      ...(meta.length > 0 ? [...meta, ''] : []),
      ...Object.entries(form.constants ?? {}).map(([key, value]) => `${key} = ${quoted(value)}`),
      `${form.link[0]} = ${nameOf(block)}${index}.${form.link[1]}`,
      ...(piece.block ? commentsIn(piece.block, scope) : []),
      ...piece.lines,
    ];
    const imports =
      form.importId && piece.block ? importsOf(owner, piece.block, `${form.type}.${name}`, form, workspace) : [];
    if (!imports) return undefined;
    edits.push(addTopLevelBlock(scope.module, blockText(`resource "${form.type}" "${name}"`, lines), block));
    edits.push(...imports.map((text) => addTopLevelBlock(workspace.root.module, text, block)));
  }
  return edits;
}

function itemsOf(list: Expression | undefined, field: string): SeparatedElement[] {
  if (!list) return [];
  if (list.kind !== 'tuple') {
    // `count` needs only the length, which is known before the items exist.
    const text = copyOf(list);
    return [
      {
        from: list,
        name: 'own',
        repeater: `count = length(${text})`,
        lines: [`${field} = tolist(${text})[count.index]`],
      },
    ];
  }
  return list.items.map((item) => {
    const name = stringOf(item)?.split('/').at(-1) ?? namesIn(item).at(-2) ?? 'own';
    return { from: item, name: name.toLowerCase(), lines: [`${field} = ${copyOf(item)}`] };
  });
}

function pieceOf(block: Block, fields: Readonly<Record<string, string>>): SeparatedElement | undefined {
  const collection = block.type === 'dynamic' ? argumentOf(block, 'for_each')?.value : undefined;
  const content = collection ? blocksOf(block, 'content')[0] : block;
  const isMapped = content?.blocks.length === 0 && content.attributes.every(({ name }) => Object.hasOwn(fields, name));
  if (!isMapped || content.attributes.length === 0) return undefined;
  const iterator = iteratorOf(block);
  const renames = collection && { [`${iterator}.key`]: 'each.key', [`${iterator}.value`]: 'each.value' };
  const port = argumentOf(content, 'from_port')?.value;
  const label =
    stringOf(argumentOf(content, 'name')?.value) ?? `${kindOf(block)}_${port?.kind === 'literal' ? copyOf(port) : ''}`;
  return {
    from: block,
    block,
    name: label,
    repeater: collection && `for_each = { for key, value in ${copyOf(collection)} : key => value }`,
    lines: content.attributes.map(({ name, value }) => `${fields[name]} = ${copyOf(value, renames)}`),
  };
}

/** An `import` for the element in every instance of its owner. Undefined if one of their IDs cannot be told. */
function importsOf(
  first: Instance,
  inline: Block,
  resource: string,
  form: SeparateForm,
  workspace: Workspace,
): string[] | undefined {
  const imports: string[] = [];
  for (const owner of workspace.siblingsOf(first)) {
    const state = workspace.plan.state?.get(owner.address) ?? workspace.changesOf(owner)[0]?.before ?? null;
    const ownerId = valueAt(state, ['id']);
    const elements = blockList([inline], owner.context);
    if (typeof ownerId !== 'string' || isBlank(ownerId) || hasUnknownKey(owner) || !isListed(elements))
      return undefined;
    // An ID that is written out is right for this environment only.
    const isSameEverywhere =
      !owner.scope.caller && owner.key === '' && variationOf(elements, workspace.tree) === 'fixed';
    if (!isSameEverywhere && !workspace.tree.hasOneEnvironment) return undefined;
    const collection = argumentOf(inline, 'for_each');
    const keys = collection && pairsOf(trace(collection.value, owner.context)).map(({ key }) => textIn(key));
    for (const [at, element] of membersOf(elements).entries()) {
      const rest = importIdOf(element, form);
      if (rest === undefined || (keys && keys[at] === undefined)) return undefined;
      // Only the root module's resources can be referred to from an `import`.
      const id = owner.scope.caller ? quoted(ownerId + rest) : `"\${${owner.address}.id}${quoted(rest).slice(1)}`;
      const key = keys ? `[${quoted(keys[at] as string)}]` : owner.key;
      imports.push(blockText('import', [`to = ${owner.scope.prefix}${resource}${key}`, `id = ${id}`]));
    }
  }
  return imports;
}

function importIdOf(element: Traced, { importId }: SeparateForm): string | undefined {
  let isKnown = true;
  const id =
    importId &&
    importIdSuffix(importId, (field) => {
      const traced = select(element, field);
      if (traced.missing || traced.value === null) return [];
      const texts = (isListed(traced) ? membersOf(traced) : [traced]).map(textIn);
      isKnown &&= !texts.includes(undefined);
      return texts as string[];
    });
  return isKnown ? id : undefined;
}
