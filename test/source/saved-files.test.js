import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fixesIn } from '../../lib/adapters/terraform/code-fixes.js';
import { CodeFolder } from '../../lib/adapters/terraform/code-folder.js';
import { writeFiles } from '../../lib/adapters/terraform/write-files.js';
import { applyFixes } from '../../lib/fix/apply.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { block, change, planWith } from '../fix/support.js';

const [WRITTEN, RETURNED] = ['Sun:05:00-Sun:06:00', 'sun:05:00-sun:06:00'];
const database = (value) => block('aws_db_instance.a', `maintenance_window = ${value}`);
const WITH_VARIABLE = { 'main.tf': `variable "w" {}\n${database('var.w')}` };
const json = (value) => `${JSON.stringify({ '//': 'café', ...value }, null, 2)}\n`;

/** The file that has the value, its text, and the files beside it. */
const KINDS = [
  ['main.tf', `# café\n${database(`"${WRITTEN}"`)}`, {}],
  ['main.tofu', `# café\n${database(`"${WRITTEN}"`)}`, {}],
  ['main.tf.json', json({ resource: { aws_db_instance: { a: { maintenance_window: WRITTEN } } } }), {}],
  ['terraform.tfvars', `# café\nw = "${WRITTEN}"\n`, WITH_VARIABLE],
  ['terraform.tfvars.json', json({ w: WRITTEN }), WITH_VARIABLE],
  ['terragrunt.hcl', `# café\ninputs = {\n  w = "${WRITTEN}"\n}\n`, WITH_VARIABLE],
];

const plan = await planWith([
  change('aws_db_instance.a', { maintenance_window: RETURNED }, { maintenance_window: WRITTEN }),
]);

function folderWith(files) {
  const directory = mkdtempSync(join(tmpdir(), 'driftwatch-saved-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
  return directory;
}

async function fix(directory) {
  const { fixes, parser } = await fixesIn(new CodeFolder(directory), {
    plan,
    knowledge: builtInKnowledge(),
    afterApply: true,
  });
  writeFiles(directory, applyFixes(fixes, parser).files);
}

describe.each(KINDS)('%s', (name, text, others) => {
  it.each([
    ['a byte order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['mixed line ends', text.replace('\n', '\r\n')],
    ['tabs and no last newline', text.replaceAll('  ', '\t').trimEnd()],
  ])('with %s is patched, and keeps its other bytes', async (_, saved) => {
    const directory = folderWith({ ...others, [name]: saved });
    await fix(directory);
    expect(readFileSync(join(directory, name), 'utf8')).toBe(saved.replace(WRITTEN, RETURNED));
  });

  it.each([
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le'), 'It must be UTF-8'],
    ['UTF-16 with no mark', Buffer.from(text.replace('é', 'e'), 'utf16le'), 'It must be UTF-8'],
    ['Latin-1', Buffer.from(text, 'latin1'), 'It must be UTF-8'],
    ['CR line ends', text.replaceAll('\n', '\r'), 'Its lines end in CR alone'],
  ])('in %s is refused, with its name and the cause', async (_, saved, cause) => {
    await expect(fix(folderWith({ ...others, [name]: saved }))).rejects.toThrow(`${name}: ${cause}`);
  });
});

describe('another file of the module', () => {
  const main = { 'main.tf': database(`"${WRITTEN}"`) };

  it('may have a comment in Latin-1, as Terraform allows', async () => {
    const directory = folderWith({ ...main, 'other.tf': Buffer.from('# café\n', 'latin1') });
    await fix(directory);
    expect(readFileSync(join(directory, 'main.tf'), 'utf8')).toBe(database(`"${RETURNED}"`));
  });

  it.each([
    ['other.tf', '#'.repeat(5 * 2 ** 20), 'other.tf: It is over 4 MB'],
    ['other.tf.json', '{\n"locals": {},\n}', 'other.tf.json:3: This cannot be read as JSON'],
  ])('stops the patch if it cannot be read: %s', async (name, content, message) => {
    await expect(fix(folderWith({ ...main, [name]: content }))).rejects.toThrow(message);
  });

  it('is passed over if it is a folder', async () => {
    const directory = folderWith(main);
    mkdirSync(join(directory, 'modules.tf'));
    await fix(directory);
    expect(readFileSync(join(directory, 'main.tf'), 'utf8')).toBe(database(`"${RETURNED}"`));
  });

  it('stops the patch if it is a link to nothing', async () => {
    const directory = folderWith(main);
    symlinkSync('gone.tf', join(directory, 'other.tf'));
    await expect(fix(directory)).rejects.toThrow('other.tf: It is a link that leads to no file');
  });
});
