import { chmodSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { fixturePath, folderWith } from '../support/fixtures.js';
import { serve } from '../support/http.js';

const PLAN = fixturePath('cases/seed-healthlake-kms/plan.txt');

async function server(answer = () => ({})) {
  const requests = [];
  const { url, close } = await serve((request) => {
    requests.push({ ...request, region: /\/([\w-]+)\/\w+\/aws4_request/.exec(request.headers.authorization)[1] });
    return answer();
  });
  onTestFinished(close);
  return { url, requests };
}

const push = (env) => driftwatch(['push', PLAN, '--stack', 'app', '--run', '7', '--bucket', 'drop'], { env });

it("it follows a new bucket's 307, and signs for that bucket's region", async () => {
  const home = await server();
  const headers = { location: `${home.url}/drop/plans/app/7.plan.txt.gz`, 'x-amz-bucket-region': 'eu-west-1' };
  const first = await server(() => ({ status: 307, headers, body: '<Error><Code>TemporaryRedirect</Code></Error>' }));
  expect(await push({ AWS_ENDPOINT_URL: first.url })).toMatchObject({ status: 0, stderr: '' });
  expect(home.requests).toMatchObject([
    {
      region: 'eu-west-1',
      url: first.requests[0].url,
      body: first.requests[0].body,
      headers: { host: new URL(home.url).host },
    },
  ]);
});

it('a redirect that never ends is an error', async () => {
  const loop = await server(() => ({ status: 307, headers: { location: loop.url } }));
  expect((await push({ AWS_ENDPOINT_URL: loop.url })).status).toBe(1);
  expect(loop.requests).toHaveLength(2);
});

it('a bucket that cannot be reached gives a plain message', async () => {
  const closed = await serve(() => ({}));
  closed.close();
  expect(await push({ AWS_ENDPOINT_URL: closed.url })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^\S+: AWS cannot be reached: .*ECONNREFUSED.*\n$/),
  });
});

it.each([
  ['terraform', 'TERRAFORM_CLI_PATH'],
  ['tofu', 'TOFU_CLI_PATH'],
])("a binary plan does not go through the setup action's wrapper of %s", async (tool, variable) => {
  const folder = folderWith({
    [tool]: '#!/bin/sh\necho "the wrapper ran" >&2; exit 1\n',
    [`${tool}-bin`]: `#!/bin/sh\ncat "${resolve(fixturePath('formats/tofu/plan.json'))}"\n`,
  });
  for (const name of [tool, `${tool}-bin`]) chmodSync(join(folder, name), 0o755);
  const args = [
    'push',
    fixturePath('formats/tofu/plan.tfplan'),
    '--tool',
    tool,
    '--stack',
    'app',
    '--to',
    folderWith(),
  ];
  expect(await driftwatch(args, { env: { [variable]: folder, PATH: `${folder}:${process.env.PATH}` } })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('.plan.json.gz'),
  });
});
