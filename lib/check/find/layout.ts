import { basename, dirname, join, relative, sep } from 'node:path';
import { TERRAGRUNT_FILE } from '../../source/configuration.js';
import type { Stack } from '../stack.js';
import type { CodeIndex } from './code-index.js';
import { COMPUTED, type UnitFacts, UnitReader } from './units.js';

export const isWithin = (folder: string, path: string): boolean => relative(folder, path).split(sep)[0] !== '..';

/** Which code of a repository uses which. */
export class Layout {
  readonly index: CodeIndex;
  /** By folder. A `terragrunt.hcl` that is only there to be included is no unit. */
  readonly units: ReadonlyMap<string, UnitFacts>;

  constructor(index: CodeIndex) {
    this.index = index;
    const { files } = index;
    const reader = new UnitReader(index);
    const all = files.folders
      .filter((folder) => files.list(folder).includes(TERRAGRUNT_FILE))
      .map((folder) => [folder, reader.read(folder)] as const);
    const included = new Set(all.flatMap(([, { includes }]) => includes));
    const hasCode = (folder: string, { source, includes }: UnitFacts): boolean =>
      source !== undefined || includes.length > 0 || index.of(folder) !== undefined;
    this.units = new Map(
      all.filter(([folder, unit]) => !included.has(join(folder, TERRAGRUNT_FILE)) && hasCode(folder, unit)),
    );
  }

  /** The folders of a stack's own code and of its local modules. */
  modulesOf({ folder }: Pick<Stack, 'folder'>): string[] {
    return this.index.withModules([folder, this.units.get(folder)?.module ?? folder]);
  }

  /** Equal for two stacks whose code asks for the same providers. Empty if it asks for none. */
  providerNeedsOf(stack: Stack): string {
    const unit = this.units.get(stack.folder);
    const needs = this.modulesOf(stack).flatMap((folder) => this.index.of(folder)?.providerNeeds ?? []);
    // What a unit includes may generate a provider's block.
    const ofUnit = unit ? [unit.module ? 'local' : String(unit.source), ...unit.includes] : [];
    return [...new Set([...needs, ...ofUnit])].sort().join('\n');
  }

  /** Whether a plan of the stack may depend on a file. In doubt, it does. */
  mayRead(stack: Stack, file: string): boolean {
    const unit = this.units.get(stack.folder);
    const folders = this.modulesOf(stack);
    const facts = folders.flatMap((folder) => this.index.of(folder) ?? []);
    const code = facts.flatMap(({ files }) => files);
    if (folders.includes(dirname(file)) || code.includes(file)) return true;
    if (/\.(?:tf|tofu)(?:\.json)?$/.test(file)) {
      const hasComputedSource = unit?.source?.includes(COMPUTED) && !isRemote(unit.source);
      return Boolean(hasComputedSource) || facts.some(({ mayCallAnything }) => mayCallAnything);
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
}

const isRemote = (source: string): boolean => /^(?:\w{2,10}::|\w{2,10}:\/\/|git@|github\.com\/)/.test(source);
