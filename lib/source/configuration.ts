import { posix } from 'node:path';
import type { Value } from '../plan/value.js';
import { codeFilesAmong, Module } from './module.js';
import { endsLinesWithCr } from './syntax/lines.js';
import type { HclParser } from './syntax/parser.js';
import {
  type Argument,
  argumentOf,
  type Block,
  type Expression,
  type ParsedFile,
  type Range,
  stringOf,
} from './syntax/tree.js';

/** The user's files. Paths start at the root module's folder, and have forward slashes. */
export interface CodeFiles {
  /** The names of the files in a folder; none if it is not there. */
  list(directory: string): readonly string[];
  read(path: string): string | undefined;
  /** False for what was downloaded or generated, or lies outside the repository. */
  isWritable(path: string): boolean;
  /** Those that `isWritable` has refused for their encoding alone. */
  readonly misencoded: ReadonlySet<string>;
  /** The files and links of the repository, but for downloads. Undefined if they cannot all be listed. */
  everything(): readonly { readonly path: string; readonly isLink: boolean }[] | undefined;
  /** With its links followed. */
  realPath(path: string): string;
  /** The same place, from the top of the repository. */
  fromTop(path: string): string;
}

/** What is known of the run, beyond the code. */
export interface RunInputs {
  /** The `-var-file`s that it was planned with. */
  readonly varFiles?: readonly string[];
  /** The folder of a Terragrunt unit's module, where its `source` is computed or included. */
  readonly unitModule?: string;
  /** The attributes of resources, by address. */
  readonly state?: ReadonlyMap<string, Value>;
  /** The values of the root module's variables. */
  readonly variables?: ReadonlyMap<string, Value>;
  /** When to give up, in milliseconds since the epoch. */
  readonly deadline?: number;
}

/** Thrown when following the code takes longer than its caller can wait. */
export class OutOfTimeError extends Error {
  override readonly name = 'OutOfTimeError';
}

const STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 1000;

export const TERRAGRUNT_FILE = 'terragrunt.hcl';

/** A root module and all that it calls. Each file is parsed once, when it is first needed. */
export class Configuration {
  readonly files: CodeFiles;
  readonly parser: HclParser;
  readonly inputs: RunInputs;
  private readonly parsed = new Map<string, ParsedFile | undefined>();
  private readonly templates = new Map<string, Expression | undefined>();
  private readonly modules = new Map<string, Module | undefined>();
  private steps = 0;
  private readonly readsTofu: boolean;
  private assignments?: ReadonlyMap<string, Argument>;
  private downloaded?: ReadonlyMap<string, string>;

  constructor(files: CodeFiles, parser: HclParser, inputs: RunInputs = {}) {
    this.files = files;
    this.parser = parser;
    this.inputs = inputs;
    // Only the lock file tells which tool is in use. Without one, a `.tofu` file is itself the sign.
    const lock = files.read('.terraform.lock.hcl') ?? '';
    this.readsTofu = !lock.includes('"terraform init"');
  }

  /** The code in the folder itself, or the local code that its Terragrunt unit names. */
  get root(): Module | undefined {
    const settings = this.file(TERRAGRUNT_FILE)?.blocks.find(({ type }) => type === 'terraform');
    const source = stringOf(argumentOf(settings, 'source')?.value);
    return this.module(source?.startsWith('.') ? posix.join(source) : (this.inputs.unitModule ?? '.'));
  }

  /** The places that do not parse, in the files read so far. */
  get errors(): Range[] {
    return [...this.parsed.values()].flatMap((file) => file?.error ?? []);
  }

  /** Undefined for a remote module that `init` has not downloaded. `key` is the call's names, joined by dots. */
  called(caller: Module, call: Block, key: string): Module | undefined {
    const source = stringOf(argumentOf(call, 'source')?.value) ?? '';
    if (/^\.\.?\//.test(source)) return this.module(posix.join(caller.directory, source));
    this.downloaded ??= downloadedModules(this.files);
    const directory = this.downloaded.get(key);
    return directory === undefined ? undefined : this.module(directory);
  }

  /** What the variable files give a variable of the root module. The last one wins, as in Terraform. */
  assigned(name: string): Argument | undefined {
    this.assignments ??= new Map(
      this.variableFiles.flatMap(({ attributes }) => attributes.map((argument) => [argument.name, argument] as const)),
    );
    return this.assignments.get(name);
  }

  /** Those that this plan was made with. */
  get variableFiles(): ParsedFile[] {
    const directory = this.root?.directory ?? '.';
    const automatic = [...new Set([directory, '.'])].flatMap((folder) => {
      const names = this.files.list(folder).filter((file) => /\.auto\.tfvars(?:\.json)?$/.test(file));
      return ['terraform.tfvars', 'terraform.tfvars.json', ...names.sort()].map((file) => posix.join(folder, file));
    });
    const paths = [...automatic, ...(this.inputs.varFiles ?? [])];
    return paths.flatMap((path) => this.file(path) ?? []);
  }

  /** Counts a step of work. Loops inside loops can ask for more of them than anyone would wait for. */
  spend(steps = 1): void {
    this.steps += steps;
    if (this.steps < STEPS_BETWEEN_LOOKS_AT_THE_CLOCK) return;
    this.steps = 0;
    if (Date.now() > (this.inputs.deadline ?? Number.POSITIVE_INFINITY)) throw new OutOfTimeError();
  }

  file(path: string): ParsedFile | undefined {
    if (!this.parsed.has(path)) {
      this.spend(STEPS_BETWEEN_LOOKS_AT_THE_CLOCK);
      const text = this.files.read(path);
      const isThere = text !== undefined || this.files.list(posix.dirname(path)).includes(posix.basename(path));
      if (isThere && (text === undefined || text.includes('\0') || endsLinesWithCr(text))) return this.unreadable(path);
      const dialect = path.endsWith('.json') ? 'json' : 'hcl';
      this.parsed.set(path, text === undefined ? undefined : this.parser.load({ path, text, dialect }));
    }
    return this.parsed.get(path);
  }

  template(path: string): Expression | undefined {
    if (!this.templates.has(path)) {
      const text = this.files.read(path);
      this.templates.set(
        path,
        text === undefined ? undefined : this.parser.template({ path, text, dialect: 'template' }),
      );
    }
    return this.templates.get(path);
  }

  /** Code that cannot be read may use what a patch changes, so it counts as code that does not parse. */
  private unreadable(path: string): ParsedFile {
    const file = { path, text: '', dialect: 'hcl' } as const;
    const parsed = { file, attributes: [], blocks: [], error: { file, start: 0, end: 0 } };
    this.parsed.set(path, parsed);
    return parsed;
  }

  private module(path: string): Module | undefined {
    const directory = posix.join(path, '.').replace(/\/$/, '');
    if (!this.modules.has(directory)) {
      const names = codeFilesAmong(this.files.list(directory), this.readsTofu);
      const files = names.flatMap((name) => this.file(posix.join(directory, name)) ?? []);
      this.modules.set(directory, files.length > 0 ? new Module(directory, files) : undefined);
    }
    return this.modules.get(directory);
  }
}

function downloadedModules(files: CodeFiles): Map<string, string> {
  try {
    const { Modules } = JSON.parse(files.read('.terraform/modules/modules.json') ?? '');
    return new Map(Modules.map(({ Key, Dir }: Record<string, string>) => [Key, Dir?.replaceAll('\\', '/')]));
  } catch {
    // `init` has not run here, or was cut short.
    return new Map();
  }
}
