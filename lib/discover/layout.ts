import { basename, dirname, join, relative, sep } from 'node:path';
import type { Stack } from '../check/stack.js';
import { TERRAGRUNT_FILE } from '../source/configuration.js';
import type { CodeIndex } from './code-index.js';
import { COMPUTED, TerragruntReader, type UnitFacts } from './units.js';

const STATE_FILES = ['terraform.tfstate', 'terraform.tfstate.d'];

export const isWithin = (folder: string, path: string): boolean => relative(folder, path).split(sep)[0] !== '..';

/** Which code of a repository uses which. */
export class Layout {
  readonly index: CodeIndex;
  /** By folder. A `terragrunt.hcl` that is only there to be included is no unit. */
  readonly units: ReadonlyMap<string, UnitFacts>;

  constructor(index: CodeIndex) {
    this.index = index;
    const { files } = index;
    const reader = new TerragruntReader(index);
    const all = files.folders
      .filter((folder) => files.list(folder).includes(TERRAGRUNT_FILE))
      .map((folder) => [folder, reader.read(folder)] as const);
    const included = new Set(all.flatMap(([, { includes }]) => includes));
    const hasCode = (folder: string, { modules, otherSources, includes }: UnitFacts): boolean =>
      [modules, otherSources, includes].flat().length > 0 || index.of(folder) !== undefined;
    this.units = new Map(
      all.filter(([folder, unit]) => !included.has(join(folder, TERRAGRUNT_FILE)) && hasCode(folder, unit)),
    );
  }

  /** The folder of a stack's root module, if that is sure to be a local one. */
  moduleOf(folder: string): string | undefined {
    const { modules = [], otherSources = [] } = this.units.get(folder) ?? {};
    return modules.length > 1 || otherSources.length > 0 ? undefined : (modules[0] ?? folder);
  }

  /** The folders of a stack's own code and of its local modules. */
  modulesOf({ folder }: Pick<Stack, 'folder'>): string[] {
    return this.index.withModules([folder, ...(this.units.get(folder)?.modules ?? [])]);
  }

  /** Equal for two stacks whose code asks for the same providers. Empty if it asks for none. */
  providerNeedsOf(stack: Stack): string {
    const unit = this.units.get(stack.folder);
    const needs = this.modulesOf(stack).flatMap((folder) => this.index.of(folder)?.providerNeeds ?? []);
    // What a unit includes may generate a provider's block.
    const ofUnit = unit ? [TERRAGRUNT_FILE, ...unit.otherSources, ...unit.includes] : [];
    return [...new Set([...needs, ...ofUnit])].sort().join('\n');
  }

  hasStateFile(folder: string): boolean {
    return this.index.files.list(folder).some((name) => STATE_FILES.includes(name));
  }

  hasState(folder: string): boolean {
    return this.index.of(folder)?.backend === 'whole' || this.hasStateFile(folder);
  }

  /** Whether a plan of the stack may depend on a file. In doubt, it does. */
  mayRead(stack: Stack, file: string): boolean {
    const unit = this.units.get(stack.folder);
    const folders = this.modulesOf(stack);
    const facts = folders.flatMap((folder) => this.index.of(folder) ?? []);
    const code = facts.flatMap(({ files }) => files);
    if (folders.includes(dirname(file)) || code.includes(file)) return true;
    if (/\.(?:tf|tofu)(?:\.json)?$/.test(file)) {
      const computed = [
        ...(unit?.otherSources.filter((source) => source.includes(COMPUTED) && !isRemote(source)) ?? []),
        ...(facts.some(({ mayCallAnything }) => mayCallAnything) ? [COMPUTED] : []),
      ];
      return computed.some((source) => this.index.withModules(this.foldersFitting(source)).includes(dirname(file)));
    }

    const { files } = this.index;
    const beside = files.list(stack.folder).map((name) => join(stack.folder, name));
    if ([...stack.varFiles, ...beside].some((path) => files.realPath(path) === file)) return true;
    // `find_in_parent_folders()` reaches any file above a unit.
    if (unit && isWithin(dirname(file), stack.folder)) return true;
    // A template or a data file is named, or else its folder is: `file("../policies/${var.name}.json")`.
    const names = [basename(file), basename(dirname(file))];
    const ofUnit = unit ? [join(stack.folder, TERRAGRUNT_FILE), ...unit.includes] : [];
    return [...code, ...ofUnit].some((path) => names.some((name) => files.read(path)?.includes(name)));
  }

  /** The modules that a computed source may name: those whose path ends as it does. */
  private foldersFitting(source: string): string[] {
    const ending = join('.', source.slice(source.lastIndexOf(COMPUTED) + 1).replace(/\?.*/s, ''), '.');
    const isOpen = ending.startsWith('.');
    return this.index.files.folders.filter((folder) => (isOpen ? !this.hasState(folder) : folder.endsWith(ending)));
  }
}

const isRemote = (source: string): boolean => /^(?:\w{2,10}::|\w{2,10}:\/\/|git@|github\.com\/)/.test(source);
