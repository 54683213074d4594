import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  CloudFormationClient,
  DescribeStackResourcesCommand,
  DescribeStacksCommand,
  GetTemplateCommand,
} from '@aws-sdk/client-cloudformation';
import { GetFunctionConfigurationCommand, LambdaClient } from '@aws-sdk/client-lambda';
import { GetObjectCommand, PutBucketNotificationConfigurationCommand, S3Client } from '@aws-sdk/client-s3';
import { CreateSecretCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { SNSClient, SubscribeCommand } from '@aws-sdk/client-sns';
import { CreateQueueCommand, DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { unzipSync } from 'fflate';
import { writeFiles } from '../support/fixtures.js';
import { forward, serve } from '../support/http.js';
import { sqsRecord } from '../support/lambda-events.js';
import { startFunction } from './lambda-runtime.js';
import { callIn } from './permissions.js';
import { ACCOUNT, DeployedTemplate, REGION } from './template.js';
import { awsEnv, succeed } from './tools.js';

export async function createSecrets({ endpoint }, secrets) {
  for (const [Name, SecretString] of Object.entries(secrets))
    await new SecretsManagerClient({ endpoint }).send(new CreateSecretCommand({ Name, SecretString }));
}

/** The CDK's own CLI, on this repository's app with these settings. */
export async function cdkFor({ endpoint, port }, config) {
  const folder = mkdtempSync(join(tmpdir(), 'driftwatch-cdk-'));
  const [out, configFile] = [join(folder, 'out'), join(folder, 'config.json')];
  const env = { ...awsEnv(endpoint), AWS_ENDPOINT_URL_S3_FOR_CLOUDFORMATION: `http://localhost:${port}` };
  const cdk = (...args) => succeed('npx', ['cdk', ...args], { env });
  writeFileSync(configFile, JSON.stringify(config));
  await cdk('synth', '--quiet', '--context', `config=${configFile}`, '--output', out);
  return {
    templateFile: join(out, 'DriftWatch.template.json'),
    bootstrap: () => cdk('bootstrap', `aws://${ACCOUNT}/${REGION}`, '--app', out),
    // Through a change set, moto loses the stack's outputs. Nor can it reuse a parameter that came from SSM.
    deploy: () =>
      cdk('deploy', '--app', out, '--method', 'direct', '--no-previous-parameters', '--require-approval', 'never'),
  };
}

export async function deployedTemplate({ endpoint }, StackName = 'DriftWatch') {
  const client = new CloudFormationClient({ endpoint });
  const { TemplateBody } = await client.send(new GetTemplateCommand({ StackName }));
  const { StackResources } = await client.send(new DescribeStackResourcesCommand({ StackName }));
  const [{ Parameters = [] }] = (await client.send(new DescribeStacksCommand({ StackName }))).Stacks;
  const ids = [
    ...StackResources.map((one) => [one.LogicalResourceId, one.PhysicalResourceId]),
    ...Parameters.map((one) => [one.ParameterKey, one.ParameterValue]),
  ];
  return new DeployedTemplate(JSON.parse(TemplateBody), Object.fromEntries(ids));
}

/** Plays the parts of AWS that moto leaves out for a deployed stack: the bucket's notification, and Lambda. */
export async function operate({ endpoint }, stackName) {
  const sqs = new SQSClient({ endpoint, useQueueUrlAsEndpoint: false });
  const s3 = new S3Client({ endpoint, forcePathStyle: true });
  const template = await deployedTemplate({ endpoint }, stackName);
  const [{ id: bucketId, NotificationConfiguration }] = template.ofType('S3::Bucket');
  const QueueConfigurations = template
    .resolve(NotificationConfiguration.QueueConfigurations)
    .map(({ Event, Queue, Filter }) => ({
      Events: [Event],
      QueueArn: Queue,
      Filter: { Key: { FilterRules: Filter.S3Key.Rules } },
    }));
  await s3.send(
    new PutBucketNotificationConfigurationCommand({
      Bucket: template.ids[bucketId],
      NotificationConfiguration: { QueueConfigurations },
    }),
  );

  const calls = [];
  const log = [];
  const recorder = await serve((request) => {
    calls.push(callIn(request));
    return forward(endpoint, request);
  });

  /** From the zip file that was uploaded, with the settings that Lambda holds. */
  async function start(id) {
    const { Code, Handler, MemorySize, Timeout } = template.resources[id].Properties;
    const { S3Bucket: Bucket, S3Key: Key } = template.resolve(Code);
    const { Body } = await s3.send(new GetObjectCommand({ Bucket, Key }));
    const folder = mkdtempSync(join(tmpdir(), 'driftwatch-code-'));
    writeFiles(folder, unzipSync(await Body.transformToByteArray()));
    const { Environment } = await new LambdaClient({ endpoint }).send(
      new GetFunctionConfigurationCommand({ FunctionName: template.ids[id] }),
    );
    const env = {
      AWS_ENDPOINT_URL: recorder.url,
      AWS_REGION: REGION,
      AWS_ACCESS_KEY_ID: id,
      AWS_SECRET_ACCESS_KEY: 'test',
      AWS_EC2_METADATA_DISABLED: 'true',
      ...Environment.Variables,
    };
    const onOutput = (text) => log.push(text);
    return startFunction({
      name: id,
      folder,
      handler: Handler,
      memorySize: MemorySize,
      timeout: Timeout,
      env,
      onOutput,
    });
  }

  const instances = {};
  async function invoke(id, event) {
    instances[id] ??= start(id);
    return (await instances[id]).invoke(event);
  }

  async function close() {
    recorder.close();
    for (const instance of Object.values(instances)) (await instance).stop();
  }

  const receive = async (QueueUrl, MaxNumberOfMessages) =>
    (await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages }))).Messages ?? [];
  const remove = (QueueUrl, { ReceiptHandle }) => sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));

  /** Feeds each function from the queue that the template maps to it, until none has a message to give. */
  async function settle() {
    for (let busy = true; busy; ) {
      busy = false;
      for (const { EventSourceArn, FunctionName, BatchSize } of template.ofType('Lambda::EventSourceMapping')) {
        const queue = template.ids[EventSourceArn['Fn::GetAtt'][0]];
        const messages = await receive(queue, BatchSize);
        if (messages.length === 0) continue;
        busy = true;
        const Records = messages.map(({ Body, ReceiptHandle }) => ({
          ...sqsRecord(Body),
          receiptHandle: ReceiptHandle,
        }));
        const { batchItemFailures } = await invoke(FunctionName.Ref, { Records });
        // One that failed stays hidden for as long as the function asked.
        for (const [at, message] of messages.entries()) {
          if (!batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === Records[at].messageId))
            await remove(queue, message);
        }
      }
    }
  }

  /** Returns a function that takes what the subscriber has received. */
  async function subscribe(topicId) {
    const { QueueUrl } = await sqs.send(new CreateQueueCommand({ QueueName: topicId }));
    const Endpoint = `arn:aws:sqs:${REGION}:${ACCOUNT}:${topicId}`;
    await new SNSClient({ endpoint }).send(
      new SubscribeCommand({ TopicArn: template.ids[topicId], Protocol: 'sqs', Endpoint }),
    );
    return async () => {
      const messages = await receive(QueueUrl, 10);
      for (const message of messages) await remove(QueueUrl, message);
      return messages.map(({ Body }) => JSON.parse(JSON.parse(Body).Message));
    };
  }

  const idOf = (type, part) => template.ofType(type).find(({ id }) => id.includes(part)).id;
  return {
    template,
    bucket: template.ids[bucketId],
    s3,
    calls,
    log,
    idOf,
    invoke,
    settle,
    subscribe,
    close,
  };
}
