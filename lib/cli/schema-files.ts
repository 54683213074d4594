import { accessSync, constants, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileSource } from '../adapters/files/file-source.js';
import { type DroppedSchemas, readDroppedSchemas, schemaNames } from '../knowledge/schemas/dropped.js';
import type { Plan } from '../plan/model.js';

/** From the schemas named on the command line, and then from those that lie beside the plans' file. */
export function readSchemaFiles(
  file: string,
  plans: readonly Plan[],
  named: readonly string[],
): Promise<DroppedSchemas> {
  const run = /^(.*)\.plan\b/.exec(basename(file))?.[1] ?? '';
  const beside = file === '-' ? [] : schemaNames(run).map((name) => join(dirname(file), name));
  const files = [...new Set([...named, ...beside])];
  return readDroppedSchemas(plans, files, async (path) => (isReadable(path) ? fileSource(path) : undefined));
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
