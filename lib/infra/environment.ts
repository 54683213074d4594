import { gzipSync } from 'node:zlib';
import { Annotations, Aws, SecretValue, Stack, Token, Tokenization, Validations } from 'aws-cdk-lib';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Construct } from 'constructs';
import { CONSTRUCT_ERRORS, CONSTRUCT_WARNINGS } from '../report/errors/construct.js';
import type { Settings } from '../settings/input.js';
import { deployedSettings } from '../settings/knowledge/files.js';
import { SettingsError } from '../settings/settings.js';
import { hash } from '../util/hash.js';
import { FORMAT, WIRING_VARIABLE, type Wiring } from '../wiring/names.js';

const MAX_ENVIRONMENT_BYTES = 4096;
const MAX_SECRET_BYTES = 65_536;
/** The length of a name, URL or ARN that is only known at deployment. The name of the stack may come on top. */
const UNRESOLVED_BYTES = { least: 40, most: 170 };
const PSEUDO_PARAMETERS = new Set([Aws.ACCOUNT_ID, Aws.REGION, Aws.PARTITION]);
const PSEUDO_PARAMETER_BYTES = { least: 3, most: 16 };

/** glibc would keep a pool of freed memory for each of Node's threads, and a warm function would grow with them. */
export const ONE_MEMORY_POOL = { MALLOC_ARENA_MAX: '1' } as const;

interface FunctionEnvironment {
  readonly variables: Record<string, string>;
  /** Holds the settings, if they did not fit among the variables. Each function must be allowed to read it. */
  readonly settingsSecret?: ISecret;
}

/** What each function is told of the deployment. Nothing in it lies outside the stack, such as in the CDK's bucket. */
export function createEnvironment(
  scope: Construct,
  wiring: Omit<Wiring, 'format' | 'settings'>,
  settings: Settings,
  encryptionKey: IKey | undefined,
): FunctionEnvironment {
  const values = deployedSettings(settings);
  const json = JSON.stringify(values);
  const inline = variablesFor({ ...wiring, format: FORMAT, settings: { type: 'inline', values } });
  // CloudFormation would take such text, in an ignore rule's reason for example, for a reference to a secret.
  const looksLikeReference = json.includes('{{resolve:');
  if (!looksLikeReference && sizeOf(scope, inline).most <= MAX_ENVIRONMENT_BYTES) return { variables: inline };

  const settingsSecret = createSettingsSecret(scope, json, encryptionKey);
  const variables = variablesFor({
    ...wiring,
    format: FORMAT,
    settings: { type: 'secret', secret: settingsSecret.secretArn, hash: hash(json, 16) },
  });
  const { least, most } = sizeOf(scope, variables);
  const limit = { path: scope.node.path, channels: Object.keys(wiring.channels).length, most: MAX_ENVIRONMENT_BYTES };
  if (least > MAX_ENVIRONMENT_BYTES)
    throw new SettingsError(CONSTRUCT_ERRORS.environmentTooLarge({ ...limit, bytes: least }));
  if (most > MAX_ENVIRONMENT_BYTES)
    Annotations.of(scope).addWarningV2(
      'driftwatch:environmentSize',
      CONSTRUCT_WARNINGS.environmentSize({ ...limit, bytes: most }),
    );
  return { variables, settingsSecret };
}

function variablesFor(wiring: Wiring): Record<string, string> {
  // CloudFormation may turn other characters than ASCII into question marks.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return { ...ONE_MEMORY_POOL, [WIRING_VARIABLE]: JSON.stringify(wiring).replace(/[^ -~]/g, escaped) };
}

/** Bounds on the size that Lambda will measure, which is that of the variables as JSON. */
function sizeOf(scope: Construct, variables: Record<string, string>): { least: number; most: number } {
  const text = JSON.stringify(variables);
  const size = { least: text.length, most: text.length };
  for (const token of Tokenization.reverseString(text).tokens) {
    const placeholder = Token.asString(token);
    const { least, most } = PSEUDO_PARAMETERS.has(placeholder)
      ? PSEUDO_PARAMETER_BYTES
      : { ...UNRESOLVED_BYTES, most: UNRESOLVED_BYTES.most + Stack.of(scope).stackName.length };
    size.least += least - placeholder.length;
    size.most += most - placeholder.length;
  }
  return size;
}

function createSettingsSecret(scope: Construct, json: string, encryptionKey: IKey | undefined): Secret {
  const packed = gzipSync(json).toString('base64');
  if (packed.length > MAX_SECRET_BYTES)
    throw new SettingsError(CONSTRUCT_ERRORS.settingsTooLarge(scope.node.path, packed.length, MAX_SECRET_BYTES));
  const secret = new Secret(scope, 'LargeSettings', {
    description: "driftwatch: settings that do not fit in a function's environment",
    secretStringValue: SecretValue.unsafePlainText(packed),
    encryptionKey,
  });
  Validations.of(secret).acknowledge({ id: 'AwsSolutions-SMG4', reason: 'It holds settings, and no credential.' });
  return secret;
}
