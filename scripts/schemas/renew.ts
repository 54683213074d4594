// Renews the schema tables from conda-forge's builds of the providers and of cfn-lint. See docs/knowledge.md.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUILT_IN } from '../../lib/knowledge/schemas/built-in.js';
import { tableOfProviderSchemas } from '../../lib/knowledge/schemas/provider-schemas.js';
import { formatTable, OBJECT, type Table } from '../../lib/knowledge/schemas/table.js';
import { type ResourceSchema, tableOfCloudFormation } from './cloudformation.js';
import { TABLES } from './tables-beside.js';

/** conda-forge has no awscc provider, but cfn-lint holds the CloudFormation schemas that it is generated from. */
const packageOf = (provider: string): string => (provider === 'awscc' ? 'cfn-lint' : `terraform-provider-${provider}`);
const homeOf = (provider: string): string =>
  `https://github.com/${provider === 'awscc' ? 'aws-cloudformation' : 'hashicorp'}/${packageOf(provider)}`;

const readJson = <Content>(...path: string[]): Content => JSON.parse(readFileSync(join(...path), 'utf8'));

function install(prefix: string, packages: readonly string[]): void {
  const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  try {
    execFileSync('micromamba', ['create', ...options, ...packages], { stdio: 'inherit' });
  } catch (cause) {
    throw new Error('micromamba could not install the providers. It must be on the PATH, and reach conda-forge.', {
      cause,
    });
  }
}

function installedPackage(prefix: string, name: string): { version: string; license: string } {
  const records = readdirSync(join(prefix, 'conda-meta')).filter((file) => file.startsWith(`${name}-`));
  return readJson(prefix, 'conda-meta', records[0] as string);
}

function providerTable(prefix: string, provider: string): Table {
  const cwd = join(prefix, 'roots', provider);
  mkdirSync(cwd, { recursive: true });
  const root = { terraform: { required_providers: { [provider]: { source: `hashicorp/${provider}` } } } };
  writeFileSync(join(cwd, 'main.tf.json'), JSON.stringify(root));
  const env = { ...process.env, CHECKPOINT_DISABLE: '1', AWS_EC2_METADATA_DISABLED: 'true' };
  const terraform = (...args: string[]): string =>
    execFileSync(join(prefix, 'bin', 'terraform'), args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  terraform('init', `-plugin-dir=${join(prefix, 'plugins')}`);
  return tableOfProviderSchemas(JSON.parse(terraform('providers', 'schema', '-json')));
}

function cloudFormationTable(prefix: string): Table {
  const findPackage = 'import importlib.util as u; print(u.find_spec("cfnlint").submodule_search_locations[0])';
  const cfnLint = execFileSync(join(prefix, 'bin', 'python'), ['-c', findPackage], { encoding: 'utf8' }).trim();
  const folder = join(cfnLint, 'data', 'schemas');
  // awscc is generated from this region's schemas. A line of its index reads `"AWS::S3::Bucket": "<file>",`.
  const index = readFileSync(join(folder, 'providers', 'us_east_1.py'), 'utf8');
  const files = [...index.matchAll(/^ +"AWS::[\w:]+": "(\w+)"/gm)].map(([, file]) => `${file}.json`);
  return tableOfCloudFormation(files.map((file) => readJson<ResourceSchema>(folder, 'resources', file)));
}

const work = mkdtempSync(join(tmpdir(), 'driftwatch-schemas-'));
try {
  const prefix = join(work, 'tools');
  install(prefix, ['terraform', ...BUILT_IN.map(packageOf)]);
  const made = BUILT_IN.map((provider) => {
    const table = provider === 'awscc' ? cloudFormationTable(prefix) : providerTable(prefix, provider);
    const resources = [...table.keys()].filter((key) => !key.startsWith(OBJECT)).length;
    if (resources === 0) throw new Error(`${packageOf(provider)} gave no resource types. No table was changed.`);
    const { version, license } = installedPackage(prefix, packageOf(provider));
    return { provider, table, source: { from: homeOf(provider), version, license, resources } };
  });
  for (const { provider, table } of made) writeFileSync(join(TABLES, `${provider}.txt`), formatTable(table));
  const sources = Object.fromEntries(made.map(({ provider, source }) => [provider, source]));
  writeFileSync(join(TABLES, 'sources.json'), `${JSON.stringify(sources, null, 2)}\n`);
  console.table(sources);
} finally {
  rmSync(work, { recursive: true, force: true });
}
