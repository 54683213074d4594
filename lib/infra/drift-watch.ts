import { CfnOutput, Duration, Stack, Token, Validations } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction as FunctionTarget } from 'aws-cdk-lib/aws-events-targets';
import type { Grant, IGrantable } from 'aws-cdk-lib/aws-iam';
import { FunctionUrlAuthType, type Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { CONSTRUCT_ERRORS } from '../report/errors/construct.js';
import type { Settings } from '../settings/input.js';
import { parseSettings, SettingsError, settingsSchema } from '../settings/settings.js';
import { ENTRY_OUTPUT, PLANS_PREFIX, REPORTS_PREFIX, REVIEWS, type Wiring } from '../wiring/names.js';
import { createAlarms } from './alarms.js';
import { channelsIn, grantSend, secretId, wireChannels } from './channels.js';
import { createEnvironment } from './environment.js';
import { allow, allowListing, allowReading } from './grants.js';
import { dropAccess, grantAccess, reviewAccess } from './pipeline-access.js';
import type { DriftWatchProps } from './props.js';
import { createWorkQueue, type WorkQueue } from './queues.js';
import { connectBucket, constructTag, createFingerprintKey, createTable } from './storage.js';
import { createTopics } from './topics.js';
import { createWorker, WORKERS } from './worker.js';

const TABLE_ACTIONS = ['GetItem', 'BatchGetItem', 'Query', 'PutItem', 'DeleteItem'].map(
  (action) => `dynamodb:${action}`,
);

const LEAST_CONCURRENCY = 2;
const READ_OBJECT = ['s3:GetObject', 's3:GetObjectVersion'];

/** Watches the plans that pipelines drop in its bucket, and tells SNS and Slack of diffs that keep coming back. */
export class DriftWatch extends Construct {
  /** Pipelines drop files under its `plans/`. */
  readonly bucket: IBucket;
  readonly table: ITable;
  /** Alerts and digests. */
  readonly topic: ITopic;
  /** driftwatch's own alarms. */
  readonly alarmTopic: ITopic;
  private readonly keyPattern: string;

  constructor(scope: Construct, id: string, props: DriftWatchProps = {}) {
    super(scope, id);
    const settings = settingsIn(props, this.node.path);
    const { encryptionKey, slackSigningSecret, memorySize, maxConcurrency = 3 } = props;
    if (memorySize !== undefined) checkRange('memorySize', memorySize, 128, 10_240);
    checkRange('maxConcurrency', maxConcurrency, LEAST_CONCURRENCY, 1000);
    this.keyPattern = settings.keyPattern;

    const plans = createWorkQueue(this, 'Plans', { functionTimeout: WORKERS.Analyze.timeout, tries: 5 });
    const delay = props.notifyDelay ?? Duration.seconds(60);
    const forNotify = { functionTimeout: WORKERS.Notify.timeout, tries: 10, fifo: true } as const;
    const alerts = createWorkQueue(this, 'Alerts', { ...forNotify, delay });
    const presses =
      slackSigningSecret && createWorkQueue(this, 'Presses', { ...forNotify, deadLetters: alerts.deadLetters });
    this.bucket = connectBucket(this, plans.queue, props, settings.historyDays);
    this.table = createTable(this, encryptionKey);
    ({ topic: this.topic, alarmTopic: this.alarmTopic } = createTopics(this, props));
    const key = createFingerprintKey(this, encryptionKey);
    const channels = channelsIn(props, this.topic, settings);

    const wiring: Omit<Wiring, 'format' | 'settings'> = {
      name: `${Stack.of(this).stackName}-${constructTag(this)}`,
      deployment: Stack.of(this).stackName,
      table: this.table.tableName,
      bucket: this.bucket.bucketName,
      keySecret: key.secretArn,
      signingSecret: slackSigningSecret && secretId(slackSigningSecret),
      alarmTopic: this.alarmTopic.topicArn,
      queues: {
        notify: alerts.queue.queueUrl,
        presses: presses?.queue.queueUrl,
        deadPlans: plans.deadLetters.queueUrl,
        deadAlerts: alerts.deadLetters.queueUrl,
      },
      channels: wireChannels(channels),
    };
    const { variables, settingsSecret } = createEnvironment(this, wiring, settings, encryptionKey);
    const worker = (name: keyof typeof WORKERS): LambdaFunction => {
      const created = createWorker(this, name, { environment: variables, memorySize });
      // Each reads a secret, and one that is imported by name does not tell that it is under this key.
      encryptionKey?.grant(created, 'kms:Decrypt');
      return created;
    };
    const tableWorker = (name: keyof typeof WORKERS): LambdaFunction => {
      const created = worker(name);
      allow(created, TABLE_ACTIONS, this.table.tableArn);
      if (settingsSecret) allowReading(created, settingsSecret);
      return created;
    };
    // One message at a time: one that ends the function must not take others to the dead-letter queue.
    const messagesOf = ({ queue }: WorkQueue, atOnce = maxConcurrency): SqsEventSource =>
      new SqsEventSource(queue, { batchSize: 1, reportBatchItemFailures: true, maxConcurrency: atOnce });

    const analyze = tableWorker('Analyze');
    analyze.addEventSource(messagesOf(plans));
    this.allowOn(analyze, READ_OBJECT, `${PLANS_PREFIX}*`);
    this.allowOn(analyze, READ_OBJECT, `${REVIEWS.prefix}*${REVIEWS.request}`);
    this.allowOn(analyze, ['s3:PutObject'], `${REVIEWS.prefix}*${REVIEWS.answer}`);
    // Without this, S3 answers "denied" for a file that is gone.
    allow(analyze, ['s3:ListBucket'], this.bucket.bucketArn);
    allow(analyze, ['sqs:SendMessage'], alerts.queue.queueArn);
    this.bucket.encryptionKey?.grant(analyze, 'kms:Decrypt', 'kms:GenerateDataKey');
    allowReading(analyze, key);

    const notify = tableWorker('Notify');
    notify.addEventSource(messagesOf(alerts));

    const digest = tableWorker('Digest');
    // Hourly, since a rule knows no time zones: the function sends the digest in the first sweep after it is due.
    new Rule(this, 'Schedule', { schedule: Schedule.cron({ minute: '0' }), targets: [new FunctionTarget(digest)] });
    allowListing(digest, this.bucket.bucketArn, REPORTS_PREFIX);
    for (const sender of [notify, digest]) {
      this.allowOn(sender, ['s3:PutObject'], `${REPORTS_PREFIX}*`);
      this.bucket.encryptionKey?.grant(sender, 'kms:GenerateDataKey');
      allow(sender, ['sqs:SendMessage'], alerts.queue.queueArn);
      grantSend(channels, sender);
    }

    if (slackSigningSecret && presses) {
      // Anyone can call it, so it may only check Slack's signature and queue the press.
      const buttons = worker('Buttons');
      allow(buttons, ['sqs:SendMessage'], presses.queue.queueArn);
      notify.addEventSource(messagesOf(presses, LEAST_CONCURRENCY));
      allowReading(buttons, slackSigningSecret);
      const { url } = buttons.addFunctionUrl({ authType: FunctionUrlAuthType.NONE });
      new CfnOutput(this, 'SlackRequestUrl', {
        value: url,
        description: "driftwatch: the Slack app's request URL for interactivity",
      });
    }
    createAlarms(this, this.alarmTopic, { name: wiring.name, plans, alerts, runbookUrl: props.runbookUrl });
    new CfnOutput(this, 'DropBucket', {
      value: this.bucket.bucketName,
      description: 'driftwatch: drop plans under plans/<stack>/',
    });
    new CfnOutput(this, 'AlertTopic', { value: this.topic.topicArn, description: 'driftwatch: alerts and digests' });
    new CfnOutput(this, 'AlarmTopicArn', {
      value: this.alarmTopic.topicArn,
      description: 'driftwatch: its own alarms',
    });
    new CfnOutput(this, ENTRY_OUTPUT, {
      value: digest.functionName,
      description: 'driftwatch: where the CLI finds the rest',
    });
  }

  /**
   * Lets a pipeline, in this account or another, drop files of the stacks that match, and of those under them.
   * It can read nothing.
   * @param stackPattern such as `prod/network` or `team-a/*`; every stack, if left out
   */
  grantDrop(grantee: IGrantable, stackPattern = '*'): Grant {
    return grantAccess(this, this.bucket, grantee, dropAccess(this.keyPattern, stackPattern));
  }

  /**
   * Lets a pull request's pipeline run `driftwatch review` against the stacks that match, and those under them.
   * It can read the answers, but no plan, and can add nothing to the history.
   * @param stackPattern such as `prod/network` or `team-a/*`; every stack, if left out
   */
  grantReview(grantee: IGrantable, stackPattern = '*'): Grant {
    return grantAccess(this, this.bucket, grantee, reviewAccess(stackPattern));
  }

  private allowOn(worker: LambdaFunction, actions: string[], keys: string): void {
    allow(worker, actions, this.bucket.arnForObjects(keys));
    Validations.of(worker.role ?? worker).acknowledge({
      id: 'AwsSolutions-IAM5',
      reason: "The names of the bucket's objects are not known ahead.",
    });
  }
}

function checkRange(prop: string, value: number, least: number, most: number): void {
  if (Token.isUnresolved(value) || (Number.isInteger(value) && value >= least && value <= most)) return;
  throw new SettingsError(CONSTRUCT_ERRORS.outOfRange(prop, value, least, most));
}

function settingsIn(props: DriftWatchProps, path: string): Settings {
  const given = Object.fromEntries(Object.entries(props).filter(([name]) => name in settingsSchema.shape));
  if (Token.isUnresolved(JSON.stringify(given))) throw new SettingsError(CONSTRUCT_ERRORS.unresolved(path));
  if (props.bucket && props.planRetention) throw new SettingsError(CONSTRUCT_ERRORS.retentionOnOwnBucket(path));
  return parseSettings(given, path);
}
