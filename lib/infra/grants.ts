import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';

export const allow = (grantee: IGrantable, actions: string[], resource: string): Grant =>
  Grant.addToPrincipal({ grantee, actions, resourceArns: [resource] });

export const allowListing = (grantee: IGrantable, bucketArn: string, prefix: string): Grant =>
  Grant.addToPrincipal({
    grantee,
    actions: ['s3:ListBucket'],
    resourceArns: [bucketArn],
    conditions: { StringEquals: { 's3:prefix': prefix } },
  });

/** `grantRead` would name the role in the policy of the secret's key: a cycle, if that key is in another stack. */
export function allowReading(grantee: IGrantable, secret: ISecret): void {
  allow(grantee, ['secretsmanager:GetSecretValue'], secret.secretFullArn ?? `${secret.secretArn}-??????`);
  secret.encryptionKey?.grant(grantee, 'kms:Decrypt');
}
