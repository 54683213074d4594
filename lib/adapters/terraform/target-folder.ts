import { existsSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import type { FileStatus } from '../../review/code/branches.js';
import type { CodeFiles } from '../../source/configuration.js';
import { groupBy } from '../../util/group-by.js';
import { memoized } from '../../util/memoize.js';
import { type TargetBranch, waysTo } from '../ci/target-branch.js';
import { type CodeFolder, posixPath } from './code-folder.js';

/** A root module's folder as the target branch has it. What git does not track, such as a download, is the checkout's. */
export class TargetFolder implements CodeFiles {
  readonly misencoded = new Set<string>();
  private readonly checkout: CodeFolder;
  private readonly branch: TargetBranch;
  private readonly byFolder: ReadonlyMap<string, readonly string[]>;
  /** Files, and the folders around them. */
  private readonly withEdits: ReadonlySet<string>;
  private readonly withTracked: ReadonlySet<string>;

  constructor(checkout: CodeFolder, branch: TargetBranch) {
    this.checkout = checkout;
    this.branch = branch;
    this.byFolder = groupBy(branch.files, (file) => posix.dirname(file));
    this.withEdits = new Set([...branch.edited].flatMap(waysTo));
    this.withTracked = new Set([...new Set([...branch.tracked].map(posix.dirname))].flatMap(waysTo));
  }

  list(folder: string): string[] {
    const way = this.fromTop(this.realPath(folder));
    const untracked = this.checkout.list(folder).filter((name) => !this.branch.tracked.has(posix.join(way, name)));
    return [...new Set([...untracked, ...(this.byFolder.get(way) ?? []).map((file) => posix.basename(file))])];
  }

  readonly read = memoized((file): string | undefined => {
    const edited = this.editedWayTo(file);
    return edited === undefined ? this.checkout.read(file) : this.branch.read(edited)?.toString();
  });

  readonly statusOf = memoized((file): FileStatus => {
    const real = this.fromTop(this.realPath(file));
    if (this.withEdits.has(real) || this.editedWayTo(file) !== undefined) return 'edited';
    // A download is told by its `source` and `version`, which are compared.
    if (this.branch.tracked.has(real) || this.withTracked.has(real) || file.startsWith('.terraform/modules/'))
      return 'same';
    return existsSync(resolve(this.checkout.directory, file)) ? 'untracked' : 'absent';
  });

  isWritable(): boolean {
    return false;
  }

  everything(): undefined {
    return undefined;
  }

  realPath(file: string): string {
    return this.checkout.realPath(file);
  }

  fromTop(file: string): string {
    return posixPath(this.branch.top, resolve(this.checkout.directory, file)) || '.';
  }

  /** The pull request may have edited the file, or a link on the way to it. */
  private editedWayTo(file: string): string | undefined {
    return [this.fromTop(file), this.fromTop(this.realPath(file))].find((path) =>
      waysTo(path).some((way) => this.branch.edited.has(way)),
    );
  }
}
