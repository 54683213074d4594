import { existsSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod';
import { EXPECTED_SETTING, SETTINGS_ERRORS } from '../report/errors/settings.js';
import { textOf } from '../util/text.js';
import { DEFAULT_CONFIG_FILE, TOPIC_FORMATS } from '../wiring/names.js';
import type { Settings } from './input.js';
import { parseWith, SettingsError, settingsSchema } from './settings.js';

const text = z.string().min(1);
const slack = z.union(
  [z.strictObject({ webhookSecret: text }), z.strictObject({ botTokenSecret: text, channel: text })],
  EXPECTED_SETTING.slack,
);
const topic = z.strictObject({
  topicArn: text.startsWith('arn:'),
  format: z.enum(TOPIC_FORMATS).optional(),
});

const grants = z.array(z.strictObject({ roleArn: text.startsWith('arn:'), stacks: text.optional() }));

/** The construct's other props, for `bundle` and this repository's CDK app. Secrets are given by name. */
const deploySchema = z.strictObject({
  stackName: text.regex(/^[a-z][a-z\d-]{0,127}$/i, EXPECTED_SETTING.stackName).optional(),
  slack: slack.optional(),
  slackSigningSecret: text.optional(),
  channels: z.record(text, z.union([slack, topic])).optional(),
  emails: z.array(z.email()).optional(),
  alarmEmails: z.array(z.email()).optional(),
  kmsKeyArn: text.startsWith('arn:').optional(),
  planDays: z.int().min(1).optional(),
  notifyDelaySeconds: z.int().min(0).max(900).optional(),
  memorySize: z.int().optional(),
  maxConcurrency: z.int().optional(),
  runbookUrl: z.url({ protocol: /^https?$/ }).optional(),
  droppers: grants.optional(),
  reviewers: grants.optional(),
});

export type DeployConfig = z.infer<typeof deploySchema>;

/** What `check` cannot find by itself. `dir` is from the settings file, and other paths are from `dir`. */
const stackSchema = z.strictObject({
  dir: text,
  name: text.optional(),
  workspace: text.optional(),
  varFiles: z.array(text, EXPECTED_SETTING.varFiles).default([]),
  backendConfig: z.array(text, EXPECTED_SETTING.backendConfig).default([]),
});

export interface Config {
  readonly stacks: readonly z.infer<typeof stackSchema>[];
  readonly settings: Settings;
  readonly deploy: DeployConfig;
}

/** What `bundle` gets from the construct, which it loads at run time. */
export interface TerraformModule {
  /** By their paths in the module's folder. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  readonly warnings: readonly string[];
}

/** Reads the file that is named, or else `driftwatch.config.json` in the working directory, if there is one. */
export function readConfigFile(path: string | undefined): Config {
  const file = path ?? DEFAULT_CONFIG_FILE;
  const { deploy, stacks, ...settings } = parseWith(
    settingsSchema.extend({ deploy: deploySchema.default({}), stacks: z.array(stackSchema).default([]) }),
    path || existsSync(file) ? readJson(file) : {},
    file,
  );
  const knowledge = settings.knowledge.map((one) => (isAbsolute(one) ? one : join(dirname(file), one)));
  return { settings: { ...settings, knowledge }, deploy, stacks };
}

function readJson(file: string): unknown {
  try {
    const content = textOf(readFileSync(file));
    if (content.includes('\0')) throw new Error(SETTINGS_ERRORS.zeroBytes);
    return JSON.parse(content);
  } catch (error) {
    throw new SettingsError(SETTINGS_ERRORS.unreadable(file, error as Error));
  }
}
