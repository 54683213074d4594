// What the construct, the functions and the CLI must agree on.

export const DEFAULT_CONFIG_FILE = 'driftwatch.config.json';

export const PLANS_PREFIX = 'plans/';
export const REPORTS_PREFIX = 'reports/';
/** A pipeline puts `reviews/<stack>/<id>.request`, and the analyze function answers in `<id>.answer.json` beside it. */
export const REVIEWS = { prefix: 'reviews/', request: '.request', answer: '.answer.json' } as const;
/** A folder under `plans/` that `doctor` drops its probe in. */
export const PROBE_FOLDER = '.driftwatch-probe/';

export const TABLE_KEYS = { partition: 'pk', sort: 'sk', expiry: 'expires' } as const;

export const METRIC_NAMESPACE = 'driftwatch';
export const METRICS = {
  filesRead: 'FilesRead',
  filesRefused: 'FilesRefused',
  deliveriesFailed: 'DeliveriesFailed',
  /** 1 for each hourly sweep that ends with the week's digest sent. */
  digestUpToDate: 'DigestUpToDate',
} as const;

/** In the name of the stack output that leads the CLI to a function, whose environment describes the deployment. */
export const ENTRY_OUTPUT = 'DriftWatchEntry';
export const DEFAULT_STACK_NAME = 'DriftWatch';

export const TOPIC_FORMATS = ['standard', 'json', 'chatbot'] as const;
export type TopicFormat = (typeof TOPIC_FORMATS)[number];

/** A channel's topic or secret is a construct at synthesis, and its ARN or name in a function. */
export type ChannelWiring<Topic = string, Secret = string> =
  | { readonly type: 'sns'; readonly topic: Topic; readonly format: TopicFormat }
  | { readonly type: 'slack-webhook'; readonly secret: Secret }
  | { readonly type: 'slack-bot'; readonly secret: Secret; readonly channel: string };

/** Where a deployment keeps its settings. */
export type SettingsWiring =
  | { readonly type: 'inline'; readonly values: unknown }
  /** For settings that outgrow a function's environment: gzipped, in base64. A new `hash` restarts the functions. */
  | { readonly type: 'secret'; readonly secret: string; readonly hash: string };

/** Given to each function as JSON, in the variable `WIRING_VARIABLE`. */
export interface Wiring {
  /** The `FORMAT` of the release that is deployed. */
  readonly format: number;
  /** The value of the `service` dimension of this deployment's metrics. */
  readonly name: string;
  /** The name of its CloudFormation stack, for the commands in messages. */
  readonly deployment?: string;
  readonly table: string;
  readonly bucket: string;
  /** The secret that holds the key of the fingerprints. */
  readonly keySecret: string;
  readonly signingSecret?: string;
  readonly alarmTopic: string;
  readonly queues: {
    readonly notify: string;
    /** Presses of Slack's buttons, which must not wait as alerts do. Only with a signing secret. */
    readonly presses?: string;
    readonly deadPlans: string;
    readonly deadAlerts: string;
  };
  readonly settings: SettingsWiring;
  readonly channels: Readonly<Record<string, ChannelWiring>>;
}

/** Raise this with any change to a stored shape that an older release could misread: see docs/storage.md. */
export const FORMAT = 2;

export const WIRING_VARIABLE = 'DRIFTWATCH_WIRING';

/** The first line of each Terraform file that `bundle` writes. It marks a folder that `bundle` may write to again. */
export const GENERATED_HEADER =
  '# Written by `driftwatch bundle`. Change the settings and run it again; edits here are lost.';
