import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/fixtures.js';

const KEY = 'arn:aws:kms:eu-west-1:111122223333:key/5636a84c-d8c9-4d94-a81a-1f38e6bcf155';

it('it writes a module with no trace of the bootstrap, whose code carries its notices, and renews it', async () => {
  const deploy = { kmsKeyArn: KEY, droppers: [{ roleArn: 'arn:aws:iam::444455556666:role/ci' }] };
  const cwd = folderWith({ 'driftwatch.config.json': JSON.stringify({ repeatAfter: 7, deploy }) });
  const read = (...path) => readFileSync(join(cwd, 'module', ...path));
  expect(await driftwatch(['bundle', '--out', 'module'], { cwd })).toMatchObject({
    status: 0,
    stdout: 'module "driftwatch" {\n  source = "./module"\n}\n',
    stderr: expect.stringContaining("on the bucket's key yourself.\n"),
  });
  const template = read('template.json').toString();
  expect(template).not.toMatch(/cdk-|Bootstrap|Custom::/);
  expect(template).toContain('\\"repeatAfter\\":7');
  expect(read('outputs.tf').toString()).toContain(KEY);
  expect(read('docs/runbook.md').toString()).toContain('## PlansBacklog');

  const code = template.match(/[\da-f]{64}\.zip/g).sort();
  const zipped = code.flatMap((name) => Object.keys(unzipSync(read('assets', name))));
  for (const table of readdirSync('dist/lambdas/analyze/tables')) expect(zipped).toContain(`tables/${table}`);
  const zip = read('assets', code[0]);
  const notices = Buffer.from(unzipSync(zip)['THIRD-PARTY-NOTICES.txt']).toString();
  expect(notices).toMatch(/@aws-sdk\/client-\S+ [\d.]+ \(Apache-2\.0\)[\s\S]*TERMS AND CONDITIONS/);

  writeFiles(cwd, { [`module/assets/${'0'.repeat(64)}.zip`]: 'of an older version', 'module/README.md': 'Ours' });
  await driftwatch(['bundle', '--out', 'module'], { cwd, env: { TZ: 'Asia/Tokyo', CDK_VALIDATION: 'false' } });
  expect(readdirSync(join(cwd, 'module/assets')).sort()).toEqual(code);
  expect([read('assets', code[0]).equals(zip), `${read('template.json')}`, `${read('README.md')}`]).toEqual([
    true,
    template,
    'Ours',
  ]);
});

it("it does not overwrite someone's own module", async () => {
  const cwd = folderWith({ 'main.tf': 'precious' });
  expect(await driftwatch(['bundle', '--out', '.'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a folder of its own'),
  });
  expect([readdirSync(cwd), readFileSync(join(cwd, 'main.tf'), 'utf8')]).toEqual([['main.tf'], 'precious']);
});
