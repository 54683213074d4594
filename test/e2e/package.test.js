import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { fixturePath, folderWith } from '../support/fixtures.js';
import { sized } from '../support/seeds.js';
import { run, succeed, tool } from './tools.js';

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const versioned = (...names) => names.map((name) => `${name}@${devDependencies[name]}`);

/** A repository with this checkout's files, as they are now. */
async function copyOfCheckout() {
  const repository = folderWith();
  const files = (await succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']))
    .split('\0')
    .filter((file) => file && existsSync(file));
  for (const file of files) cpSync(file, join(repository, file));
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Copy'],
  ])
    await succeed('git', args, { cwd: repository });
  return repository;
}

const SOURCES = {
  async 'npm pack'() {
    // Packing builds anew, which must not happen under the other tests' feet.
    const [folder, cwd] = [folderWith(), await copyOfCheckout()];
    symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
    const [{ filename }] = JSON.parse(
      await succeed('npm', ['pack', '--json', '--pack-destination', folder], { cwd }).then((output) =>
        output.slice(output.indexOf('[\n')),
      ),
    );
    // As the recipes install it.
    return ['--ignore-scripts', join(folder, filename)];
  },
  'a git URL': async () => ['--allow-git=root', `git+${pathToFileURL(await copyOfCheckout())}`],
};

it.each(sized(['npm pack'], Object.keys(SOURCES)))(
  'from %s, the CLI runs without the CDK, and bundle and the construct need no bundler',
  async (source) => {
    const cwd = join(folderWith(), 'theirs');
    mkdirSync(cwd);
    await succeed('npm', ['init', '--yes'], { cwd });
    await succeed('npm', ['install', '--prefer-offline', '--no-audit', ...(await SOURCES[source]())], { cwd });
    expect(existsSync(join(cwd, 'node_modules/aws-cdk-lib'))).toBe(false);
    const driftwatch = (...args) => succeed(join(cwd, 'node_modules/.bin/driftwatch'), args, { cwd });
    expect(await driftwatch('scan', resolve('examples/runs'), '--state', 'state')).toMatch(/\b8 open findings/);
    expect(await driftwatch('explain', resolve('examples/runs/prod/ledger/01.plan.json'))).toContain('identifier-form');
    const [plan, code] = ['plan.json', 'before'].map((name) => resolve(fixturePath('fixes/kms-id-vs-arn', name)));
    expect(await driftwatch('fix', plan, '--dir', code, '--after-apply', '--format', 'patch')).toMatch(/^\+.*\.arn$/m);
    expect(await driftwatch('review', plan, '--baseline', plan, '--json')).toContain('"known": true');
    await expect(driftwatch('bundle', '--out', 'module')).rejects.toThrow('npm install "aws-cdk-lib@');
    const notices = readFileSync(join(cwd, 'node_modules/driftwatch/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['commander', 'zod', 'web-tree-sitter', '@tree-sitter-grammars/tree-sitter-hcl'])
      expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
    // Both sources give the same files.
    expect(readdirSync(join(cwd, 'node_modules/driftwatch/dist'))).toEqual(readdirSync('dist'));

    await succeed(
      'npm',
      [
        'install',
        '--prefer-offline',
        '--no-audit',
        ...versioned('aws-cdk-lib', 'constructs', 'typescript', '@types/node'),
      ],
      { cwd },
    );
    expect(existsSync(join(cwd, 'node_modules/esbuild'))).toBe(false);
    await driftwatch('bundle', '--out', 'module');
    expect(readdirSync(join(cwd, 'module/assets'))).toHaveLength(3);
    for (const [extension, built] of [
      ['cts', 'cjs'],
      ['mts', 'mjs'],
    ]) {
      cpSync('examples/pipelines/github-oidc.ts', join(cwd, `app.${extension}`));
      await succeed('npx', ['tsc', '--strict', '--module', 'nodenext', '--types', 'node', `app.${extension}`], { cwd });
      await succeed('node', [`app.${built}`], { cwd, env: { ...process.env, CDK_OUTDIR: built } });
      const template = readFileSync(join(cwd, built, 'Platform.template.json'), 'utf8');
      for (const part of ['"/plans/prod/*"', 'repo:example/infra:ref', 'repo:example@123456/infra@7890123:ref'])
        expect(template).toContain(part);
      expect(template).not.toContain('AWS::IAM::OIDCProvider');
    }
  },
);

it('the GitHub Actions recipe passes actionlint', async () => {
  expect(await run(tool('actionlint'), ['examples/pipelines/github-actions.yml'])).toMatchObject({
    status: 0,
    stdout: '',
  });
});
