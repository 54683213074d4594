import * as z from 'zod';
import { CAUSES, SEVERITIES } from '../diagnose/model.js';
import { KINDS } from '../history/findings/finding.js';
import type { IgnoreRule } from '../history/news/ignore.js';
import type { KnowledgeEntry } from '../knowledge/entry.js';
import { builtInKnowledge, type Knowledge } from '../knowledge/knowledge.js';
import { EXPECTED_SETTING, SETTINGS_ERRORS } from '../report/errors/settings.js';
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
  EXPECTED_SETTING.cause,
);

const ignoreRule = z
  .strictObject({
    stack: text.optional(),
    address: text.optional(),
    attribute: text.optional(),
    cause: cause.optional(),
    kind: z.enum(KINDS).optional(),
    reason: z.string(EXPECTED_SETTING.reason).min(1),
    until: z.iso.date(EXPECTED_SETTING.day).optional(),
  })
  .refine(
    ({ stack, address, attribute, cause, kind }) => stack ?? address ?? attribute ?? cause ?? kind,
    EXPECTED_SETTING.ignoreRule,
  );

const mention = z.string().regex(/^(?:[UWS][A-Z\d]{6,30}|here|channel)$/, EXPECTED_SETTING.mention);

/** The path of each report is added to it, so it can hold nothing that must come after a path. */
const reportUrl = z
  .url({ protocol: /^https?$/, abort: true, error: EXPECTED_SETTING.url })
  .refine((url) => !/[?#]/.test(url), EXPECTED_SETTING.folderUrl)
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), EXPECTED_SETTING.noPassword);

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
}, EXPECTED_SETTING.keyPattern);

export const settingsSchema = z.strictObject({
  repeatAfter: z.int().min(2).default(3),
  branches: z.array(text).default(['main', 'master']),
  historyDays: z.int().min(1).default(90),
  keyPattern: keyPattern.default('{stack}/{file}'),
  ignore: z.array(ignoreRule).default([]),
  knowledge: z.array(text, EXPECTED_SETTING.knowledge).default([]),
  routes: z.array(route).default([]),
  digest: z
    .strictObject({
      day: z.enum(WEEKDAYS).default('monday'),
      hour: z.int().min(0).max(23).default(9),
      timeZone: text.refine(isTimeZone, EXPECTED_SETTING.timeZone).default('UTC'),
    })
    .prefault({}),
  reportUrl: reportUrl.optional(),
});

/** Settings that cannot be used. The message says where each fault is. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}

export function parseWith<Output>(schema: z.ZodType<Output>, input: unknown, origin?: string): Output {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  throw new SettingsError(SETTINGS_ERRORS.invalid(result.error.issues, origin));
}

export const parseSettings = (input: unknown, origin: string): Settings => parseWith(settingsSchema, input, origin);

/** A function has no files to read, so a deployment holds their entries, which were checked when it was built. */
export interface DeployedSettings extends Omit<Settings, 'knowledge'> {
  readonly knowledge?: readonly KnowledgeEntry[];
}

export function parseDeployedSettings(input: unknown): { settings: Settings; knowledge: Knowledge } {
  const { knowledge: entries = [], ...settings } = input as DeployedSettings;
  return {
    settings: parseWith(settingsSchema, settings),
    knowledge: builtInKnowledge().withEntries(entries),
  };
}
