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

/** Makes the safe patches, and gives what is said of files that cannot be read. */
async function fix(directory) {
  const request = { plan, knowledge: builtInKnowledge(), afterApply: true };
  const {
    fixes = [],
    parser,
    faults,
    message,
  } = await fixesIn(new CodeFolder(directory), request).catch((error) => error);
  writeFiles(
    directory,
    applyFixes(
      fixes.filter(({ safety }) => safety === 'safe'),
      parser,
    ).files,
  );
  return message ?? faults.join('\n');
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
  ])('in %s is named with the cause, and left as it is', async (_, saved, cause) => {
    const directory = folderWith({ ...others, [name]: saved });
    expect(await fix(directory)).toContain(`${name}: ${cause}`);
    expect(readFileSync(join(directory, name))).toEqual(Buffer.from(saved));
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
  ])('leaves no patch safe if it cannot be read: %s', async (name, content, message) => {
    const directory = folderWith({ ...main, [name]: content });
    expect(await fix(directory)).toContain(message);
    expect(readFileSync(join(directory, 'main.tf'), 'utf8')).toBe(main['main.tf']);
  });

  it('is passed over if it is a folder', async () => {
    const directory = folderWith(main);
    mkdirSync(join(directory, 'modules.tf'));
    await fix(directory);
    expect(readFileSync(join(directory, 'main.tf'), 'utf8')).toBe(database(`"${RETURNED}"`));
  });

  it('is named if it is a link to nothing', async () => {
    const directory = folderWith(main);
    symlinkSync('gone.tf', join(directory, 'other.tf'));
    expect(await fix(directory)).toContain('other.tf: It is a link that leads to no file');
  });
});
