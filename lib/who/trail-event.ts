import { arrayIn, type Json, objectIn, parseObject, stringIn } from '../plan/json/lossless.js';

/** What is needed of a CloudTrail record. `parameters` can hold secrets: they are compared, and never shown or kept. */
export interface TrailEvent {
  readonly name: string;
  readonly source?: string;
  readonly time: number;
  readonly account?: string;
  readonly region?: string;
  readonly principal?: string;
  /** It says that it is no read, and it neither failed nor was a dry run. */
  readonly hasWritten: boolean;
  readonly isTerraform: boolean;
  readonly resources: readonly string[];
  readonly parameters: Json | undefined;
}

/** An entry of what LookupEvents returns. */
export interface ListedEvent {
  readonly ReadOnly?: string;
  readonly Resources?: readonly { readonly ResourceName?: string }[];
  readonly CloudTrailEvent?: string;
}

export function trailEventOf({ ReadOnly, Resources = [], CloudTrailEvent = '' }: ListedEvent): TrailEvent {
  const record = objectIn(parseObject(CloudTrailEvent));
  const identity = objectIn(record.userIdentity);
  const arn = stringIn(identity.arn) || undefined;
  const agent = stringIn(record.userAgent) ?? '';
  const isWrite = String(record.readOnly ?? ReadOnly) === 'false';
  const listed = [
    ...Resources.map((one) => one.ResourceName),
    ...arrayIn(record.resources).map((one) => stringIn(objectIn(one).ARN)),
  ];
  return {
    name: stringIn(record.eventName) ?? '',
    source: stringIn(record.eventSource),
    time: Date.parse(stringIn(record.eventTime) ?? ''),
    account: stringIn(record.recipientAccountId) ?? stringIn(identity.accountId) ?? arn?.split(':')[4],
    region: stringIn(record.awsRegion),
    principal: arn ?? stringIn(identity.invokedBy),
    hasWritten:
      isWrite && !record.errorCode && !record.errorMessage && objectIn(record.requestParameters).dryRun !== true,
    // Crossplane runs Terraform's provider, and adds its own name.
    isTerraform: /\b(?:Terraform|OpenTofu)\/|terraform-provider-/.test(agent) && !/crossplane/i.test(agent),
    resources: listed.flatMap((name) => name ?? []),
    parameters: record.requestParameters,
  };
}
