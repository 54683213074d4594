import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RequestError } from '../../service/errors.js';

const IN_THE_WAY = 'A file lies where a folder is needed: move it, or name another folder.';
const CAUSES: Readonly<Record<string, string>> = {
  ENOTDIR: IN_THE_WAY,
  EEXIST: IN_THE_WAY,
  EACCES: "Check the folder's permissions.",
  EROFS: 'The file system is read-only.',
  ENOSPC: 'The disk is full.',
};

/** Writes an object where `scan` will read it, and returns its path. */
export function writeToFolder(folder: string, key: string, body: Buffer): string {
  const path = join(folder, key);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, body, { mode: 0o600 });
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new RequestError(`${key} could not be written there. ${CAUSES[code] ?? message}`);
  }
  return path;
}
