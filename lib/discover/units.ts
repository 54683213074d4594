import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { TERRAGRUNT_FILE } from '../source/configuration.js';
import { argumentOf, blocksOf, type Expression, type Form, namesIn, type ParsedFile } from '../source/syntax/tree.js';
import { type CodeIndex, sourcesInBrokenFile } from './code-index.js';

/** What a `terragrunt.hcl` and the files that it includes say. */
export interface UnitFacts {
  readonly includes: readonly string[];
  /** The folders that its `source` may name. A conditional one has several. */
  readonly modules: readonly string[];
  /** What else it may name: URLs, and paths with `COMPUTED` for what cannot be told. */
  readonly otherSources: readonly string[];
  readonly isSkipped: boolean;
}

export const COMPUTED = '\0';
const MOST_DEPTH = 20;
const MOST_CHOICES = 16;
/** For one unit. Locals that each name the next one twice would double the work at each step. */
const MOST_STEPS = 2000;

/** Where an expression stands: in the unit's own file, or in one that it includes. */
interface Standpoint {
  readonly unit: string;
  readonly file: ParsedFile;
  readonly depth: number;
}

/** Follows the few functions that Terragrunt users build paths with. It runs none of their code. */
export class TerragruntReader {
  private readonly index: CodeIndex;
  private readonly shared = new Map<string, ParsedFile | undefined>();
  private steps = 0;

  constructor(index: CodeIndex) {
    this.index = index;
  }

  read(unit: string): UnitFacts {
    this.steps = 0;
    const own = this.parse(join(unit, TERRAGRUNT_FILE));
    const included = own ? [...this.includesOf({ unit, file: own, depth: 0 }).values()] : [];
    const files = [own ?? [], included.toReversed()].flat();
    const [sources = own?.error ? sourcesInBrokenFile(own.file.text).map((one) => one ?? COMPUTED) : []] =
      files.flatMap((file) => {
        const written = argumentOf(blocksOf(file, 'terraform')[0], 'source');
        return written ? [this.choicesOf(written.value, { unit, file, depth: 0 })] : [];
      });
    const isLocal = (source: string): boolean =>
      !source.includes(COMPUTED) && (source.startsWith('.') || isAbsolute(source));
    const skip = files.map((file) => argumentOf(file, 'skip')?.value).find(Boolean);
    return {
      includes: included.map(({ file }) => file.path),
      modules: sources
        .filter(isLocal)
        .map((source) => this.index.files.realPath(resolve(unit, source.replace(/\?.*/s, '')))),
      otherSources: sources.filter((source) => !isLocal(source)),
      isSkipped: skip?.kind === 'literal' && skip.value === true,
    };
  }

  private parse(path: string): ParsedFile | undefined {
    const text = this.index.files.read(path);
    return text === undefined ? undefined : this.index.parser.load({ path, text, dialect: 'hcl' });
  }

  private sharedFile(path: string): ParsedFile | undefined {
    if (!this.shared.has(path)) this.shared.set(path, path.includes(COMPUTED) ? undefined : this.parse(path));
    return this.shared.get(path);
  }

  /** By their labels. */
  private includesOf(at: Standpoint): Map<string | undefined, ParsedFile> {
    return new Map(
      blocksOf(at.file, 'include').flatMap((block) => {
        const file = this.sharedFile(resolve(at.unit, this.textOf(argumentOf(block, 'path')?.value, at)));
        return file ? [[block.labels[0], file] as const] : [];
      }),
    );
  }

  private textOf(expression: Expression | undefined, at: Standpoint): string {
    const [text, another] = this.choicesOf(expression, at);
    return text === undefined || another !== undefined ? COMPUTED : text;
  }

  /** Each text that it may give, as `var.pinned ? "git::…" : "../modules/db"` gives two. */
  private choicesOf(expression: Expression | undefined, from: Standpoint): string[] {
    const at = { ...from, depth: from.depth + 1 };
    if (!expression || at.depth > MOST_DEPTH || this.steps++ > MOST_STEPS) return [COMPUTED];
    if (expression.kind === 'literal') return [String(expression.value)];
    if (expression.kind === 'call') return [this.resultOf(expression, at)];
    if (expression.kind === 'conditional')
      return [expression.yes, expression.no].flatMap((one) => this.choicesOf(one, at));
    if (expression.kind === 'template' && !expression.hasDirectives) {
      const parts = expression.parts.map((part) => this.choicesOf(part, at));
      const ways = parts.reduce((product, { length }) => product * length, 1);
      if (ways > MOST_CHOICES) return [COMPUTED];
      return parts.reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)), ['']);
    }
    const [first, name, kind, local] = namesIn(expression);
    if (first === 'local') return this.localOf(name, at);
    const file = first === 'include' && kind === 'locals' ? this.includesOf(at).get(name) : undefined;
    return file ? this.localOf(local, { ...at, file }) : [COMPUTED];
  }

  private localOf(name = '', at: Standpoint): string[] {
    return this.choicesOf(argumentOf(blocksOf(at.file, 'locals')[0], name)?.value, at);
  }

  private resultOf({ name, parameters: [first] }: Form<'call'>, at: Standpoint): string {
    const { unit, file } = at;
    const { top } = this.index.files;
    const parent = (): string => {
      const isOwnFile = dirname(file.file.path) === unit;
      const included = isOwnFile ? this.includesOf(at) : undefined;
      const named = first ? included?.get(this.textOf(first, at)) : included?.values().next().value;
      return dirname((named ?? file).file.path);
    };
    const argument = (change: (path: string) => string): string => {
      const text = this.textOf(first, at);
      return text.includes(COMPUTED) ? COMPUTED : change(text);
    };
    switch (name) {
      case 'get_terragrunt_dir':
      case 'get_original_terragrunt_dir':
        return unit;
      case 'get_repo_root':
        return top;
      case 'get_path_to_repo_root':
        return relative(unit, top) || '.';
      case 'get_parent_terragrunt_dir':
        return parent();
      case 'path_relative_from_include':
        return relative(unit, parent()) || '.';
      case 'path_relative_to_include':
        return relative(parent(), unit) || '.';
      case 'dirname':
        return argument(dirname);
      case 'basename':
        return argument(basename);
      case 'find_in_parent_folders':
        return this.findAbove(unit, first ? this.textOf(first, at) : TERRAGRUNT_FILE);
      default:
        return COMPUTED;
    }
  }

  private findAbove(folder: string, name: string): string {
    const parent = dirname(folder);
    if (parent === folder || name.includes(COMPUTED)) return COMPUTED;
    const path = join(parent, name);
    return this.index.files.list(dirname(path)).includes(basename(path)) ? path : this.findAbove(parent, name);
  }
}
