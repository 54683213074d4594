import { spawnSync } from 'node:child_process';
import { posix } from 'node:path';
import { PROGRAM_ERRORS } from '../../report/errors/programs.js';
import { RequestError } from '../../service/errors.js';

const TIMEOUT_MS = 60_000;
const MOST_BYTES = 2 ** 28;

/** A path, and the folders around it from the inside out. */
export const waysTo = (path: string): string[] => (path === '.' ? [path] : [path, ...waysTo(posix.dirname(path))]);

/** The branch that a pull request is to be merged into, as the checkout has it. Paths start at the repository's top. */
export class TargetBranch {
  readonly ref: string;
  /** The top of the repository on disk. */
  readonly top: string;
  /** Its files. */
  readonly files: ReadonlySet<string>;
  /** The files that git tracks in the checkout. */
  readonly tracked: ReadonlySet<string>;
  /** The files that the checkout has edited, added or removed. */
  readonly edited: ReadonlySet<string>;
  private readonly commit: string;

  constructor(ref: string, directory: string) {
    this.ref = ref;
    this.top = directory;
    this.top = this.git(['rev-parse', '--show-toplevel']).toString().replace(/\n$/, '');
    const found = this.git(['cat-file', '--batch-check=%(objectname)'], `${ref}^{commit}\n`).toString().trim();
    if (!/^[\da-f]+$/.test(found)) throw new RequestError(PROGRAM_ERRORS.notFetched(ref));
    this.commit = found;
    const listed = (...args: string[]): Set<string> => new Set(this.git(args).toString().split('\0').slice(0, -1));
    this.files = listed('ls-tree', '-r', '-z', '--name-only', found);
    this.tracked = listed('ls-files', '-z');
    this.edited = listed('diff', '-z', '--name-only', '--no-renames', '--no-ext-diff', found, '--');
  }

  /** Undefined if the branch has no such file. */
  read(path: string): Buffer | undefined {
    const answer = this.git(['cat-file', '--batch=%(objecttype)', '--follow-symlinks'], `${this.commit}:${path}\n`);
    return answer.toString('latin1', 0, 5) === 'blob\n' ? answer.subarray(5, -1) : undefined;
  }

  private git(args: readonly string[], input?: string): Buffer {
    const options = { cwd: this.top, input, timeout: TIMEOUT_MS, maxBuffer: MOST_BYTES };
    const { status, stdout, stderr, error } = spawnSync('git', args, options);
    if (status === 0) return stdout;
    const cause = error?.message ?? stderr.toString().trim().split('\n')[0];
    throw new RequestError(PROGRAM_ERRORS.gitFailed(this.top, cause));
  }
}
