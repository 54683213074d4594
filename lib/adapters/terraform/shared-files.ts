import { spawnSync } from 'node:child_process';
import type { SourceFile } from '../../source/syntax/tree.js';
import type { CodeFolder } from './code-folder.js';

const TIMEOUT_MS = 10_000;
/** What Terramate, cdktf and their like write at the top of a file. */
const GENERATED = /^\W{0,20}(?:#|\/\/|\/\*).{0,200}(?:generated|do not edit)/im;

/**
 * Those of the code's files that every reader of the repository can read: people wrote them in HCL, and git neither
 * ignores nor encrypts them. Where git cannot tell, there are none.
 */
export function sharedAmong(folder: CodeFolder, files: readonly SourceFile[]): Set<SourceFile> {
  const written = files.filter(
    ({ path, text, dialect }) => dialect === 'hcl' && folder.isWritable(path) && !GENERATED.test(text.slice(0, 300)),
  );
  if (!folder.repository || written.length === 0) return new Set(written);

  const paths = written.map(({ path }) => folder.realPath(path));
  const git = (args: string[], input?: string): string[] | undefined => {
    const options = { cwd: folder.directory, encoding: 'utf8', timeout: TIMEOUT_MS, input } as const;
    const { status, stdout } = spawnSync('git', args, options);
    return status === 0 ? stdout.split('\0').slice(0, -1) : undefined;
  };
  const listed = (...flags: string[]): string[] | undefined =>
    git(['--literal-pathspecs', 'ls-files', '-z', ...flags, '--', ...paths]);
  const tracked = listed('--cached');
  // A pipeline may write a file with a secret in it, or fill one in. Code that is all new has had no commit yet.
  const known = tracked?.length === 0 ? listed('--others', '--exclude-standard') : tracked;
  const edited = process.env.CI || process.env.TF_BUILD || process.env.JENKINS_URL ? listed('--modified') : [];
  // git-crypt and its like are filters. Each answer is a path, the attribute and its value.
  const answers = git(['check-attr', '-z', '--stdin', 'filter', 'linguist-generated'], paths.join('\0'));
  if (!known || !edited || !answers) return new Set();
  const marked = answers.filter(
    (_, at) => at % 3 === 0 && !/^(?:unspecified|unset|false)$/.test(answers[at + 2] ?? ''),
  );
  const shared = new Set(known);
  for (const path of [...edited, ...marked]) shared.delete(path);
  return new Set(written.filter((_, at) => shared.has(paths[at] ?? '')));
}
