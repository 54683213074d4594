import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

/** Writes three files, and sends itself the signal just after the first has taken its place. */
const INTERRUPTED = `
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
const { writeFiles } = await import('./lib/adapters/terraform/write-files.ts');
const { renameSync } = fs;
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (to.endsWith('a.tf')) process.kill(process.pid, 'SIGINT');
};
syncBuiltinESMExports();
writeFiles(process.argv[1], ['a.tf', 'b.tf', 'c.tf'].map((path) => ({ path, before: 'old', after: 'new' })));
`;

it('Ctrl-C waits until every file is written, and then ends the program', () => {
  const directory = mkdtempSync(join(tmpdir(), 'driftwatch-write-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const name of ['a.tf', 'b.tf', 'c.tf']) writeFileSync(join(directory, name), 'old');
  const { signal } = spawnSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', INTERRUPTED, directory]);
  const texts = readdirSync(directory).map((name) => readFileSync(join(directory, name), 'utf8'));
  expect([signal, texts]).toEqual(['SIGINT', ['new', 'new', 'new']]);
});
