import type { Module } from '../../source/module.js';
import { referencesTo } from '../../source/referrers.js';
import {
  argumentOf,
  type Block,
  type Expression,
  encloses,
  type Form,
  namesIn,
  sourceOf,
} from '../../source/syntax/tree.js';
import { remove, replace } from '../editing/edits.js';
import { blockText, commentsIn, copyOf, forgetting } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import type { Subject } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** What a file's resource or data source gives, as code on its content. */
const FROM_CONTENT: Readonly<Record<string, (content: string) => string>> = {
  content: (content) => content,
  content_base64: (content) => `base64encode(${content})`,
  content_md5: (content) => `md5(${content})`,
  content_sha256: (content) => `sha256(${content})`,
  content_base64sha256: (content) => `base64sha256(${content})`,
};
const ARGUMENTS = new Set(['content', 'filename', 'file_permission', 'directory_permission']);

const attributeIn = (reference: Expression): string =>
  namesIn(reference)[namesIn(reference)[0] === 'data' ? 3 : 2] ?? '';

/** Turns a `local_file` that only Terraform reads back into a local. Any other use of its path may be a program's. */
export function withoutFile({ instance: { block, scope }, type }: Subject, workspace: Workspace): Proposal | undefined {
  const { module } = scope;
  const content = argumentOf(block, 'content')?.value;
  const isPlain =
    block.blocks.length === 0 && block.attributes.every(({ name, file }) => ARGUMENTS.has(name) && file === block.file);
  if (!content || !isPlain || module.isIncomplete || !workspace.admitsTerraform('1.7')) return undefined;

  const readBacks = readBacksOf(block, module);
  const uses = [block, ...readBacks]
    .flatMap((one) => referencesTo(one, module))
    .filter((reference) => !readBacks.some((one) => encloses(one, reference)));
  const areOfContent = uses.length > 0 && uses.every((use) => Object.hasOwn(FROM_CONTENT, attributeIn(use)));
  if (!areOfContent || [block, ...readBacks, ...uses].some(({ file }) => file.dialect !== 'hcl')) return undefined;

  const name = workspace.nameFor(module, 'local', block.labels[1] ?? '', block);
  const isSensitive = [type, ...readBacks.map(({ labels }) => labels[0])].includes('local_sensitive_file');
  const value = isSensitive
    ? `sensitive(${copyOf(content)}${sourceOf(content).startsWith('<<') ? '\n' : ''})`
    : copyOf(content);
  const locals = blockText('locals', [...commentsIn(block, scope), `${name} = ${value}`]);
  const taken = (use: Form<'traversal'>): Edit => replace(use, FROM_CONTENT[attributeIn(use)]?.(`local.${name}`) ?? '');
  const edits = [replace(block, `${locals}\n\n${forgetting(block)}`), ...readBacks.map(remove), ...uses.map(taken)];
  return { way: 'in-place', edits };
}

/** The data sources that do nothing but read that file again. */
function readBacksOf(file: Block, module: Module): Block[] {
  const own = new Set<Expression | undefined>(
    referencesTo(file, module).filter((use) => attributeIn(use) === 'filename'),
  );
  return [...module.blocks.values()].filter(
    (block) =>
      block.type === 'data' &&
      /^local_(?:sensitive_)?file$/.test(block.labels[0] ?? '') &&
      own.has(argumentOf(block, 'filename')?.value) &&
      block.blocks.length === 0 &&
      block.attributes.every(({ name }) => name === 'filename' || name === 'depends_on'),
  );
}
