import { createHash } from 'node:crypto';
import { createReadStream, type Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../plan/refusal.js';
import { FOLDER_ERRORS } from '../../report/errors/folders.js';
import { RequestError } from '../../service/errors.js';
import { roleIn } from '../../service/ingest/drop-key.js';
import { cannotOpen, type FolderFile, type Listing, type Rejection } from '../../service/scan/folder-scan.js';
import { fileSource } from './file-source.js';

const LOCK_FILE = '.terraform.lock.hcl';
const TOOL_FOLDERS = new Set(['.git', '.terraform', '.terragrunt-cache']);

/** A hidden folder may be a stack, such as `.infra/prod`, or some tool's. So only files with a run's names are read in it. */
function isHidden(entry: Dirent, under: string): boolean {
  if (entry.isDirectory()) return TOOL_FOLDERS.has(entry.name);
  if (entry.name.startsWith('.')) return entry.name !== LOCK_FILE;
  return `/${under}`.includes('/.') && roleIn(entry.name) === undefined;
}

/** The files under a folder, but for hidden ones and those of the state; and what else is there, and cannot be read. */
export async function listFolder(folder: string, state?: string): Promise<Listing> {
  const [root, except] = [await realpath(folder), state && (await realpath(state).catch(() => undefined))];
  if (root === except) throw new RequestError(FOLDER_ERRORS.holdsState(folder));
  const files: FolderFile[] = [];
  const skipped: Rejection[] = [];

  async function visitAll(under: string): Promise<void> {
    for (const entry of await readdir(join(folder, under), { withFileTypes: true })) {
      const path = under + entry.name;
      if (isHidden(entry, under) || join(root, path) === except) continue;
      const error = await visit(entry, path).catch((fault) => problemWith(entry, fault));
      if (error) skipped.push({ file: path, error });
    }
  }

  async function visit(entry: Dirent, path: string): Promise<string | undefined> {
    const full = join(root, path);
    const stats = await stat(full);
    if (stats.isFile()) {
      files.push({
        path,
        size: stats.size,
        modified: Math.floor(stats.mtimeMs),
        open: () => fileSource(full),
        checksum: (length) => checksum(full, length),
      });
    } else if (entry.isDirectory()) {
      await visitAll(`${path}/`);
    } else if (stats.isDirectory() && (await realpath(full)) !== except) {
      // Following `latest` would watch one stack under two names.
      return FOLDER_ERRORS.linkToFolder;
    }
    return undefined;
  }

  await visitAll('');
  return { files, skipped };
}

/** Undefined for what has only gone since it was listed. */
function problemWith(entry: Dirent, error: NodeJS.ErrnoException): string | undefined {
  if (error.code !== 'ENOENT') return cannotOpen(error);
  if (entry.name.includes('\ufffd')) return FOLDER_ERRORS.badName;
  return entry.isSymbolicLink() ? FOLDER_ERRORS.deadLink : undefined;
}

async function checksum(path: string, length: number): Promise<string> {
  const hash = createHash('sha256');
  if (length > 0 && length <= LIMITS.bytes)
    for await (const chunk of createReadStream(path, { end: length - 1 })) hash.update(chunk);
  return hash.digest('hex');
}
