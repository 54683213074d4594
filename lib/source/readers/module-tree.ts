import { posix } from 'node:path';
import { type Configuration, TERRAGRUNT_FILE } from '../configuration.js';
import { Module } from '../module.js';
import { type Block, blocksOf, type SourceFile, sourceOf } from '../syntax/tree.js';
import { terragruntFiles } from '../terragrunt.js';
import { OtherRoots } from './other-roots.js';
import { References } from './references.js';

export interface ModuleCall {
  readonly caller: Module;
  readonly call: Block;
}

const MOST_NESTED_MODULES = 20;

/** A root module and all that it may call, as it is written: a call counts though its `count` is 0. */
export class ModuleTree {
  readonly configuration: Configuration;
  readonly root: Module;
  private readonly calls = new Map<Module, ModuleCall[]>();
  private readonly called = new Map<Block, Module | undefined>();
  private readonly homes = new Map<SourceFile, Module>();
  private readonly references = new Map<Module, References>();
  private knownRoots?: OtherRoots;
  private generated?: string;

  constructor(configuration: Configuration, root: Module) {
    this.configuration = configuration;
    this.root = root;
    this.add(root, []);
  }

  get modules(): Module[] {
    return [...this.calls.keys()];
  }

  get otherRoots(): OtherRoots {
    const directories = ['.', ...this.modules.map(({ directory }) => directory)];
    this.knownRoots ??= new OtherRoots(this.configuration.files, directories);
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
    this.generated ??= terragruntFiles(this.configuration)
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
