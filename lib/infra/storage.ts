import { createHash } from 'node:crypto';
import { Aws, Duration, Fn, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { AttributeType, BillingMode, Table, TableEncryption } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import {
  BlockPublicAccess,
  Bucket,
  BucketEncryption,
  type CfnBucket,
  EventType,
  type IBucket,
  type NotificationKeyFilter,
  ObjectOwnership,
} from 'aws-cdk-lib/aws-s3';
import { SqsDestination } from 'aws-cdk-lib/aws-s3-notifications';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { PLANS_PREFIX, REPORTS_PREFIX, REVIEWS, TABLE_KEYS } from '../wiring/names.js';
import type { DriftWatchProps } from './props.js';

// The IDs 'Table', 'Bucket' and 'FingerprintKey' are fixed: another would replace what holds the users' data.

/** Data outlives its stack, but a first deployment that fails and rolls back leaves nothing behind. */
const KEEP_ONCE_CREATED = RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE;

/** An alert links to its report, and may be read a while after it was sent. */
const LEAST_REPORT_DAYS = 14;

/** The uploads that the analyze function is told of. Its own answers to reviews must not be among them. */
const WATCHED_KEYS: readonly NotificationKeyFilter[] = [
  { prefix: PLANS_PREFIX },
  { prefix: REVIEWS.prefix, suffix: REVIEWS.request },
];

/** Tells two constructs of one stack apart. It is part of the bucket's name, so it must never change. */
export const constructTag = (scope: Construct): string =>
  createHash('sha256').update(scope.node.path).digest('hex').slice(0, 8);

export const createTable = (scope: Construct, encryptionKey: IKey | undefined): Table =>
  new Table(scope, 'Table', {
    partitionKey: { name: TABLE_KEYS.partition, type: AttributeType.STRING },
    sortKey: { name: TABLE_KEYS.sort, type: AttributeType.STRING },
    timeToLiveAttribute: TABLE_KEYS.expiry,
    billingMode: BillingMode.PAY_PER_REQUEST,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    encryption: encryptionKey && TableEncryption.CUSTOMER_MANAGED,
    encryptionKey,
    removalPolicy: KEEP_ONCE_CREATED,
  });

export function createFingerprintKey(scope: Construct, encryptionKey: IKey | undefined): Secret {
  const secret = new Secret(scope, 'FingerprintKey', {
    description: 'driftwatch: the key of the digests in the table. A new one starts every streak again.',
    generateSecretString: { passwordLength: 48, excludePunctuation: true },
    encryptionKey,
    removalPolicy: KEEP_ONCE_CREATED,
  });
  Validations.of(secret).acknowledge({
    id: 'AwsSolutions-SMG4',
    reason: 'Rotating it would make stored fingerprints incomparable. It grants no access.',
  });
  return secret;
}

/** Returns the user's bucket or a new one, set up to tell `queue` of each upload. */
export function connectBucket(scope: Construct, queue: Queue, props: DriftWatchProps, reportDays: number): IBucket {
  if (props.bucket) {
    // In the bucket's own stack, the notification would make two stacks wait for each other.
    const isElsewhere = Stack.of(props.bucket) !== Stack.of(scope);
    const notifier = isElsewhere ? Bucket.fromBucketArn(scope, 'OwnBucket', props.bucket.bucketArn) : props.bucket;
    for (const filter of WATCHED_KEYS)
      notifier.addEventNotification(EventType.OBJECT_CREATED, new SqsDestination(queue), filter);
    return props.bucket;
  }
  // The queue's policy must name the bucket before the bucket exists. The end of the stack's ID keeps that name
  // unguessable, and free again when a stack is made anew beside a retained bucket.
  const unique = Fn.select(4, Fn.split('-', Fn.select(2, Fn.split('/', Aws.STACK_ID))));
  const bucketName = `driftwatch-${constructTag(scope)}-${unique}`;
  const bucket = new Bucket(scope, 'Bucket', {
    bucketName,
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    objectOwnership: ObjectOwnership.BUCKET_OWNER_ENFORCED,
    enforceSSL: true,
    versioned: true,
    encryption: props.encryptionKey ? BucketEncryption.KMS : BucketEncryption.S3_MANAGED,
    encryptionKey: props.encryptionKey,
    bucketKeyEnabled: props.encryptionKey && true,
    removalPolicy: KEEP_ONCE_CREATED,
    lifecycleRules: [
      { prefix: PLANS_PREFIX, expiration: props.planRetention ?? Duration.days(14) },
      { prefix: REPORTS_PREFIX, expiration: Duration.days(Math.max(reportDays, LEAST_REPORT_DAYS)) },
      // A request holds a plan's secrets, and is answered within minutes.
      { prefix: REVIEWS.prefix, expiration: Duration.days(1), noncurrentVersionExpiration: Duration.days(1) },
      // Expiring only hides an object of a versioned bucket. Three days let an overwritten plan outlast a weekend's outage.
      {
        noncurrentVersionExpiration: Duration.days(3),
        expiredObjectDeleteMarker: true,
        abortIncompleteMultipartUploadAfter: Duration.days(1),
      },
    ],
  });
  Validations.of(bucket).acknowledge({
    id: 'AwsSolutions-S1',
    reason: 'Access logs need a second bucket. Whoever wants them passes in a bucket of their own.',
  });

  const { account, partition } = Stack.of(scope);
  const { policyDependable } = queue.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('s3.amazonaws.com')],
      actions: ['sqs:SendMessage'],
      resources: [queue.queueArn],
      conditions: {
        ArnEquals: { 'aws:SourceArn': `arn:${partition}:s3:::${bucketName}` },
        StringEquals: { 'aws:SourceAccount': account },
      },
    }),
  );
  // Set on the resource itself, since `addEventNotification` would add a custom resource with a function and a role.
  const resource = bucket.node.defaultChild as CfnBucket;
  resource.notificationConfiguration = {
    queueConfigurations: WATCHED_KEYS.map((filter) => ({
      event: 's3:ObjectCreated:*',
      queue: queue.queueArn,
      filter: { s3Key: { rules: Object.entries(filter).map(([name, value]) => ({ name, value })) } },
    })),
  };
  if (policyDependable) resource.node.addDependency(policyDependable);
  return bucket;
}
