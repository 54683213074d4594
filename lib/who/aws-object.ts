import { entryOf, scalarText, type Value } from '../plan/value.js';

/** An object that was changed by hand, as CloudTrail would know it. */
export interface AwsObject {
  readonly eventSource: string;
  /** Where its events are recorded. Undefined for a bucket whose plan does not say. */
  readonly region?: string;
  /** Undefined where the name is unique in all of AWS, as a bucket's is. */
  readonly account?: string;
  /** Each names it and no other object of its kind, in its account and region. */
  readonly names: readonly string[];
  /** Names that do so only together: an ECS service's cluster, and last its own. */
  readonly path: readonly string[];
  /** What Terraform and its ARN call its kind, with only letters and digits: `securitygroup`. */
  readonly kinds: readonly string[];
  /** It is one setting of another object, as a bucket's versioning is. */
  readonly isSetting: boolean;
  /** The top-level attributes that were changed. */
  readonly changed: readonly string[];
  readonly isDeleted: boolean;
}

const GLOBAL_REGIONS: ReadonlyMap<string, string> = new Map([
  ['aws', 'us-east-1'],
  ['aws-us-gov', 'us-gov-west-1'],
  ['aws-cn', 'cn-north-1'],
]);

/** It becomes part of a host's name. */
const REGION = /^[a-z]{2,4}(?:-[a-z]{1,12}){1,2}-\d{1,2}$/;

const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/**
 * Undefined for what is not of AWS or has no ARN, which alone tells the account: a role `app` is in many.
 * @param values as the state had them
 */
export function awsObjectOf(
  type: string,
  values: Value,
  change: Pick<AwsObject, 'changed' | 'isDeleted'>,
): AwsObject | undefined {
  if (!/^aws(?:cc)?_/.test(type)) return undefined;
  const text = (name: string): string | undefined => scalarText(entryOf(values, name)) || undefined;
  const bucket = type.startsWith('aws_s3_bucket_') && !text('arn') ? text('bucket') : undefined;
  const arn = bucket ? `arn:aws:s3:::${bucket}` : text('arn')?.replace(/:\*$/, '');
  const [scheme, partition = '', service, arnRegion, account, ...rest] = arn?.split(':') ?? [];
  if (!arn || scheme !== 'arn' || rest.length === 0) return undefined;
  const region = arnRegion || (service === 's3' ? text('region') : GLOBAL_REGIONS.get(partition));
  if (region !== undefined && !REGION.test(region)) return undefined;

  const resource = rest.join(':');
  const kindEnd = resource.search(/[:/]/);
  const tail = resource.slice(kindEnd + 1);
  const steps = tail.split('/');
  // The path in front of a role's name is no part of what it is known by.
  const name = service === 'iam' ? steps.at(-1) : tail;
  const id = bucket ? undefined : text('id');
  return {
    eventSource: `${service === 'cloudwatch' ? 'monitoring' : service}.amazonaws.com`,
    region,
    account: account || undefined,
    // A parameter `/db/size` has the ARN `parameter/db/size`, and `db/size` is not its name.
    names: [...new Set([id, id === `/${name}` ? undefined : name, arn].flatMap((one) => one || []))],
    path: steps,
    kinds: [type.slice(type.indexOf('_')), resource.slice(0, Math.max(kindEnd, 0))].map(plain),
    isSetting: bucket !== undefined,
    ...change,
  };
}
