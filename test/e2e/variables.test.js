import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/fixtures.js';
import { workspace } from './tools.js';

/** OpenTofu needs both variables before it can load this code. */
const FILES = {
  'main.tf': `variable "passphrase" { type = string }
variable "module" { type = string }

terraform {
  encryption {
    key_provider "pbkdf2" "key" {
      passphrase = var.passphrase
      iterations = 200000
    }
    method "aes_gcm" "plans" { keys = key_provider.pbkdf2.key }
    plan { method = method.aes_gcm.plans }
  }
}

module "empty" { source = var.module }

resource "terraform_data" "stamp" {
  input = timestamp()
}
`,
  'empty/main.tf': '',
  'prod.tfvars': 'passphrase = "made up for this test"\nmodule = "./empty"\n',
};

it("push, review and fix read OpenTofu's encrypted plan, with the variables that it needs early", async () => {
  const tofu = workspace('tofu', 'http://127.0.0.1:1');
  writeFiles(tofu.directory, FILES);
  for (const args of [['init'], ['apply', '-auto-approve'], ['plan', '-out=tfplan']])
    await tofu.run(...args, '-var-file=prod.tfvars');
  const options = { cwd: tofu.directory, env: tofu.env };
  const cli = (...args) => driftwatch([...args, '--var-file', 'prod.tfvars'], options);

  expect(await cli('push', 'tfplan', '--stack', 'app', '--to', folderWith())).toMatchObject({ status: 0, stderr: '' });
  const { json } = await cli('review', 'tfplan', '--baseline', 'tfplan', '--json');
  expect(json.plans[0].changes).toMatchObject([{ address: 'terraform_data.stamp', known: true }]);
  expect(await driftwatch(['review', 'tfplan', '--baseline', 'tfplan'], options)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/var\.passphrase.*--var-file/s),
  });

  const fixed = await cli('fix', 'tfplan', '--after-apply', '--all', '--write', '--verify', '--tool', 'tofu');
  expect(fixed).toMatchObject({ status: 0, stderr: expect.stringContaining('Verified') });
  expect(readFileSync(join(tofu.directory, 'main.tf'), 'utf8')).not.toBe(FILES['main.tf']);
});
