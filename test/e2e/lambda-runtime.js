// Lambda's own runtime client for Node, `aws-lambda-ric`, and the Runtime API that it takes its events from.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { serve } from '../support/http.js';
import { ACCOUNT, REGION } from './template.js';
import { succeed, TOOLS, tool } from './tools.js';

const VERSION = '4.0.2';
const HOME = resolve(`.cache/lambda-runtime-${VERSION}`);
const CLIENT = join(HOME, 'node_modules/aws-lambda-ric');

/** Its own install scripts spend a minute on compiling curl, so its addon is linked to conda-forge's. */
async function installRuntimeClient() {
  const [addon, curl, library] = [join(CLIENT, 'rapid-client.node'), join(HOME, 'curl'), join(HOME, 'library')];
  if (existsSync(addon)) return;
  mkdirSync(library, { recursive: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  await succeed('micromamba', ['create', '--yes', '--quiet', '--prefix', curl, ...channel, 'libcurl']);
  await succeed('npm', ['install', '--prefix', HOME, '--ignore-scripts', '--no-audit', `aws-lambda-ric@${VERSION}`]);
  await succeed('tar', ['-xJf', join(CLIENT, 'deps/aws-lambda-cpp.tar.xz'), '-C', library]);
  const source = (name) => join(library, 'src', name);
  writeFileSync(source('version.cpp'), readFileSync(source('version.cpp.in'), 'utf8').replace(/@\w+@/g, '0'));
  const headers = [library, curl, TOOLS].map((prefix) => join(prefix, 'include'));
  await succeed('g++', [
    ...['-std=c++20', '-shared', '-fPIC', '-o', addon, '-DNDEBUG', '-DAWS_LAMBDA_LOG=0'],
    ...[...headers, join(TOOLS, 'include/node'), join(HOME, 'node_modules/node-addon-api')].map((path) => `-I${path}`),
    ...[join(CLIENT, 'src/native/rapid-client.cc'), ...['runtime.cpp', 'logging.cpp', 'version.cpp'].map(source)],
    ...[`-L${curl}/lib`, `-Wl,-rpath,${curl}/lib`, '-lcurl'],
  ]);
}

let installed;

/** One instance of a function, on Node 24. It stays warm, and takes one event at a time. */
export async function startFunction({ name, folder, handler, memorySize, timeout, env, onOutput }) {
  installed ??= installRuntimeClient();
  await installed;
  const messages = new EventEmitter();
  const waiting = [];
  const api = await serve(async ({ url, body }) => {
    if (!url.endsWith('/invocation/next')) {
      if (url.endsWith('/response')) messages.emit('response', JSON.parse(body));
      else messages.emit('failure', body);
      return { status: 202 };
    }
    if (waiting.length === 0) await once(messages, 'queued');
    const headers = {
      'content-type': 'application/json',
      'lambda-runtime-aws-request-id': randomUUID(),
      'lambda-runtime-deadline-ms': Date.now() + timeout * 1000,
      'lambda-runtime-invoked-function-arn': `arn:aws:lambda:${REGION}:${ACCOUNT}:function:${name}`,
    };
    return { headers, body: JSON.stringify(waiting.shift()) };
  });

  const child = spawn(tool('node'), [join(CLIENT, 'index.mjs')], {
    cwd: folder,
    env: {
      _HANDLER: handler,
      LAMBDA_TASK_ROOT: folder,
      AWS_LAMBDA_RUNTIME_API: new URL(api.url).host,
      AWS_EXECUTION_ENV: 'AWS_Lambda_nodejs24.x',
      AWS_LAMBDA_FUNCTION_NAME: name,
      AWS_LAMBDA_FUNCTION_VERSION: '$LATEST',
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: memorySize,
      AWS_LAMBDA_LOG_GROUP_NAME: name,
      AWS_LAMBDA_LOG_STREAM_NAME: name,
      ...env,
    },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      onOutput(text);
    });
  }
  child.on('close', (status, signal) => messages.emit('failure', `its runtime ended with ${status ?? signal}`));
  const failure = once(messages, 'failure').then(([reason]) => [new Error(`${name} failed: ${reason}\n${output}`)]);

  let last = Promise.resolve();
  return {
    invoke(event) {
      last = last.then(async () => {
        waiting.push(event);
        messages.emit('queued');
        const [result] = await Promise.race([once(messages, 'response'), failure]);
        if (result instanceof Error) throw result;
        return result;
      });
      return last;
    },
    stop: () => [child.kill(), api.close()],
  };
}
