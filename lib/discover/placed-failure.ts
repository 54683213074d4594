import { basename, dirname, join, posix } from 'node:path';
import type { PlanFailure } from '../check/failure.js';
import type { Stack } from '../check/stack.js';
import type { Layout } from './layout.js';

/** Terraform loads the others by itself. */
const needsNaming = (path: string): boolean =>
  /\.tfvars(?:\.json)?$/.test(path) && !/^\.|^terraform\.|\.auto\./.test(path);

/** A failure with what the stack's folder adds: where the file of an error lies, and which variable files there are. */
export function placedFailure(
  failure: PlanFailure,
  stack: Stack,
  layout: Layout,
  pathOf: (path: string) => string,
): PlanFailure {
  const { folder, isUnit, backendConfig } = stack;
  const { list } = layout.index.files;
  if (failure.kind === 'lacks-variables') {
    const paths = list(folder).flatMap((name) => [
      name,
      ...list(join(folder, name)).map((inner) => posix.join(name, inner)),
    ]);
    return { ...failure, varFiles: paths.filter(needsNaming) };
  }
  if (failure.kind !== 'failed') return failure;
  if (failure.lacksBackendValue && !isUnit && backendConfig.length === 0) return { kind: 'lacks-backend-settings' };
  if (!failure.place) return failure;
  const file = join(layout.moduleOf(folder) ?? folder, failure.place.file);
  const isThere = list(dirname(file)).includes(basename(file));
  return { ...failure, place: isThere ? { ...failure.place, file: pathOf(file) } : undefined };
}
