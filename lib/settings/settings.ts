import * as z from 'zod';
import { CAUSES, SEVERITIES } from '../diagnose/model.js';
import { KINDS } from '../history/findings/finding.js';
import type { IgnoreRule } from '../history/news/ignore.js';
import type { KnowledgeEntry } from '../knowledge/entry.js';
import { builtInKnowledge, type Knowledge } from '../knowledge/knowledge.js';
import { formatPath, type Path } from '../plan/path.js';
import { matchesWildcard } from '../util/wildcard.js';
import { type Settings, WEEKDAYS } from './input.js';

const text = z.string().min(1);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const cause = z.custom<NonNullable<IgnoreRule['cause']>>(
  (pattern) => typeof pattern === 'string' && CAUSES.some((one) => matchesWildcard(pattern, one)),
  `expected one of ${CAUSES.join(', ')}, or a pattern that matches one`,
);

const ignoreRule = z
  .strictObject({
    stack: text.optional(),
    address: text.optional(),
    attribute: text.optional(),
    cause: cause.optional(),
    kind: z.enum(KINDS).optional(),
    reason: z.string('give a reason, for whoever finds this rule later').min(1),
    until: z.iso.date('expected a day, such as 2027-03-31').optional(),
  })
  .refine(
    ({ stack, address, attribute, cause, kind }) => stack ?? address ?? attribute ?? cause ?? kind,
    'give at least one of stack, address, attribute, cause and kind',
  );

const mention = z
  .string()
  .regex(
    /^(?:[UWS][A-Z\d]{6,30}|here|channel)$/,
    'expected a Slack member ID (U024BE7LH), a group ID (S0614TZR7), here or channel: Slack notifies nobody by name',
  );

/** The path of each report is added to it, so it can hold nothing that must come after a path. */
const reportUrl = z
  .url({ protocol: /^https?$/, abort: true, error: 'expected a URL, such as https://drift.example.com/reports/' })
  .refine((url) => !/[?#]/.test(url), 'expected the URL of a folder, with no ? or #')
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'leave the user and password out: every alert would show them');

const route = z.strictObject({
  channel: text,
  stacks: z.array(text).min(1).optional(),
  minSeverity: z.enum(SEVERITIES).optional(),
  kinds: z.array(z.enum(KINDS)).min(1).optional(),
  mention: z.array(mention).max(20).optional(),
});

const keyPattern = text.refine((pattern) => {
  const count = (name: string): number => pattern.split(`{${name}}`).length - 1;
  return (
    count('stack') === 1 && count('file') === 1 && count('run') <= 1 && !/\{(?!(?:stack|run|file)\})/.test(pattern)
  );
}, 'expected {stack} and {file} once each, and at most one {run}, as in {stack}/{run}/{file}');

export const settingsSchema = z.strictObject({
  repeatAfter: z.int().min(2).default(3),
  branches: z.array(text).default(['main', 'master']),
  historyDays: z.int().min(1).default(90),
  keyPattern: keyPattern.default('{stack}/{file}'),
  ignore: z.array(ignoreRule).default([]),
  knowledge: z.array(text, 'expected a list of YAML files, such as ["knowledge.yaml"]').default([]),
  routes: z.array(route).default([]),
  digest: z
    .strictObject({
      day: z.enum(WEEKDAYS).default('monday'),
      hour: z.int().min(0).max(23).default(9),
      timeZone: text.refine(isTimeZone, 'expected an IANA time zone, such as Europe/Berlin').default('UTC'),
    })
    .prefault({}),
  reportUrl: reportUrl.optional(),
});

/** Settings that cannot be used. The message says where each fault is. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}

export function parseWith<Output>(schema: z.ZodType<Output>, input: unknown, origin: string): Output {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message, input: given }) => {
    const got = given === undefined || typeof given === 'object' ? '' : ` (got ${JSON.stringify(given)})`;
    return `  ${formatPath(path as Path) || 'at the top'}: ${message}${got}`;
  });
  throw new SettingsError(`${origin} has settings that cannot be used:\n${faults.join('\n')}`);
}

export const parseSettings = (input: unknown, origin: string): Settings => parseWith(settingsSchema, input, origin);

/** A function has no files to read, so a deployment holds their entries, which were checked when it was built. */
export interface DeployedSettings extends Omit<Settings, 'knowledge'> {
  readonly knowledge?: readonly KnowledgeEntry[];
}

export function parseDeployedSettings(input: unknown): { settings: Settings; knowledge: Knowledge } {
  const { knowledge: entries = [], ...settings } = input as DeployedSettings;
  return {
    settings: parseSettings(settings, 'The deployed stack'),
    knowledge: builtInKnowledge().withEntries(entries),
  };
}
