// HCP Terraform's variables are often managed by a root of their own, with `tfe_variable`.

import { posix } from 'node:path';
import { type CodeFiles, Configuration } from './configuration.js';
import type { ModuleTree } from './readers/module-tree.js';
import { rootScope, type Scope } from './scope.js';
import { allWithin, argumentOf, type Block, type Expression, entryNamed, sourceOf, stringOf } from './syntax/tree.js';

/** What another root may give a variable of this one. Nothing in the code says which workspace each is for. */
export interface VariableSetting {
  readonly name: string;
  readonly value: Expression;
}

/** Stands for a setting, as a variable file. */
export const SETTING_FILE = 'setting-of-another-root.tfvars';

export function settingsInOtherRoots({ configuration, otherRoots, modules, root }: ModuleTree): VariableSetting[] {
  const { files, parser } = configuration;
  const own = new Set(modules.map(({ directory }) => directory));
  const others = otherRoots.paths.filter((path) => path.endsWith('.tf') && !own.has(posix.dirname(path)));
  // The resource is often in a small module, in a folder under the root that calls it.
  const folders = new Set(
    others
      .filter((path) => files.read(path)?.includes('"tfe_variable"'))
      .flatMap((path) => ['..', '../..', '../../..'].map((up) => posix.join(path, up))),
  );
  const names = [...root.blocks.values()]
    .flatMap(({ type, labels }) => (type === 'variable' ? labels : []))
    .filter((name) => !configuration.assigned(name));
  return others
    .filter((path) => folders.has(posix.dirname(path)))
    .flatMap((path) => {
      const text = files.read(path) ?? '';
      const named = names.filter((name) => text.includes(name));
      const blocks = named.length > 0 ? parser.load({ path, text, dialect: 'hcl' }).blocks : [];
      return named.flatMap((name) =>
        blocks.flatMap((block) => valuesOf(name, block)).map((value) => ({ name, value })),
      );
    });
}

/** From the resource itself, or from a map that a module or a `for_each` makes such resources of. */
function valuesOf(name: string, block: Block): Expression[] {
  const isVariable = block.labels[0] === 'tfe_variable';
  if (isVariable && stringOf(argumentOf(block, 'key')?.value) === name) {
    const value = argumentOf(block, 'hcl') ? undefined : argumentOf(block, 'value')?.value;
    return value ? [value] : [];
  }
  if (!isVariable && block.type !== 'module' && block.type !== 'locals') return [];
  return block.attributes
    .flatMap(({ value }) => allWithin(value))
    .flatMap((object) => entryNamed(object, name)?.value ?? [])
    .map((value) => entryNamed(value, 'value')?.value ?? value);
}

/**
 * The root as it would be with a variable file that holds just this setting. The value has the same position in that
 * file as in its own, so an edit of the one is an edit of the other.
 */
export function rootWith({ configuration: { files, parser, inputs } }: Scope, { name, value }: VariableSetting): Scope {
  const text = `${`${name}=`.padEnd(value.start)}${sourceOf(value)}\n`;
  const withSetting: CodeFiles = {
    misencoded: files.misencoded,
    list: (directory) => files.list(directory),
    everything: () => files.everything(),
    fromTop: (path) => files.fromTop(path),
    read: (path) => (path === SETTING_FILE ? text : files.read(path)),
    realPath: (path) => (path === SETTING_FILE ? path : files.realPath(path)),
    isWritable: (path) => files.isWritable(path === SETTING_FILE ? value.file.path : path),
  };
  const varFiles = [...(inputs.varFiles ?? []), SETTING_FILE];
  return rootScope(new Configuration(withSetting, parser, { ...inputs, varFiles })) as Scope;
}
