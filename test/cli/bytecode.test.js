import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bytecodeFileOf } from '../../lib/cli/bytecode.js';
import { driftwatch } from '../support/cli.js';
import { folderWith } from '../support/fixtures.js';

const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' });

it("the Node that built it accepts explain's bytecode", () => {
  const script = `new vm.Script(fs.readFileSync(process.argv[1], 'latin1'), { cachedData: fs.readFileSync(process.argv[2]) })`;
  const bundle = 'dist/cli/explain.cjs';
  expect(node('--print', `${script}.cachedDataRejected`, bundle, bytecodeFileOf(bundle))).toBe('false\n');
});

it("explain's own bundle says what the whole program does, with its bytecode and without", async () => {
  const copy = folderWith({ 'package.json': '{ "type": "module" }' });
  cpSync('dist/cli', copy, { recursive: true });
  const args = ['explain', 'examples/fix/plan.json'];
  const { stdout } = await driftwatch(args);
  expect(stdout).toContain('main.tf:');
  expect(node(join(copy, 'driftwatch.cjs'), ...args)).toBe(stdout);
  rmSync(bytecodeFileOf(join(copy, 'explain.cjs')));
  expect(node(join(copy, 'driftwatch.cjs'), ...args)).toBe(stdout);
});
