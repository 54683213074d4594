import { Annotations, Token } from 'aws-cdk-lib';
import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';
import { CONSTRUCT_ERRORS, CONSTRUCT_WARNINGS } from '../report/errors/construct.js';
import { SettingsError } from '../settings/settings.js';
import { PLANS_PREFIX, REVIEWS } from '../wiring/names.js';

/** Actions on the objects whose keys match a pattern. */
export interface ObjectAccess {
  readonly actions: string[];
  readonly keys: string;
}

/** S3 asks for Decrypt on an upload in parts. Without GetObject, it opens no plan. */
export const KEY_ACTIONS = ['kms:GenerateDataKey', 'kms:Decrypt'];

/** Whether all files of a stack share a prefix that no other stack has. Under `{run}/{stack}/{file}` they do not. */
export function canScopeDrops(keyPattern: string): boolean {
  const [before = '', after = ''] = keyPattern.split('{stack}');
  return !/[{*]/.test(before) && after.startsWith('/');
}

export function dropAccess(keyPattern: string, stackPattern = '*'): ObjectAccess[] {
  const [before = ''] = keyPattern.split('{stack}');
  const folder = folderOf(stackPattern);
  if (folder && !canScopeDrops(keyPattern)) {
    throw new SettingsError(CONSTRUCT_ERRORS.noStackPrefix(keyPattern));
  }
  return [
    { actions: ['s3:PutObject', 's3:AbortMultipartUpload'], keys: `${PLANS_PREFIX}${folder && before + folder}*` },
  ];
}

export function reviewAccess(stackPattern = '*'): ObjectAccess[] {
  const reviews = `${REVIEWS.prefix}${folderOf(stackPattern)}*`;
  return [
    { actions: ['s3:PutObject'], keys: reviews + REVIEWS.request },
    { actions: ['s3:GetObject'], keys: reviews + REVIEWS.answer },
  ];
}

/** Such as `prod/network/`. It is empty for all stacks. */
function folderOf(stackPattern: string): string {
  if (!Token.isUnresolved(stackPattern) && /^$|^\/|\/$/.test(stackPattern)) {
    throw new SettingsError(CONSTRUCT_ERRORS.stackPattern(stackPattern));
  }
  return stackPattern === '*' ? '' : `${stackPattern}/`;
}

/** Grants what it can, and warns of each policy that the app cannot write to. */
export function grantAccess(scope: Construct, bucket: IBucket, grantee: IGrantable, access: ObjectAccess[]): Grant {
  const warn = (id: string, message: string): void => Annotations.of(scope).addWarningV2(`driftwatch:${id}`, message);
  const keyGrant = bucket.encryptionKey?.grant(grantee, ...KEY_ACTIONS);
  if (keyGrant && keyGrant.principalStatements.length === 0) {
    warn('dropperKey', CONSTRUCT_WARNINGS.dropperKey(KEY_ACTIONS));
  }
  const grants = access.map(({ actions, keys }) => {
    const resourceArns = [bucket.arnForObjects(keys)];
    const grant = Grant.addToPrincipalOrResource({ grantee, actions, resourceArns, resource: bucket });
    // An imported bucket drops the statement in silence, and so has no policy afterwards.
    if (grant.resourceStatements.length > 0 && !bucket.policy) {
      warn('importedBucketPolicy', CONSTRUCT_WARNINGS.importedBucketPolicy(`${grantee.grantPrincipal}`, actions, keys));
    }
    return grant;
  });
  return grants.reduce((all, grant) => all.combine(grant));
}
