import { chmodSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { showJson } from '../../lib/adapters/terraform/binary-plan.js';
import { trialPlan } from '../../lib/adapters/terraform/verify.js';
import { fixturePath, folderWith } from '../support/fixtures.js';

/** As Terraform up to 1.14 treats the flag. */
const OLD_TERRAFORM = `#!/bin/sh
case "$*" in
  validate*-var-file*|show*-var-file*) echo "flag provided but not defined: -var-file" >&2; exit 1 ;;
  *-var-file*) echo "$1 with variables" >> calls ;;
  *) echo "$1" >> calls ;;
esac
[ "$1" != show ] || cat "${resolve(fixturePath('formats/terraform/plan.json'))}"
`;

it('a release that takes -var-file for init and plan alone gets it for those alone', async () => {
  const directory = folderWith({ terraform: OLD_TERRAFORM });
  const [tool, varFiles] = [join(directory, 'terraform'), ['prod.tfvars']];
  chmodSync(tool, 0o755);
  await trialPlan({ directory, tool, varFiles, fixes: [{ init: 'upgrade' }], signal: new AbortController().signal });
  expect(readFileSync(join(directory, 'calls'), 'utf8')).toBe(
    'init with variables\nvalidate\nplan with variables\nshow\n',
  );
  expect(JSON.parse(await text(showJson('tfplan', [tool], directory, varFiles)))).toHaveProperty('resource_changes');
});
