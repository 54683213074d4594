import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes an object where `scan` will read it, and returns its path. */
export function writeToFolder(folder: string, key: string, body: Buffer): string {
  const path = join(folder, key);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, body, { mode: 0o600 });
  return path;
}
