import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FOLDER_ERRORS } from '../../report/errors/folders.js';
import { RequestError } from '../../service/errors.js';

/** Writes an object where `scan` will read it, and returns its path. */
export function writeToFolder(folder: string, key: string, body: Buffer): string {
  const path = join(folder, key);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, body, { mode: 0o600 });
  } catch (error) {
    throw new RequestError(FOLDER_ERRORS.notWritten(key, error as Error));
  }
  return path;
}
