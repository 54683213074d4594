import type { IgnoreRule } from '../history/news/ignore.js';
import type { Route } from '../history/news/routes.js';

export const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'] as const;

export interface DigestSchedule {
  /** @default 'monday' */
  readonly day?: (typeof WEEKDAYS)[number];
  /** From 0 to 23. @default 9 */
  readonly hour?: number;
  /** An IANA name, such as `Europe/Berlin`. @default 'UTC' */
  readonly timeZone?: string;
}

/** The same for the construct and the CLI. */
export interface SettingsInput {
  /** How many plans in a row must show a diff that nobody reports applying. @default 3 */
  readonly repeatAfter?: number;
  /** The branches whose plans count without being applied. @default ['main', 'master'] */
  readonly branches?: readonly string[];
  /** How long runs and resolved findings are kept. @default 90 */
  readonly historyDays?: number;
  /** The layout of keys under `plans/`, such as `{stack}/{run}/{file}`. @default '{stack}/{file}' */
  readonly keyPattern?: string;
  /** @default - nothing is ignored */
  readonly ignore?: readonly IgnoreRule[];
  /**
   * YAML files of your own facts about providers. Paths are relative to the settings file, or to a CDK app's folder.
   * @default - only what is built in
   */
  readonly knowledge?: readonly string[];
  /** @default - every channel gets everything */
  readonly routes?: readonly Route[];
  /** @default - Mondays at 09:00 UTC */
  readonly digest?: DigestSchedule;
  /**
   * Where you serve the bucket's `reports/` behind your own sign-in, such as `https://drift.example.com/reports/`.
   * @default - links lead to each report in the S3 console
   */
  readonly reportUrl?: string;
}

export interface Settings extends Required<Omit<SettingsInput, 'reportUrl'>>, Pick<SettingsInput, 'reportUrl'> {
  readonly digest: Required<DigestSchedule>;
}
