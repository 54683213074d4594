import { isMap, isScalar, isSeq, type ParsedNode, parseDocument } from 'yaml';
import { decimal } from '../../plan/value.js';
import {
  type Argument,
  type Block,
  type Body,
  type Entry,
  type Expression,
  type ParsedFile,
  type SourceFile,
  sourceOf,
  stringOf,
} from './tree.js';

type ParseTemplate = (text: string, start: number) => Expression | undefined;

/** JSON does not tell a block from an argument. These are the language's own blocks, by their number of labels. */
const TOP_BLOCKS = new Map(
  Object.entries({ resource: 2, data: 2, module: 1, variable: 1, output: 1, provider: 1, locals: 0, terraform: 0 }),
);
const INNER_BLOCKS = new Map(
  Object.entries({ lifecycle: 0, dynamic: 1, content: 0, provisioner: 1, default_tags: 0, required_providers: 0 }),
);

/** Reads `.tf.json` and `.tfvars.json`. JSON is YAML, whose parser gives positions. */
export function readJsonFile(file: SourceFile, parseTemplate: ParseTemplate): ParsedFile {
  const { contents, errors } = parseDocument(file.text, { schema: 'json', uniqueKeys: false });
  const fault = errors[0]?.pos[0] ?? faultIn(file.text);
  if (fault !== undefined || !isMap(contents)) {
    const start = fault ?? 0;
    return { file, attributes: [], blocks: [], error: { file, start, end: start } };
  }
  const isValues = file.path.endsWith('.tfvars.json');
  const top = expressionOf(contents, file, isValues ? () => undefined : parseTemplate);
  return { file, ...bodyOf(top, isValues ? new Map() : TOP_BLOCKS) };
}

/** YAML also takes comments and trailing commas. Gives the position of the first, where Node tells it. */
function faultIn(text: string): number | undefined {
  try {
    JSON.parse(text.replace(/^\ufeff/, ' '));
    return undefined;
  } catch (error) {
    return Number(/at position (\d{1,10})/.exec(String(error))?.[1] ?? 0);
  }
}

function expressionOf(node: ParsedNode, file: SourceFile, parseTemplate: ParseTemplate): Expression {
  const range = { file, start: node.range[0], end: node.range[1] };
  const read = (child: ParsedNode): Expression => expressionOf(child, file, parseTemplate);
  if (isSeq<ParsedNode>(node)) return { ...range, kind: 'tuple', items: node.items.map(read) };
  if (isMap<ParsedNode, ParsedNode>(node)) {
    const entries = node.items.map((pair): Entry => {
      const [key, value] = [read(pair.key), read(pair.value as ParsedNode)];
      return { file, start: key.start, end: value.end, key, value };
    });
    return { ...range, kind: 'object', entries };
  }
  const value = isScalar(node) ? (node.value as string | number | boolean | null) : null;
  if (typeof value === 'number') return { ...range, kind: 'literal', value: decimal(sourceOf(range)) };
  const template = String(value).includes('${') ? parseTemplate(asHcl(sourceOf(range)), range.start) : undefined;
  return template ?? { ...range, kind: 'literal', value: typeof value === 'string' ? value.normalize() : value };
}

/** JSON escapes the quotes in `${f(\"a\")}` and HCL does not. A space takes the backslash's place, so nothing moves. */
function asHcl(quoted: string): string {
  let [depth, isInString] = [0, false];
  return quoted.replace(/\\.|\$?\{|\}/g, (token) => {
    if (token === '\\"' && depth > 0) {
      isInString = !isInString;
      return isInString ? ' "' : '" ';
    }
    if (!isInString && (token === '${' || (token === '{' && depth > 0))) depth++;
    if (!isInString && token === '}' && depth > 0) depth--;
    return token;
  });
}

function bodyOf(object: Expression, blockTypes: ReadonlyMap<string, number>): Body {
  const attributes: Argument[] = [];
  const blocks: Block[] = [];
  for (const entry of object.kind === 'object' ? object.entries : []) {
    const name = stringOf(entry.key) ?? '';
    const labelCount = blockTypes.get(name);
    const isStructure = entry.value.kind === 'object' || entry.value.kind === 'tuple';
    if (labelCount !== undefined && isStructure) blocks.push(...blocksIn(entry, entry.value, name, [], labelCount));
    else if (name !== '//') attributes.push({ ...entry, name });
  }
  return { attributes, blocks };
}

function blocksIn(entry: Entry, value: Expression, type: string, labels: string[], labelCount: number): Block[] {
  if (value.kind === 'tuple') return value.items.flatMap((item) => blocksIn(entry, item, type, labels, labelCount));
  if (value.kind !== 'object') return [];
  if (labels.length < labelCount) {
    return value.entries.flatMap((inner) =>
      blocksIn(inner, inner.value, type, [...labels, stringOf(inner.key) ?? ''], labelCount),
    );
  }
  const body = bodyOf(value, type === 'locals' || type === 'module' ? new Map() : INNER_BLOCKS);
  return [{ file: value.file, start: entry.start, end: value.end, type, labels, open: value.start, ...body }];
}
