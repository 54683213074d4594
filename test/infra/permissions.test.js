import { Key } from 'aws-cdk-lib/aws-kms';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { expect, it } from 'vitest';
import { watched } from './watched.js';

const FUNCTIONS = ['Analyze', 'Notify', 'Digest', 'Buttons'];
const [ANALYZE, SENDERS, BUTTONS] = [['Analyze'], ['Notify', 'Digest'], ['Buttons']];
const WITH_TABLE = [...ANALYZE, ...SENDERS];
const [READ, DECRYPT, ENCRYPT] = ['secretsmanager:GetSecretValue', 'kms:Decrypt', 'kms:GenerateDataKey'];
const KEY_ID = '5636a84c-d8c9-4d94-a81a-1f38e6bcf155';

const key = (stack, name) => Key.fromKeyArn(stack, name, `arn:aws:kms:eu-west-1:111122223333:key/${name}`);
const secret = (stack, name) => Secret.fromSecretNameV2(stack, name, name);
const secretUnderKey = (stack, name) =>
  Secret.fromSecretAttributes(stack, name, {
    secretCompleteArn: `arn:aws:secretsmanager:eu-west-1:111122223333:secret:${name}-AbCdEf`,
    encryptionKey: key(stack, `key-of-${name}`),
  });

/** For each prop that names a resource: an action, a part of the resource's name, and the only functions that may. */
const CASES = {
  encryptionKey: [
    // A secret that is named in the settings file does not tell its key, and may well be under this one.
    (stack) => ({ encryptionKey: key(stack, KEY_ID) }),
    [DECRYPT, KEY_ID, FUNCTIONS],
    [ENCRYPT, KEY_ID, WITH_TABLE],
  ],
  slackSigningSecret: [
    (stack) => ({ slackSigningSecret: secretUnderKey(stack, 'signs') }),
    [READ, 'secret:signs', BUTTONS],
    [DECRYPT, 'key/key-of-signs', BUTTONS],
  ],
  slack: [
    (stack) => ({ slack: { webhook: secretUnderKey(stack, 'hook') } }),
    [READ, 'secret:hook', SENDERS],
    [DECRYPT, 'key/key-of-hook', SENDERS],
  ],
  channels: [
    (stack) => ({
      channels: {
        bot: { botToken: secretUnderKey(stack, 'token'), channel: 'C1' },
        ops: { topic: new Topic(stack, 'Ops', { masterKey: key(stack, 'ops') }) },
      },
    }),
    [READ, 'secret:token', SENDERS],
    [DECRYPT, 'key/key-of-token', SENDERS],
    ['sns:Publish', '"Ops', SENDERS],
    [ENCRYPT, 'key/ops', SENDERS],
  ],
  topic: [
    (stack) => ({ topic: new Topic(stack, 'Alerts', { masterKey: key(stack, 'alerts') }) }),
    ['sns:Publish', '"Alerts', SENDERS],
    [DECRYPT, 'key/alerts', SENDERS],
    [ENCRYPT, 'key/alerts', SENDERS],
  ],
  alarmTopic: [(stack) => ({ alarmTopic: new Topic(stack, 'Alarms') }), ['sns:Publish', '"Alarms', []]],
  bucket: [
    (stack) => ({
      bucket: Bucket.fromBucketAttributes(stack, 'Own', { bucketName: 'own', encryptionKey: key(stack, 'drop') }),
    }),
    ['s3:GetObject', 'own/plans/', ANALYZE],
    ['s3:PutObject', 'own/reports/', SENDERS],
    [DECRYPT, 'key/drop', ANALYZE],
    [ENCRYPT, 'key/drop', WITH_TABLE],
  ],
  'settings that need a secret': [
    () => ({ ignore: Array.from({ length: 200 }, (_, at) => ({ stack: `s${at}`, reason: `Ticket ${at}` })) }),
    [READ, 'LargeSettings', WITH_TABLE],
  ],
};

it.each(Object.keys(CASES))('with %s, each function may use what it needs, and no other may', (name) => {
  const [propsFor, ...expected] = CASES[name];
  const { template } = watched((stack) => ({ slackSigningSecret: secret(stack, 'signing'), ...propsFor(stack) }));
  const policies = Object.entries(template().findResources('AWS::IAM::Policy'));
  const statementsOf = (worker) =>
    policies.find(([id]) => id.startsWith(`Watch${worker}Role`))[1].Properties.PolicyDocument.Statement;
  const allows = ({ Action, Resource }, action, resource) =>
    [Action].flat().some((one) => one === action || one === `${action}*`) &&
    JSON.stringify(Resource).includes(resource);
  const whoMay = (action, resource) =>
    FUNCTIONS.filter((worker) => statementsOf(worker).some((statement) => allows(statement, action, resource)));
  expect(expected.map(([action, resource]) => [action, resource, whoMay(action, resource)])).toEqual(expected);
});
