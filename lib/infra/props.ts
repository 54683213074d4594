import type { Duration } from 'aws-cdk-lib';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { SettingsInput } from '../settings/input.js';
import type { TopicFormat } from '../wiring/names.js';

/** Each secret holds its value alone, as plain text. */
export type SlackChannelProps =
  | { readonly webhook: ISecret }
  /** A bot also threads updates, and edits an alert when it resolves. It needs the `chat:write` scope. */
  | { readonly botToken: ISecret; readonly channel: string };

export interface TopicChannelProps {
  readonly topic: ITopic;
  /**
   * `standard`: text for e-mail, and the JSON event for every other protocol. `json`: the event alone, the only form
   * that SNS is documented to deliver message attributes with. `chatbot`: for Amazon Q in chat applications.
   * @default 'standard'
   */
  readonly format?: TopicFormat;
}

export interface DriftWatchProps extends SettingsInput {
  /** The channel named `slack`. @default - no Slack */
  readonly slack?: SlackChannelProps;
  /** Adds Snooze buttons, and the function URL that they call. @default - no buttons and no URL */
  readonly slackSigningSecret?: ISecret;
  /** The topic of the channel named `sns`. @default - a new, encrypted topic */
  readonly topic?: ITopic;
  /** Further channels, for `routes` to name. One named `sns` takes the place of the built-in one. @default - none */
  readonly channels?: Readonly<Record<string, SlackChannelProps | TopicChannelProps>>;
  /** Addresses to subscribe to `topic`. @default - none */
  readonly emails?: readonly string[];
  /**
   * Where driftwatch's own alarms go. CloudWatch must be able to use its key, which rules out `alias/aws/sns`.
   * @default - a new topic
   */
  readonly alarmTopic?: ITopic;
  /** Addresses to subscribe to `alarmTopic`. @default - those in `emails` */
  readonly alarmEmails?: readonly string[];
  /** Its `plans/`, `reviews/` and `reports/` are used. It should be versioned. @default - a new, private bucket */
  readonly bucket?: IBucket;
  /** How long raw plans, which hold secrets, stay in the new bucket. @default Duration.days(14) */
  readonly planRetention?: Duration;
  /** For the new bucket, table, topic and secret. @default - keys that AWS manages */
  readonly encryptionKey?: IKey;
  /** How long an alert waits for its run's other files. @default Duration.seconds(60) */
  readonly notifyDelay?: Duration;
  /** Of each function, in MB. Raise it for plans with tens of thousands of changes. @default 1024 */
  readonly memorySize?: number;
  /**
   * How many messages of the queues of plans and of alerts are worked on at once, from 2 to 1,000. The default fits a new account, which may
   * run only 10 functions at a time.
   * @default 3
   */
  readonly maxConcurrency?: number;
  /** Where your copy of `docs/runbook.md` can be read. Each alarm links to its section. @default - the file's path */
  readonly runbookUrl?: string;
}
