import { posix } from 'node:path';
import { groupBy } from '../../util/group-by.js';
import { memoized } from '../../util/memoize.js';
import type { CodeFiles } from '../configuration.js';

const CODE = /\.(?:tf|tofu|hcl)(?:\.json)?$/;
const SOURCE_LINE = /\bsource"?[ \t]{0,80}[=:]/;
const DEPENDENCY_LINE = /\b(?:config_path|paths)\b|^\s{0,80}"/;
/** The folder of the file that it is written in. */
const HERE = /\$\{(?:path\.module|get_terragrunt_dir\(\))\}/g;
/** Stands for a part of a path that is computed, or for the address of a repository. */
const SOMEWHERE = '*';

/**
 * What the rest of the repository can read of a root's code. It goes by the paths that are written there, with nothing
 * parsed, since there may be hundreds of stacks. In doubt, a file is shared.
 */
export class OtherRoots {
  /** Of all files in the repository. */
  readonly paths: readonly string[];
  private readonly files: CodeFiles;
  /** Files and folders that another root names. */
  private readonly named = new Set<string>();
  /** The ends of paths whose start is computed: `modules/app` for `"${get_repo_root()}/modules/app"`. */
  private readonly endings = new Set<string>();
  private readonly linkTargets = new Set<string>();
  private readonly outputs = new Set<string>();
  /** There is code that could not be looked through, and may call any module. */
  private isUncertain: boolean;

  /** `own` are the folders of the root's modules. */
  constructor(files: CodeFiles, own: readonly string[]) {
    this.files = files;
    const all = files.everything();
    this.isUncertain = all === undefined;
    for (const { path } of all?.filter(({ isLink }) => isLink) ?? []) this.linkTargets.add(files.realPath(path));
    this.paths = all?.map(({ path }) => path) ?? [];
    const code = this.paths.filter((path) => CODE.test(path) && !path.endsWith('.lock.hcl'));
    const byFolder = groupBy(code, (path) => posix.dirname(path));
    const unshared = new Set(own.map((folder) => files.realPath(folder)));
    // What another root calls is read by it too, and so is all that this calls in turn.
    const folders = [...byFolder.keys()].filter((folder) => !unshared.has(folder));
    for (let round = folders; round.length > 0; ) {
      for (const path of round.flatMap((folder) => byFolder.get(folder) ?? [])) this.scan(path);
      round = [...unshared].filter((folder) => this.isNamed(folder));
      for (const folder of round) unshared.delete(folder);
    }
  }

  readonly mayRead = memoized((path): boolean => {
    const isInSubfolder = path.includes('/') || this.files.list(path).length > 0;
    const isOutside = path === '..' || path.startsWith('../');
    return (
      isOutside || this.isLinked(path) || this.isNamed(path) || (this.isUncertain && isInSubfolder && path !== '.')
    );
  });

  isLinked(path: string): boolean {
    return this.files.realPath(path) !== path || this.linkTargets.has(path);
  }

  /** Through `terraform_remote_state`, or a Terragrunt `dependency`. */
  mayReadOutput(name: string): boolean {
    return this.isUncertain || this.outputs.has(name) || this.outputs.has(SOMEWHERE);
  }

  private isNamed(path: string): boolean {
    const holders = path.split('/').map((_, at, steps) => steps.slice(0, at + 1).join('/'));
    return ['.', ...holders].some((one) => this.named.has(one) || this.linkTargets.has(one) || this.hasEnding(one));
  }

  private hasEnding(path: string): boolean {
    const steps = this.files.fromTop(path).split('/');
    return steps.some((_, at) => this.endings.has(steps.slice(at).join('/')));
  }

  private scan(file: string): void {
    const text = this.files.read(file);
    if (text === undefined || text.includes('\0')) {
      this.isUncertain = true;
      return;
    }
    const folder = posix.dirname(file);
    for (const [, name] of text.matchAll(/\.outputs\b(?:\.([\w-]{1,200}))?/g)) this.outputs.add(name ?? SOMEWHERE);
    const isBelow = !folder.startsWith('..');
    if (isBelow && text.includes('find_in_parent_folders'))
      for (const name of this.files.list('.').filter((one) => !/\.(?:tf|tofu)$/.test(one))) this.named.add(name);
    for (const line of text.split('\n')) {
      // A Terragrunt `source` is often put together from locals.
      const isSource = file.endsWith('.hcl') ? !DEPENDENCY_LINE.test(line) : SOURCE_LINE.test(line);
      if (!line.includes('/') && !line.includes('..')) continue;
      // A folder counts only as a `source`: Terragrunt's `dependency` names one too, and reads no code in it.
      const paths = pathsIn(line).filter((path) => isSource || /\.\w{1,20}$/.test(path));
      for (const path of paths) this.add(folder, path);
    }
  }

  private add(folder: string, path: string): void {
    const pieces = path.split(SOMEWHERE);
    const [start = '', end = ''] = [pieces[0], pieces.at(-1)];
    const ending = posix.join('/', end).replace(/^\/|\/$/g, '');
    if (pieces.length > 1 && ending !== '' && end.startsWith('/')) this.endings.add(ending);
    else if (pieces.length > 1 && start === '') this.endings.add(posix.basename(posix.dirname(`${pieces.at(-2)}x`)));
    else {
      // With a computed end, as in `"../modules/${local.kind}"`, it may be anything in that folder.
      const target = posix.join(folder, pieces.length > 1 ? posix.dirname(`${start}x`) : start, '.');
      this.named.add(this.files.realPath(target.replace(/\/$/, '')));
    }
  }
}

/** What looks like a path in a line of code, with `*` for what is computed. */
function pathsIn(line: string): string[] {
  const plain = line
    .replace(HERE, '.')
    .replace(/\$\{[^{}]{0,500}\}/g, SOMEWHERE)
    .replace(/(?:\.git|github\.com\/[\w.-]{1,100}\/[\w.-]{1,100})\/\//g, ` ${SOMEWHERE}/`);
  return plain.split(/[^\p{L}\p{N}_.*/-]/u).filter((word) => word === '..' || /^[^/]{1,300}\//.test(word));
}
