import { spawnSync } from 'node:child_process';

const TIMEOUT_MS = 5000;

/** Undefined outside a repository, and where git is not installed. */
function git(directory: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd: directory, encoding: 'utf8', timeout: TIMEOUT_MS });
  return (status === 0 && stdout.trim()) || undefined;
}

export const gitCommit = (directory: string): string | undefined => git(directory, 'rev-parse', '--verify', 'HEAD');

/**
 * The branch that is checked out. CI systems often check out a bare commit: then it is a branch of `origin` that
 * ends in that commit, and a tracked one if there are several.
 */
export function gitBranch(directory: string, tracked: readonly string[]): string | undefined {
  const current = git(directory, 'symbolic-ref', '--quiet', '--short', 'HEAD');
  if (current) return current;
  const tips = git(
    directory,
    'for-each-ref',
    '--points-at=HEAD',
    '--format=%(refname:lstrip=3)',
    'refs/remotes/origin',
  );
  const branches = tips?.split('\n').filter((name) => name !== 'HEAD') ?? [];
  return branches.find((name) => tracked.includes(name)) ?? branches[0];
}
