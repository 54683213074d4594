import { dirname, join, resolve } from 'node:path';
import { providerNameOf } from '../plan/address.js';
import { codeFilesAmong } from '../source/module.js';
import type { HclParser } from '../source/syntax/parser.js';
import { argumentOf, type Block, blocksOf, sourceOf, stringOf } from '../source/syntax/tree.js';

/** A repository on disk. Paths are absolute. */
export interface RepositoryFiles {
  readonly top: string;
  /** The folders that hold code, but for downloads and caches. */
  readonly folders: readonly string[];
  /** The names of a folder's files and folders; none if it is not there. */
  list(folder: string): readonly string[];
  read(file: string): string | undefined;
  /** With its links followed. */
  realPath(path: string): string;
}

/** What the code of one folder says of its place in the repository. */
export interface FolderFacts {
  /** With their links followed. */
  readonly files: readonly string[];
  /** The folders of the local modules that it calls. */
  readonly calls: readonly string[];
  /** The `source` of each other module. */
  readonly remoteCalls: readonly string[];
  /** All that decides which providers `init` installs, as text to compare. */
  readonly providerNeeds: readonly string[];
  /** `partial` is a block with no settings, which Terragrunt or `-backend-config` fills in. */
  readonly backend?: 'partial' | 'whole';
  /** Its state is in HCP Terraform, or the like. */
  readonly isHosted: boolean;
  readonly configuresProvider: boolean;
  /** It has more than settings and variables, so that a plan of it could hold something. */
  readonly declaresAnything: boolean;
  /** It calls a module whose source is computed, or has a file that cannot be opened. */
  readonly mayCallAnything: boolean;
}

const PLANNED_BLOCKS = ['resource', 'data', 'module', 'output', 'import', 'removed'];

/** Reads each folder once, and keeps only its facts, since a repository may have thousands. */
export class CodeIndex {
  readonly files: RepositoryFiles;
  readonly parser: HclParser;
  private readonly facts = new Map<string, FolderFacts | undefined>();

  constructor(files: RepositoryFiles, parser: HclParser) {
    this.files = files;
    this.parser = parser;
  }

  /** Undefined for a folder with no Terraform code. */
  of(folder: string): FolderFacts | undefined {
    if (!this.facts.has(folder)) this.facts.set(folder, this.read(folder));
    return this.facts.get(folder);
  }

  /** These folders, and the local modules that they call at any depth. */
  withModules(folders: readonly string[]): string[] {
    const all = new Set(folders);
    for (const folder of all) for (const called of this.of(folder)?.calls ?? []) all.add(called);
    return [...all];
  }

  private read(folder: string): FolderFacts | undefined {
    const paths = codeFilesAmong(this.files.list(folder), true).map((name) => join(folder, name));
    if (paths.length === 0) return undefined;
    const each = paths.map((path) => this.readFile(path));
    const backends = each.map(({ backend }) => backend);
    return {
      files: paths.map((path) => this.files.realPath(path)),
      calls: each.flatMap(({ calls }) => calls),
      remoteCalls: each.flatMap(({ remoteCalls }) => remoteCalls),
      providerNeeds: [...new Set(each.flatMap(({ providerNeeds }) => providerNeeds))],
      backend: backends.includes('whole') ? 'whole' : backends.find(Boolean),
      isHosted: each.some(({ isHosted }) => isHosted),
      configuresProvider: each.some(({ configuresProvider }) => configuresProvider),
      declaresAnything: each.some(({ declaresAnything }) => declaresAnything),
      mayCallAnything: each.some(({ mayCallAnything }) => mayCallAnything),
    };
  }

  private readFile(path: string): Omit<FolderFacts, 'files'> {
    const text = this.files.read(path);
    const parsed = this.parser.parse({ path, text: text ?? '', dialect: path.endsWith('.json') ? 'json' : 'hcl' });
    const isBroken = text === undefined || parsed.error !== undefined;
    const settings = blocksOf(parsed, 'terraform').flatMap(({ blocks }) => blocks);
    const backend = settings.find(({ type }) => type === 'backend' || type === 'cloud');
    const sources = isBroken
      ? sourcesInBrokenFile(text ?? '')
      : blocksOf(parsed, 'module').map((call) => stringOf(argumentOf(call, 'source')?.value));
    const written = sources.filter((source) => source !== undefined);
    return {
      calls: written.filter(isLocalSource).map((source) => this.files.realPath(resolve(dirname(path), source))),
      remoteCalls: written.filter((source) => !isLocalSource(source)),
      providerNeeds: [...parsed.blocks, ...settings].flatMap(providerNeedsOf),
      backend: backend && (backend.attributes.length + backend.blocks.length > 0 ? 'whole' : 'partial'),
      isHosted: backend?.type === 'cloud' || backend?.labels[0] === 'remote',
      configuresProvider: blocksOf(parsed, 'provider').length > 0,
      declaresAnything: isBroken || parsed.blocks.some(({ type }) => PLANNED_BLOCKS.includes(type)),
      mayCallAnything: text === undefined || written.length < sources.length,
    };
  }
}

const isLocalSource = (source: string): boolean => /^\.\.?(?:[/\\]|$)/.test(source);

const SOURCE = /\bsource"?[ \t]{0,80}[=:][ \t]{0,80}(?:"([^"$\n]{0,500})")?/g;

/** A typo in a root must not turn the modules that it calls into stacks. A computed source is undefined. */
export const sourcesInBrokenFile = (text: string): (string | undefined)[] =>
  Array.from(text.matchAll(SOURCE), ([, source]) => source);

function providerNeedsOf(block: Block): string[] {
  const { type, labels } = block;
  if (type === 'required_providers') return block.attributes.map(sourceOf);
  if (type === 'module') {
    const [source = '', version] = ['source', 'version'].map((name) => stringOf(argumentOf(block, name)?.value));
    return isLocalSource(source) ? [] : [`${source} ${version}`];
  }
  const provider = ['resource', 'data', 'provider'].includes(type) ? providerNameOf(labels[0] ?? '') : 'terraform';
  return provider === 'terraform' ? [] : [provider];
}
