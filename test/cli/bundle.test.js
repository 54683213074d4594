import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { folderWith } from '../support/fixtures.js';

it('settings that the construct refuses give a plain message', async () => {
  const cwd = folderWith({ 'driftwatch.config.json': '{ "deploy": { "memorySize": 64 } }' });
  expect(await driftwatch(['bundle', '--out', 'module'], { cwd })).toMatchObject({
    status: 1,
    stderr: 'memorySize is 64. Lambda allows a whole number from 128 to 10240.\n',
  });
});

it('without the CDK, it says what to install', () => {
  const cwd = folderWith({ 'package.json': '{ "type": "module" }' });
  cpSync('dist/cli', join(cwd, 'dist/cli'), { recursive: true });
  const options = { cwd, env: {}, encoding: 'utf8' };
  expect(spawnSync(process.execPath, ['dist/cli/driftwatch.cjs', 'bundle', '--out', 'module'], options)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/npm install "aws-cdk-lib@\^2[\d.]+" "constructs@/),
  });
});
