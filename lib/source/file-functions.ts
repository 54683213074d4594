import { bind, trace } from './evaluate.js';
import { fileIn } from './functions.js';
import { findInParentFolders, terragruntConfig } from './terragrunt.js';
import { isListed, keysOf, known, NOTHING_KNOWN, type Scope, select, type Traced, textIn } from './traced.js';

/** The functions that lead into another file. Undefined for any other, and where that file is not known. */
export function callIntoFile(
  name: string,
  [path, variables = NOTHING_KNOWN]: readonly Traced[],
  scope: Scope,
): Traced | undefined {
  if (name === 'read_terragrunt_config') return terragruntConfig(scope, fileIn(path));
  if (name === 'find_in_parent_folders') {
    const found = findInParentFolders(scope.configuration, path && textIn(path));
    return found === undefined ? undefined : known(found);
  }
  const file = name === 'templatefile' ? fileIn(path) : undefined;
  const template = file === undefined ? undefined : scope.configuration.template(file);
  if (!template || !isListed(variables)) return undefined;
  const bindings = keysOf(variables).map((key) => [key, () => select(variables, key)] as const);
  return trace(template, bind({ scope, bindings: new Map() }, bindings));
}
