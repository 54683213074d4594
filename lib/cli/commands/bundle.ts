import { createRequire } from 'node:module';
import { isAbsolute, sep } from 'node:path';
import metadata from '../../../package.json' with { type: 'json' };
import { writeModuleFolder } from '../../adapters/files/module-folder.js';
import { RequestError } from '../../service/errors.js';
import { type Config, readConfigFile, type TerraformModule } from '../../settings/config-file.js';
import { remark } from '../output.js';

/** The CDK is an optional peer, so the construct is built apart from the CLI, and lies here as seen from it. */
const SYNTHESIZER = '../construct/terraform-module.cjs';

export async function run({ config, out }: { config?: string; out: string }): Promise<void> {
  const settings = readConfigFile(config);
  const { warnings } = writeModuleFolder(out, () => loadSynthesizer()(settings));
  for (const warning of warnings) remark(warning);
  // Terraform takes a source for a local folder only if it is absolute, or starts with a dot.
  const source = JSON.stringify(
    (isAbsolute(out) || /^\.\.?(?:[/\\]|$)/.test(out) ? out : `./${out}`).replaceAll(sep, '/'),
  );
  remark(`Wrote a Terraform module to ${out}. Add this to a root module with an AWS provider, then init and apply:`);
  process.stdout.write(`module "driftwatch" {\n  source = ${source}\n}\n`);
}

function loadSynthesizer(): (config: Config) => TerraformModule {
  const load = createRequire(import.meta.url);
  const peers = Object.entries(metadata.peerDependencies);
  try {
    for (const [name] of peers) load.resolve(name);
  } catch {
    const packages = peers.map(([name, range]) => `"${name}@${range}"`).join(' ');
    throw new RequestError(
      `bundle needs the CDK's library, though not its bootstrap. Install it where driftwatch is installed (with --global, if that is):\n  npm install ${packages}`,
    );
  }
  return load(SYNTHESIZER).terraformModule;
}
