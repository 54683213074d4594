import { posix } from 'node:path';
import { type Configuration, TERRAGRUNT_FILE } from './configuration.js';
import { trace } from './evaluate.js';
import { argumentOf, blocksOf, type ParsedFile } from './syntax/tree.js';
import { NOTHING_KNOWN, objectOf, type Scope, select, type Traced, textIn } from './traced.js';

const MOST_PARENT_FOLDERS = 12;

export function findInParentFolders(configuration: Configuration, name = TERRAGRUNT_FILE): string | undefined {
  const paths = Array.from({ length: MOST_PARENT_FOLDERS }, (_, up) => `${'../'.repeat(up + 1)}${name}`);
  return paths.find((path) => configuration.file(path));
}

/** The `inputs` and `locals` of a Terragrunt file, as `read_terragrunt_config()` gives them. */
export function terragruntConfig(root: Scope, path: string | undefined): Traced | undefined {
  const file = path === undefined ? undefined : root.configuration.file(path);
  if (!file) return undefined;
  const scope = root.scopeOfFile(file);
  const inputs = argumentOf(file, 'inputs');
  return objectOf([
    [
      'locals',
      () =>
        objectOf([...scope.module.locals.keys()].map((name) => [name, () => select(scope.namespace('local'), name)])),
    ],
    ['inputs', () => (inputs ? trace(inputs.value, scope.context, inputs) : objectOf([]))],
  ]);
}

/** The unit in the root folder and the files that it includes, those that overrule first. */
export function terragruntFiles(root: Scope): ParsedFile[] {
  const { configuration } = root;
  const unit = configuration.file(TERRAGRUNT_FILE);
  if (!unit) return [];
  const { context } = root.scopeOfFile(unit);
  const included = blocksOf(unit, 'include').flatMap((block) => {
    const path = argumentOf(block, 'path');
    const text = path && textIn(trace(path.value, context));
    return (text && configuration.file(posix.normalize(text))) || [];
  });
  return [unit, ...included.toReversed()];
}

/** What Terragrunt gives a variable of the root module. */
export function terragruntInput(root: Scope, name: string): Traced | undefined {
  return terragruntFiles(root)
    .map(({ file }) => terragruntConfig(root, file.path) ?? NOTHING_KNOWN)
    .map((config) => select(select(config, 'inputs'), name))
    .find(({ missing, trail }) => !missing && trail.length > 0);
}
