import { cpSync } from 'node:fs';
import { CloudFormationClient, CreateStackCommand } from '@aws-sdk/client-cloudformation';
import { DynamoDBClient, PutItemCommand, paginateScan } from '@aws-sdk/client-dynamodb';
import { PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { zipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { EMBEDDED_TABLE } from '../../lib/adapters/dynamodb/embedded-store.js';
import { openStateFolder } from '../../lib/adapters/dynamodb/state-folder.js';
import { driftwatch } from '../support/cli.js';
import { fixture, fixtureJson, fixturePath, fixtureText, folderWith } from '../support/fixtures.js';
import { startSlack } from '../support/slack.js';
import { cdkFor, createSecrets, deployedTemplate, operate } from './deployment.js';
import { ACCOUNT, REGION } from './template.js';
import { awsEnv, startMoto } from './tools.js';

// The template that version 0.1 synthesized from config.json, and the settings that it uploaded.
const OLD = 'deployment-0.1';
const [TABLE, KEY] = ['WatchTable4362794F', 'WatchFingerprintKey63E25550'];

/** Its functions are never invoked, so they get no code. */
async function deployOldVersion({ endpoint }) {
  const TemplateBody = fixtureText(OLD, 'template.json');
  const Bucket = `cdk-hnb659fds-assets-${ACCOUNT}-${REGION}`;
  for (const Key of new Set(TemplateBody.match(/[\da-f]{64}\.(?:zip|json)/g))) {
    const Body = Key.endsWith('.json') ? fixture(OLD, 'settings.json') : zipSync({ 'index.mjs': new Uint8Array() });
    await new S3Client({ endpoint, forcePathStyle: true }).send(new PutObjectCommand({ Bucket, Key, Body }));
  }
  await new CloudFormationClient({ endpoint }).send(
    new CreateStackCommand({ StackName: 'DriftWatch', TemplateBody, Capabilities: ['CAPABILITY_IAM'] }),
  );
}

/** Fills the deployment with the items that version 0.1 stored, and with their key. Returns their state folder. */
async function restoreOldState({ endpoint }, ids) {
  const folder = folderWith();
  cpSync(fixturePath('state-format-1'), folder, { recursive: true });
  const state = await openStateFolder(folder, 'alone');
  const table = new DynamoDBClient({ endpoint });
  for await (const { Items } of paginateScan({ client: state.client }, { TableName: EMBEDDED_TABLE }))
    for (const Item of Items) await table.send(new PutItemCommand({ TableName: ids[TABLE], Item }));
  await state.close();
  await new SecretsManagerClient({ endpoint }).send(
    new PutSecretValueCommand({ SecretId: ids[KEY], SecretString: state.key }),
  );
  return folder;
}

it('a stack of version 0.1 updates in place with all that it holds', async () => {
  const [moto, slack] = await Promise.all([startMoto(), startSlack()]);
  for (const stop of [moto.stop, slack.close]) onTestFinished(stop);
  const cli = (...args) => driftwatch(args, { env: awsEnv(moto.endpoint) });
  const findings = async (...flags) => (await cli('findings', '--json', ...flags)).json.findings;
  await createSecrets(moto, { 'driftwatch/slack': slack.webhookUrl, 'driftwatch/signing': 'signing' });
  const cdk = await cdkFor(moto, fixtureJson(OLD, 'config.json'));
  await cdk.bootstrap();
  await deployOldVersion(moto);
  const old = await deployedTemplate(moto);
  const folder = await restoreOldState(moto, old.ids);
  expect((await cli('findings')).stderr).toContain('Deploy this version');
  const before = await findings('--state', folder);
  expect(before).not.toEqual([]);

  await cdk.deploy();
  const aws = await operate(moto);
  onTestFinished(aws.close);
  expect(aws.template.resources).not.toEqual(old.resources);
  // Queues hold plans that are on their way, and topics the subscriptions that people confirmed.
  for (const type of ['S3::Bucket', 'DynamoDB::Table', 'SecretsManager::Secret', 'SQS::Queue', 'SNS::Topic'])
    for (const { id } of old.ofType(type)) expect(aws.template.ids[id], id).toBe(old.ids[id] ?? 'a physical ID');
  const identities = (all) => all.map(({ id, kind, status }) => [id, kind, status]);
  expect(identities(await findings())).toEqual(identities(before));

  for (const run of ['1', '2'])
    await cli('push', fixturePath('cases/seed-healthlake-kms/plan.txt'), '--stack', 'new', '--run', run);
  await aws.settle();
  expect(await findings('--stack', 'new')).toMatchObject([{ kind: 'repeating' }]);
});
