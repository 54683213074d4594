import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { zipSync } from 'fflate';

/** One object in the drop. */
export interface Dropped {
  /** What follows the run in its name. */
  readonly suffix: string;
  readonly body: Buffer;
}

const LOCK = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "6.46.0"\n}\n';

/** What the built CLI sends to S3 for a saved plan with its code beside it, as in the recipes, and for its apply's log. */
export async function pushedFor(parent: string, json: string, withApply: boolean): Promise<Dropped[]> {
  const entries: { address: string; type: string; name: string; change: { actions: string[] } }[] =
    JSON.parse(json).resource_changes;
  const changed = entries.filter(({ change }) => change.actions[0] !== 'no-op');
  const files = {
    tfplan: zipSync({ '.terraform.lock.hcl': Buffer.from(LOCK) }),
    'shown.json': json,
    terraform: '#!/bin/sh\nexec cat shown.json\n',
    'main.tf': entries.map(({ type, name }) => `resource "${type}" "${name}" { name = local.name }\n`).join(''),
    'apply.txt': [
      ...changed.map(({ address }) => `${address}: Modifying...\n${address}: Modifications complete after 1s`),
      `Apply complete! Resources: 0 added, ${changed.length} changed, 0 destroyed.\n`,
    ].join('\n'),
  };
  const cwd = mkdtempSync(join(parent, 'push-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content, { mode: 0o755 });

  const dropped: Dropped[] = [];
  const s3 = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://s3');
    dropped.push({ suffix: pathname.slice(pathname.indexOf('.') + 1), body: await buffer(request) });
    response.end();
  });
  await once(s3.listen(0, '127.0.0.1'), 'listening');
  const env = {
    PATH: `${cwd}:${process.env.PATH}`,
    AWS_ENDPOINT_URL: `http://127.0.0.1:${(s3.address() as AddressInfo).port}`,
    AWS_ACCESS_KEY_ID: 'bench',
    AWS_SECRET_ACCESS_KEY: 'bench',
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  const push = [resolve('dist/cli/driftwatch.cjs'), 'push', '--stack', 'app', '--run', '1', '--bucket', 'drop'];
  try {
    for (const file of withApply ? ['tfplan', 'apply.txt'] : ['tfplan'])
      await promisify(execFile)(process.execPath, [...push, file], { cwd, env });
  } finally {
    s3.close();
  }
  return dropped;
}
