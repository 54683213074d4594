import type * as z from 'zod';
import { CAUSES } from '../../diagnose/model.js';
import { formatPath, type Path } from '../../plan/path.js';

/** What a setting with a bad value is told, where the schema library's own words would not do. */
export const EXPECTED_SETTING = {
  cause: `expected one of ${CAUSES.join(', ')}, or a pattern that matches one`,
  reason: 'give a reason, for whoever finds this rule later',
  day: 'expected a day, such as 2027-03-31',
  ignoreRule: 'give at least one of stack, address, attribute, cause and kind',
  mention:
    'expected a Slack member ID (U024BE7LH), a group ID (S0614TZR7), here or channel: Slack notifies nobody by name',
  url: 'expected a URL, such as https://drift.example.com/reports/',
  folderUrl: 'expected the URL of a folder, with no ? or #',
  noPassword: 'leave the user and password out: every alert would show them',
  keyPattern: 'expected {stack} and {file} once each, and at most one {run}, as in {stack}/{run}/{file}',
  knowledge: 'expected a list of YAML files, such as ["knowledge.yaml"]',
  timeZone: 'expected an IANA time zone, such as Europe/Berlin',
  slack: 'expected { "webhookSecret": NAME } or { "botTokenSecret": NAME, "channel": ID }',
  stackName: 'expected a letter, then letters, digits and -',
  varFiles: 'expected a list of files, such as ["prod.tfvars"]',
  backendConfig: 'expected a list of files or settings, such as ["prod.tfbackend", "key=prod"]',
  nameOrPath: 'expected a name or a path',
} as const;

function issueText({ path, message, input }: z.core.$ZodIssue): string {
  const got = input === undefined || typeof input === 'object' ? '' : ` (got ${JSON.stringify(input)})`;
  return `  ${formatPath(path as Path) || 'at the top'}: ${message}${got}`;
}

const ONE_OBJECT = 'It should hold one JSON object of settings.';

/** Of the settings, wherever they are given, and of `atlantis.yaml`. */
export const SETTINGS_ERRORS = {
  /** With no origin, they are those that a deployment holds. */
  invalid: (issues: readonly z.core.$ZodIssue[], origin = 'The deployed stack'): string =>
    [`${origin} has settings that cannot be used:`, ...issues.map(issueText)].join('\n'),
  unreadable: (file: string, error: Error): string =>
    `${file} ${error instanceof SyntaxError ? 'is not valid JSON' : 'cannot be read'}: ${error.message}. ${ONE_OBJECT}`,
  zeroBytes: 'it is full of zero bytes, so save it as UTF-8',
  notYaml: (file: string, { message }: Error): string =>
    `${file} is not valid YAML: ${message.split('\n')[0]?.replace(/:$/, '')}. Mend it: it lists stacks.`,
  twinStacks: (name: string): string =>
    `Two stacks are called ${name}. Give each a "name" of its own, in the setting "stacks" or in atlantis.yaml.`,
} as const;
