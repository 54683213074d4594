import { isUtf8 } from 'node:buffer';
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import type { FileTrouble } from '../../report/errors/code.js';
import type { CodeFiles } from '../../source/configuration.js';
import { endsLinesWithCr } from '../../source/syntax/lines.js';
import { memoized } from '../../util/memoize.js';

/** No file that people edit is larger. */
const MOST_BYTES = 4 * 2 ** 20;
/** More than any repository of infrastructure has. A home folder that is kept in git may have them. */
const MOST_FILES = 500_000;
const DOWNLOADED = new Set(['.terraform', '.terragrunt-cache', '.terragrunt-stack', '.git']);

/** The top of the repository that a folder is in, if it is in one. `directory` is a real path. */
export function repositoryOf(directory: string): string | undefined {
  if (existsSync(join(directory, '.git'))) return directory;
  return dirname(directory) === directory ? undefined : repositoryOf(dirname(directory));
}

/** Undefined if it is no folder, or may not be opened. */
function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

export const posixPath = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');

/** The files on disk, seen from a root module's folder. */
export class CodeFolder implements CodeFiles {
  readonly directory: string;
  readonly repository?: string;
  readonly misencoded = new Set<string>();

  constructor(directory: string) {
    this.directory = realpathSync(directory);
    this.repository = repositoryOf(this.directory);
  }

  readonly list = memoized((folder): readonly string[] =>
    (entriesOf(resolve(this.directory, folder)) ?? []).flatMap((entry) => (entry.isDirectory() ? [] : [entry.name])),
  );

  /** With its byte order mark, so that a patched file keeps it. */
  read(file: string): string | undefined {
    return this.bytesOf(file)?.toString();
  }

  /** With no repository, only what lies under the root module's folder is looked at. */
  everything(): { path: string; isLink: boolean }[] | undefined {
    const found: { path: string; isLink: boolean }[] = [];
    const folders = [this.repository ?? this.directory];
    for (const folder of folders) {
      const entries = entriesOf(folder);
      if (!entries || found.length > MOST_FILES) return undefined;
      const way = posixPath(this.directory, folder);
      for (const entry of entries.filter(({ name }) => !DOWNLOADED.has(name) && name !== 'node_modules')) {
        if (entry.isDirectory()) folders.push(join(folder, entry.name));
        else found.push({ path: way ? `${way}/${entry.name}` : entry.name, isLink: entry.isSymbolicLink() });
      }
    }
    return found;
  }

  readonly realPath = memoized((file): string => {
    const path = resolve(this.directory, file);
    return posixPath(this.directory, existsSync(path) ? realpathSync(path) : path) || '.';
  });

  fromTop(file: string): string {
    return posixPath(this.repository ?? parse(this.directory).root, resolve(this.directory, file));
  }

  private bytesOf(file: string): Buffer | undefined {
    const path = resolve(this.directory, file);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= MOST_BYTES ? readFileSync(path) : undefined;
    } catch {
      // Whoever needs the file asks `troubleWith` for the cause.
      return undefined;
    }
  }

  /** What is wrong with the way that a file is saved. */
  troubleWith(file: string): FileTrouble | undefined {
    const path = resolve(this.directory, file);
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (!stats?.isFile()) return 'dead-link';
    if (stats.size > MOST_BYTES) return 'too-large';
    const bytes = this.bytesOf(file);
    if (!bytes) return 'forbidden';
    if (bytes.toString('latin1', 0, 9) === '\0GITCRYPT') return 'encrypted';
    // UTF-16 without a byte order mark passes for UTF-8 with a NUL beside each letter.
    if (!isUtf8(bytes) || bytes.includes(0)) return 'not-utf8';
    return endsLinesWithCr(bytes.toString()) ? 'cr-alone' : undefined;
  }

  /** A link is judged by where it leads. */
  readonly isWritable = memoized((file): boolean => {
    const path = resolve(this.directory, file);
    const real = existsSync(path)
      ? realpathSync(path)
      : join(realpathSync(dirname(path)), file.split('/').at(-1) ?? '');
    const way = relative(this.repository ?? this.directory, real);
    // With no repository to set the bounds, a module such as `../modules/app` is the user's own, unless it is a link.
    const isInside = (!isAbsolute(way) && way.split(sep)[0] !== '..') || (!this.repository && real === path);
    const bytes = this.bytesOf(file) ?? Buffer.alloc(0);
    const isGenerated = bytes.toString('utf8', 0, 100).startsWith('# Generated by Terragrunt');
    if (!isInside || isGenerated || real.split(sep).some((folder) => DOWNLOADED.has(folder))) return false;
    // Terraform lets a comment be in another encoding, but a patch of that file would not keep its bytes.
    if (!isUtf8(bytes)) this.misencoded.add(file);
    return isUtf8(bytes);
  });
}
