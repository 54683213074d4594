import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { applyPatch } from 'diff';
import { describe, expect, it, onTestFinished } from 'vitest';
import { changesInCode } from '../../lib/adapters/terraform/code-advice.js';
import { CodeFolder } from '../../lib/adapters/terraform/code-folder.js';
import { writeFiles } from '../../lib/adapters/terraform/write-files.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { driftwatch } from '../support/cli.js';
import { planIn } from './support.js';

const PLAN = resolve('examples/fix/plan.json');
const BEFORE = readFileSync('examples/fix/main.tf', 'utf8');
const AFTER = BEFORE.replace('backup.key_id', 'backup.arn');

function folderWith(files = { 'main.tf': BEFORE }) {
  const cwd = mkdtempSync(join(tmpdir(), 'driftwatch-fix-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(cwd, path, '..'), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  return {
    cwd,
    read: (path = 'main.tf') => readFileSync(join(cwd, path), 'utf8'),
    fix: (...args) => driftwatch(['fix', ...args], { cwd }),
  };
}

describe('driftwatch fix', () => {
  it('shows the diff, its line and its patch, and writes nothing', async () => {
    const { stdout } = await driftwatch(['fix', 'examples/fix/plan.json', '--dir', 'examples/fix']);
    await expect(stdout).toMatchFileSnapshot('../fixtures/fixes/example.txt');
    expect(readFileSync('examples/fix/main.tf', 'utf8')).toBe(BEFORE);
  });

  it('writes once, and keeps the mode of the file', async () => {
    const { cwd, read, fix } = folderWith();
    chmodSync(join(cwd, 'main.tf'), 0o664);
    expect((await fix(PLAN, '--write', '--json')).json.fixes).toMatchObject([
      {
        addresses: ['aws_db_snapshot_copy.ledger'],
        cause: 'identifier-form',
        safety: 'safe',
        source: { file: 'main.tf', line: 2 },
        via: [{ file: 'main.tf', line: 12 }],
        written: true,
      },
    ]);
    expect((await fix(PLAN, '--write', '--all', '--after-apply')).status).toBe(0);
    expect([read(), statSync(join(cwd, 'main.tf')).mode & 0o777]).toEqual([AFTER, 0o664]);
  });

  it('prints a patch that applies, also to CRLF', async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const { stdout } = await folderWith({ 'live/main.tf': crlf(BEFORE) }).fix(
      PLAN,
      '--dir',
      'live',
      '--format',
      'patch',
    );
    expect(stdout).toMatch(/^--- a\/live\/main.tf\n/);
    expect(applyPatch(crlf(BEFORE), stdout)).toBe(crlf(AFTER));
  });

  it('writes what needs review only with --all', async () => {
    const { cwd, read, fix } = folderWith({});
    cpSync('test/fixtures/fixes/renewals', cwd, { recursive: true });
    const { stdout } = await fix('plan.json', '--dir', 'before', '--write');
    expect(stdout).toContain('4 patches for review');
    expect(stdout).not.toContain('hunter2');
    expect(read('before/main.tf')).not.toContain('ignore_changes');
  });

  it.each([
    [{ 'main.tf': `${BEFORE}locals {\n  a = = 1\n}\n` }, 1, 'This cannot be read as HCL.'],
    [{ 'main.tf': 'resource "aws_vpc" "a" {}\n' }, 1, 'This is not the code of this plan'],
    [{ 'main.tf': BEFORE, 'other.tf': '\nlocals {\n  a = = 1\n}\n' }, 0, 'other.tf:3: This cannot be read as HCL.'],
    [{ 'main.tf': BEFORE, 'other.tf': Buffer.from('\ufefflocals {}\n', 'utf16le') }, 0, 'must be UTF-8'],
  ])('says what is wrong with the code, and writes nothing (%#)', async (files, status, reason) => {
    const { read, fix } = folderWith(files);
    expect(await fix(PLAN, '--write')).toMatchObject({ status, stderr: expect.stringContaining(reason) });
    expect(read()).toBe(files['main.tf']);
  });

  it('blames the encoding of a file with a comment in Latin-1', async () => {
    const { stdout } = await folderWith({ 'main.tf': Buffer.from(`# café\n${BEFORE}`, 'latin1') }).fix(PLAN);
    expect(stdout.replace(/\s+/g, ' ')).toContain('no patch, since the file is not UTF-8');
  });

  it('takes the patch back if --verify cannot run', async () => {
    const { read, fix } = folderWith();
    const { status, stderr } = await fix(PLAN, '--write', '--verify', '--tool', 'no-such-terraform');
    expect([status, stderr, read()]).toEqual([1, expect.stringContaining('is not installed'), BEFORE]);
  });

  it.skipIf(process.platform === 'win32')('takes the patch back if its plan destroys something new', async () => {
    const destroying = readFileSync(PLAN, 'utf8').replaceAll(
      'aws_db_snapshot_copy.ledger',
      'aws_db_snapshot_copy.other',
    );
    const script = '#!/bin/sh\necho "$1" >> calls\nif [ "$1" = show ]; then cat next.json; fi\n';
    const { cwd, read, fix } = folderWith({ 'main.tf': BEFORE, 'next.json': destroying, tool: script });
    chmodSync(join(cwd, 'tool'), 0o755);
    const { status, stderr } = await fix(PLAN, '--write', '--verify', '--tool', './tool');
    expect([status, stderr, read()]).toEqual([
      1,
      expect.stringContaining('would destroy aws_db_snapshot_copy.other'),
      BEFORE,
    ]);
    expect(read('calls')).toBe('validate\nplan\nshow\n');
  });

  it("takes what has come back from a stack's history", async () => {
    const folder = 'test/fixtures/fixes/outside-tag-writer';
    const plan = readFileSync(join(folder, 'plan.txt'), 'utf8');
    const apply =
      'aws_s3_bucket.exports: Modifications complete after 1s [id=fx13-exports]\n\nApply complete! Resources: 0 added, 1 changed, 0 destroyed.\n';
    const { cwd, fix } = folderWith({
      'runs/app/1.plan.txt': plan,
      'runs/app/1.apply.txt': apply,
      'runs/app/2.plan.txt': plan,
    });
    cpSync(join(folder, 'before'), cwd, { recursive: true });
    await driftwatch(['scan', 'runs', '--state', 'state'], { cwd });
    const patches = async (...flags) =>
      (await fix(resolve(folder, 'plan.json'), '--json', ...flags)).json.fixes.flatMap(({ patch }) => patch ?? []);
    expect(await patches()).toEqual([]);
    expect(await patches('--stack', 'app', '--state', 'state')).toEqual([expect.stringContaining('ignore_changes')]);
  });
});

describe('files', () => {
  it('are written all or none', () => {
    const { cwd, read } = folderWith({ 'a.tf': 'a', 'b.tf': 'b' });
    const first = { path: 'a.tf', before: 'a', after: 'new' };
    expect(() => writeFiles(cwd, [first, { path: 'b.tf', before: 'older', after: 'new' }])).toThrow('has changed');
    expect(() => writeFiles(cwd, [first, { path: 'gone/c.tf', before: '', after: 'new' }])).toThrow('ENOENT');
    expect(read('a.tf')).toBe('a');
  });

  it('are not writable under .terraform, outside the repository, or behind a link to either', () => {
    const { cwd } = folderWith({
      'repo/.git/HEAD': '',
      'repo/live/.terraform/m/a.tf': '',
      'repo/modules/a.tf': '',
      'out/a.tf': '',
    });
    symlinkSync(join(cwd, 'out/a.tf'), join(cwd, 'repo/live/link.tf'));
    const paths = ['../modules/a.tf', 'new.tf', '.terraform/m/a.tf', '../../out/a.tf', 'link.tf'];
    expect(paths.filter((path) => new CodeFolder(join(cwd, 'repo/live')).isWritable(path))).toEqual([
      '../modules/a.tf',
      'new.tf',
    ]);
  });
});

it('a module beside the root is writable where there is no repository, but a link is not', () => {
  const { cwd } = folderWith({ 'live/main.tf': '', 'modules/a.tf': '' });
  symlinkSync(join(cwd, 'modules/a.tf'), join(cwd, 'live/link.tf'));
  expect(['../modules/a.tf', 'link.tf'].map((path) => new CodeFolder(join(cwd, 'live')).isWritable(path))).toEqual([
    true,
    false,
  ]);
});

describe('the places of a plan', () => {
  async function placesIn(text) {
    const { cwd } = folderWith({ 'live/main.tf': text });
    const plan = await planIn(PLAN);
    const changes = await changesInCode({ plan, knowledge: builtInKnowledge() }, join(cwd, 'live'), cwd);
    return (changes ?? []).flatMap(({ places }) => places);
  }

  it('are the block, and the birth of what drives its change', async () => {
    const address = 'aws_db_snapshot_copy.ledger';
    expect((await placesIn(BEFORE)).slice(0, 2)).toEqual([
      { address, file: 'live/main.tf', line: 9 },
      { address, attribute: 'kms_key_id', file: 'live/main.tf', line: 2 },
    ]);
  });

  it.each([
    ['lacks the resource', BEFORE.replace('"ledger" {', '"other" {')],
    ['lacks one of its arguments', BEFORE.replace(/ {2}kms_key_id.*/, '')],
    ['gives it a count', BEFORE.replace('"ledger" {', '"ledger" {\n  count = 1')],
    ['does not parse', `${BEFORE}{`],
  ])('are none in code that %s', async (_, text) => {
    expect(await placesIn(text)).toEqual([]);
  });
});
