import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import {
  App,
  CfnOutput,
  CfnParameter,
  type DockerImageAssetLocation,
  type FileAssetLocation,
  type FileAssetSource,
  type ISynthesisSession,
  type Stack,
  StackSynthesizer,
} from 'aws-cdk-lib';
import { zipSync } from 'fflate';
import cdkJson from '../../cdk.json' with { type: 'json' };
import { CONSTRUCT_ERRORS } from '../report/errors/construct.js';
import type { Config, TerraformModule } from '../settings/config-file.js';
import { RUNBOOK } from './alarms.js';
import { DriftWatchStack } from './stack.js';
import { ASSET_BUCKET_PARAMETER, mainTf, TEMPLATE_HASH_PARAMETER } from './terraform-main.js';
import { outputsTf } from './terraform-outputs.js';

/** The same code always gives the same zip file, so that a module under version control changes only when it must. */
const ZIP_TIME = new Date(2000, 0);

/** Points the template at a bucket that is given as a parameter, in place of the one that `cdk bootstrap` makes. */
class ModuleSynthesizer extends StackSynthesizer {
  /** The folder of each function's code, by its key in that bucket. */
  readonly assets = new Map<string, string>();

  addFileAsset({ sourceHash, fileName = '' }: FileAssetSource): FileAssetLocation {
    // The CDK puts the name through Fn::Sub, which fills the parameter in.
    const [bucketName, objectKey] = [`\${${ASSET_BUCKET_PARAMETER}}`, `${sourceHash}.zip`];
    this.assets.set(objectKey, fileName);
    return this.cloudFormationLocationFromFileAsset({ bucketName, objectKey });
  }

  addDockerImageAsset(): DockerImageAssetLocation {
    throw new Error(CONSTRUCT_ERRORS.containerImage);
  }

  synthesize(session: ISynthesisSession): void {
    this.synthesizeTemplate(session);
    this.emitArtifact(session);
  }
}

/** The stack that `cdk deploy` would deploy, as a Terraform module that needs no CDK bootstrap. */
export function terraformModule(config: Config): TerraformModule {
  const outdir = mkdtempSync(join(tmpdir(), 'driftwatch-bundle-'));
  try {
    const app = new App({ outdir, autoSynth: false, analyticsReporting: false, context: cdkJson.context });
    const synthesizer = new ModuleSynthesizer();
    const stack = new DriftWatchStack(app, config, { synthesizer });
    new CfnParameter(stack, ASSET_BUCKET_PARAMETER, { description: "The bucket that holds the functions' code" });
    const hash = new CfnParameter(stack, TEMPLATE_HASH_PARAMETER, {
      description: 'Tells Terraform which template runs',
    });
    new CfnOutput(stack, 'DeployedTemplate', { value: hash.valueAsString });
    const { template, messages } = app.synth().getStackArtifact(stack.artifactId);
    const files = new Map<string, string | Uint8Array>([
      ['main.tf', mainTf(stack.stackName)],
      ['outputs.tf', outputsTf(outputIdsOf(stack), config)],
      ['template.json', `${JSON.stringify(template, undefined, 2)}\n`],
      // This file and its build both lie two folders below the package's root.
      [RUNBOOK, readFileSync(new URL(`../../${RUNBOOK}`, import.meta.url))],
    ]);
    for (const [key, folder] of synthesizer.assets) files.set(`assets/${key}`, zipOf(join(outdir, folder)));
    // The CDK ends a warning with the ID by which an app can acknowledge it, which is of no use here.
    return { files, warnings: messages.map(({ entry }) => String(entry.data).replace(/ \[ack: \S+\]$/, '')) };
  } finally {
    rmSync(outdir, { recursive: true, force: true });
  }
}

/** The logical ID of each output, by its ID in the construct. */
function outputIdsOf(stack: Stack): Map<string, string> {
  const outputs = stack.node.findAll().filter((construct) => construct instanceof CfnOutput);
  return new Map(outputs.map((output) => [output.node.id, stack.resolve(output.logicalId)]));
}

function zipOf(folder: string): Uint8Array {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = paths
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path))]);
  // Lambda runs the code as another user, so the zip says that everyone may read it, in Unix's terms.
  return zipSync(Object.fromEntries(files), { mtime: ZIP_TIME, os: 3, attrs: 0o100644 * 2 ** 16 });
}
