import { Language, Parser, type Tree } from 'web-tree-sitter';
import { readJsonFile } from './json.js';
import { Reading } from './reading.js';
import type { Expression, ParsedFile, Range, SourceFile } from './tree.js';
import { grammar, runtime } from './wasm.js';

const TEMPLATE_MARKER = 'END_OF_THE_TEMPLATE_FILE';

let loading: Promise<HclParser> | undefined;

export function loadParser(): Promise<HclParser> {
  loading ??= Parser.init({ wasmBinary: runtime, locateFile: () => 'inline' } as object)
    .then(() => Language.load(grammar))
    .then((language) => new HclParser(new Parser().setLanguage(language)));
  return loading;
}

/** Most of a configuration is never looked at, so a block's body and an argument's value are read on first use. */
export class HclParser {
  private readonly parser: Parser;
  /** Their trees are freed by the garbage collector. */
  private readonly kept = new WeakMap<SourceFile, Reading>();
  private draft?: Reading;

  constructor(parser: Parser) {
    this.parser = parser;
  }

  /** Parses a file of the user's, once and for good. */
  load(file: SourceFile): ParsedFile {
    if (file.dialect !== 'json') this.kept.set(file, new Reading(file, this.treeOf(file.text)));
    return this.parse(file);
  }

  /** A file that was not loaded is a draft, which can be read only until the next draft is parsed. */
  parse(file: SourceFile): ParsedFile {
    if (file.dialect === 'json') return readJsonFile(file, (text, start) => this.expression(file, text, start));
    return this.readingOf(file).parsed;
  }

  /** Whether a text is valid. Nothing is made of it. */
  accepts(text: string): boolean {
    const tree = this.treeOf(text);
    const { hasError } = tree.rootNode;
    tree.delete();
    return !hasError;
  }

  comments(file: SourceFile): readonly Range[] {
    return this.readingOf(file).comments;
  }

  /** Reads `text` as if it stood in the file at `start`. Undefined if it is not one expression. */
  expression(file: SourceFile, text: string, start: number): Expression | undefined {
    const lead = 'x=';
    const { attributes, blocks } = new Reading(file, this.treeOf(`${lead}${text}\n`), start - lead.length).parsed;
    return attributes.length === 1 && blocks.length === 0 ? attributes[0]?.value : undefined;
  }

  template(file: SourceFile): Expression | undefined {
    const opening = `<<${TEMPLATE_MARKER}\n`;
    return this.expression(file, `${opening}${file.text}\n${TEMPLATE_MARKER}`, -opening.length);
  }

  /** Each patch makes drafts, and the garbage collector frees no tree before all of them are made. */
  private readingOf(file: SourceFile): Reading {
    const kept = this.kept.get(file);
    if (kept) return kept;
    if (this.draft?.file.text !== file.text || this.draft.file.path !== file.path) {
      this.draft?.free();
      this.draft = new Reading(file, this.treeOf(file.text));
    }
    return this.draft;
  }

  private treeOf(text: string): Tree {
    const tree = this.parser.parse(text) as Tree;
    if (!tree.rootNode.hasError) return tree;
    tree.delete();
    // The grammar refuses `1e3`, which is valid. `1.3` has its length, and values are cut from the file itself.
    return this.parser.parse(text.replace(/(?<=[\s=[(,]-?\d{1,20})[eE][-+]?(?=\d+[\s,)\]}])/g, asFraction)) as Tree;
  }
}

const asFraction = (exponent: string): string => '.'.padEnd(exponent.length, '0');
