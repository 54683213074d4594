import { posix } from 'node:path';
import { countLeading } from '../../util/sorted.js';
import { type Configuration, TERRAGRUNT_FILE } from '../configuration.js';
import { Module } from '../module.js';
import {
  type Block,
  type Body,
  blocksOf,
  type Expression,
  encloses,
  partsOf,
  type Range,
  type SourceFile,
  sourceOf,
} from '../syntax/tree.js';
import { terragruntFiles } from '../terragrunt.js';
import type { Scope } from '../traced.js';
import { hasUnreadableInputs } from '../variables.js';
import { OtherRoots } from './other-roots.js';
import { References } from './references.js';

export interface ModuleCall {
  readonly caller: Module;
  readonly call: Block;
}

const ASSIGNMENT = /^[ \t{]{0,80}"?([\w-]{1,200})"?[ \t]{0,80}[=:]/gm;
const MOST_NESTED_MODULES = 20;

/** A root module and all that it may call, as it is written: a call counts though its `count` is 0. */
export class ModuleTree {
  readonly configuration: Configuration;
  readonly root: Module;
  readonly hasUnreadableInputs: boolean;
  /** A file of one of the modules cannot be read. */
  readonly isIncomplete: boolean;
  private readonly scope: Scope;
  private readonly calls = new Map<Module, ModuleCall[]>();
  private readonly called = new Map<Block, Module | undefined>();
  private readonly homes = new Map<SourceFile, Module>();
  private readonly references = new Map<Module, References>();
  private knownRoots?: OtherRoots;
  private knownSettings?: Set<string | undefined>;
  private isOneEnvironment?: boolean;
  private generated?: string;

  constructor(scope: Scope) {
    const { configuration, module: root } = scope;
    this.scope = scope;
    this.configuration = configuration;
    this.root = root;
    this.add(root, []);
    this.hasUnreadableInputs = hasUnreadableInputs(scope);
    this.isIncomplete = this.modules.some(({ isIncomplete }) => isIncomplete);
  }

  get modules(): Module[] {
    return [...this.calls.keys()];
  }

  get otherRoots(): OtherRoots {
    this.knownRoots ??= new OtherRoots(this.configuration.files, [
      '.',
      ...this.modules.map(({ directory }) => directory),
    ]);
    return this.knownRoots;
  }

  callsOf(module: Module): readonly ModuleCall[] {
    return this.calls.get(module) ?? [];
  }

  /** Undefined where the code is not at hand. */
  calledBy(caller: Module, call: Block): Module | undefined {
    return this.called.get(caller.blocks.get(`module.${call.labels[0]}`) ?? call);
  }

  /** A variable file or a Terragrunt file is a module by itself. A template is in none. */
  moduleOf(file: SourceFile): Module | undefined {
    const isSettings = /\.(?:hcl|tfvars|tfvars\.json)$/.test(file.path) || this.isVariableFile(file.path);
    const parsed = !this.homes.has(file) && isSettings ? this.configuration.file(file.path) : undefined;
    if (parsed) this.homes.set(file, new Module(posix.dirname(file.path), [parsed]));
    return this.homes.get(file);
  }

  referencesIn(module: Module): References {
    const references = this.references.get(module) ?? new References(module);
    this.references.set(module, references);
    return references;
  }

  /** Whether another root can read a file or a folder. */
  isShared(path: string): boolean {
    return this.otherRoots.mayRead(path);
  }

  /** Whether it is a variable file or a Terragrunt unit that no other environment is planned with. */
  isOfOneEnvironment(path: string): boolean {
    const isOnlyOne = (): boolean =>
      (/\.tfvars(?:\.json)?$/.test(path) || path === TERRAGRUNT_FILE) && this.setElsewhere.size === 0;
    return (this.isVariableFile(path) || isOnlyOne()) && !this.isShared(path);
  }

  /** The root variables that are set in a file that this plan was not made with, such as `prod.tfvars`. */
  get setElsewhere(): ReadonlySet<string | undefined> {
    const { files, variableFiles } = this.configuration;
    const isOthers = (path: string): boolean =>
      /\.tfvars(?:\.json)?$/.test(path) && !variableFiles.some(({ file }) => file.path === path);
    // Those in the folder of another root are its own.
    const mayBeForThis = (path: string): boolean =>
      !path.startsWith('../') || !files.list(posix.dirname(path)).some((name) => /\.(?:tf|tofu)$/.test(name));
    this.knownSettings ??= new Set(
      this.otherRoots.paths
        .filter((path) => isOthers(path) && mayBeForThis(path))
        .flatMap((path) => [...(files.read(path) ?? '').matchAll(ASSIGNMENT)].map(([, name]) => name)),
    );
    return this.knownSettings;
  }

  /** Whether the syntax shows one state only: a root with no variable and no use of the workspace's name. */
  get hasOneEnvironment(): boolean {
    this.isOneEnvironment ??=
      ![...this.root.blocks.values()].some(({ type }) => type === 'variable') &&
      ![...this.homes.keys()].some(({ text }) => text.includes('terraform.workspace')) &&
      !this.isShared(this.root.directory);
    return this.isOneEnvironment;
  }

  /** The value of the argument that a range lies in. */
  valueAround(range: Range): Expression | undefined {
    let body: Body | undefined = this.moduleOf(range.file) && this.configuration.file(range.file.path);
    for (let block = holding(body?.blocks ?? [], range); block; block = holding(block.blocks, range)) body = block;
    const value = holding(body?.attributes ?? [], range)?.value;
    return value && encloses(value, range) ? value : undefined;
  }

  /** The smallest expression that a range lies in. */
  expressionAround(range: Range): Expression | undefined {
    return this.expressionsAround(range).at(-1);
  }

  /** Whether a condition or a `try()` around it may keep it from being evaluated. */
  isUnderCondition(range: Range): boolean {
    return this.expressionsAround(range).some(
      (around) => around.kind === 'conditional' || (around.kind === 'call' && around.name === 'try'),
    );
  }

  private expressionsAround(range: Range): Expression[] {
    const found: Expression[] = [];
    for (let next = this.valueAround(range); next; next = holding(partsOf(next), range)) found.push(next);
    return found;
  }

  /** Whether code that is not among a module's references may refer to one of its names, such as `local.a`. */
  mayBeReadUnseen(module: Module, name: string): boolean {
    if (module.isIncomplete) return true;
    const [{ file } = { file: undefined }] = module.files;
    // Other units may include a Terragrunt file, or read its locals.
    if (file?.path.endsWith('.hcl')) return file.path !== TERRAGRUNT_FILE || this.isShared(file.path);
    // A linked file is a part of another module too, whose other files see its locals and variables.
    const home = (module.locals.get(name.replace(/^local\./, '')) ?? module.blocks.get(name))?.file;
    if (home && this.otherRoots.isLinked(home.path)) return true;
    if (module !== this.root) return false;
    this.generated ??= terragruntFiles(this.scope)
      .flatMap((unit) => blocksOf(unit, 'generate').map(sourceOf))
      .join('\n');
    return this.generated.includes(name);
  }

  private isVariableFile(path: string): boolean {
    return this.configuration.inputs.varFiles?.includes(path) ?? false;
  }

  private add(module: Module, names: readonly string[]): void {
    this.calls.set(module, []);
    for (const { file } of module.files) this.homes.set(file, module);
    for (const call of names.length < MOST_NESTED_MODULES ? module.calls : []) {
      const way = [...names, call.labels[0] ?? ''];
      const inner = this.configuration.called(module, call, way.join('.'));
      this.called.set(call, inner);
      if (inner && !this.calls.has(inner)) this.add(inner, way);
      if (inner) this.calls.get(inner)?.push({ caller: module, call });
    }
  }
}

/** `items` are in the order that they are written in. */
function holding<Item extends Range>(items: readonly Item[], range: Range): Item | undefined {
  const item = items[countLeading(items, ({ end }) => end < range.end)];
  return item && encloses(item, range) ? item : undefined;
}
