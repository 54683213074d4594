import { applyPatch, structuredPatch } from 'diff';
import { describe, expect, it } from 'vitest';
import { applyFixes } from '../../lib/fix/apply.js';
import { exactPatchOf } from '../../lib/fix/patch.js';
import { SourceMask } from '../../lib/fix/source-mask.js';
import { block, change, fixed, parser, planWith } from './support.js';

function applied(text, ...fixes) {
  const file = { path: 'main.tf', text, dialect: 'hcl' };
  const editOf = ([old, fresh]) => ({
    file,
    start: text.indexOf(old),
    end: text.indexOf(old) + old.length,
    text: fresh,
  });
  const result = applyFixes(
    fixes.map((edits) => ({ edits: edits.map(editOf) })),
    parser,
  );
  return [result.files[0]?.after, result.applied.length];
}

describe('applying', () => {
  it('makes a shared edit once', () => {
    expect(
      applied(
        'a = 1\nb = 2\n',
        [['1', '[1]']],
        [
          ['1', '[1]'],
          ['2', '3'],
        ],
      ),
    ).toEqual(['a = [1]\nb = 3\n', 2]);
  });

  it('leaves out all of a fix that overlaps an earlier one', () => {
    expect(
      applied(
        'a = 123\nb = 4\n',
        [['12', '9']],
        [
          ['4', '5'],
          ['23', '8'],
        ],
      ),
    ).toEqual(['a = 93\nb = 4\n', 1]);
  });

  it.each([
    ['1', '('],
    ['b', 'a'],
  ])('leaves out a fix that puts an error in place of %s', (old, fresh) => {
    expect(applied('a = 1\nb = 2\n', [['2', '3']], [[old, fresh]])).toEqual(['a = 1\nb = 3\n', 1]);
  });

  it('lines up signs and comments where they were lined up, and nowhere else', () => {
    const far = '\n\nx=1\nyy  = 2\n';
    expect(
      applied(`a  = 1 # one\nbb = 2 # two${far}`, [
        ['bb', 'long'],
        ['2', '234'],
      ])[0],
    ).toBe(`a    = 1   # one\nlong = 234 # two${far}`);
    expect(applied('a = 1\nbb = 2\n', [['bb', 'long']])[0]).toBe('a = 1\nlong = 2\n');
  });

  it.each([
    ['LF', (text) => text],
    ['CRLF and a byte order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['an empty first line and no last line end', (text) => `\n${text.trimEnd()}`],
  ])('gives the patch of the whole file, from a few blocks of a long one with %s', (_, saved) => {
    const blocks = (edited) =>
      Array.from({ length: 30 }, (_, at) =>
        block(`x_y.r${at}`, ...(edited.includes(at) ? [`a    = ${at}`, 'more = 1'] : [`a = ${at}`])),
      ).join('\n');
    const edited = [0, 1, 4, 12, 29];
    const file = { path: 'main.tf', text: saved(blocks([])), dialect: 'hcl' };
    const edits = edited.map((at) => {
      const end = file.text.indexOf(`a = ${at}`) + `a = ${at}`.length;
      return { file, start: end, end, text: '\n  more = 1' };
    });
    const { files } = applyFixes([{ edits }], parser);
    expect(files[0].after).toBe(saved(blocks(edited)));

    const { hunks } = structuredPatch('', '', file.text, files[0].after, undefined, undefined, { context: 3 });
    const expected = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ]);
    const text = exactPatchOf(files, new SourceMask([], new Set()));
    expect(text.split('\n').slice(2, -1)).toEqual(expected);
  });

  it('keeps a byte order mark, CRLF, and a last line with no end', () => {
    expect(applied('\ufeffa = 1\r\nb = 2', [['1', '[\n  1,\n]']])[0]).toBe('\ufeffa = [\r\n  1,\r\n]\r\nb = 2');
  });
});

describe('secrets', () => {
  const plan = (more) =>
    planWith([
      change(
        'aws_db_instance.a',
        { engine_version: '8.0.35', password: 'swordfish-77' },
        { engine_version: '8.0', password: 'swordfish-77' },
        more,
      ),
    ]);

  it('are left out of the context of a patch', async () => {
    const before = block('aws_db_instance.a', 'password       = "swordfish-77"', 'engine_version = "8.0"');
    const { exactPatch, code } = fixed(before, await plan());
    expect(exactPatch).not.toContain('swordfish');
    expect(applyPatch(before, exactPatch)).toBe(code);
  });

  it.each([
    ['password       = "swordfish-77"'],
    ['secret_string  = "never-in-the-plan"'],
    ['url            = "postgres://admin:never-in-the-plan@db"'],
    ['# the password is never-in-the-plan1'],
    ['user_data      = "setup --login ops swordfish42"'],
  ])('are not shown, and leave no patch for git, where it needs the line %s', async (line) => {
    const { patch, exactPatch } = fixed(
      block('aws_db_instance.a', 'engine_version = "8.0"', line),
      await plan({ sensitive: { password: true } }),
    );
    expect(patch.text).not.toMatch(/swordfish|never-in/);
    expect(exactPatch).toBeUndefined();
  });

  it.each([
    [['password       = random_password.db.result']],
    [['lifecycle {', '  ignore_changes = [password_policy[0].temporary_password_validity_days]', '}']],
  ])('are not seen in references to them: %s', async (lines) => {
    const code = block('aws_db_instance.a', 'engine_version = "8.0"', ...lines);
    const { patch, exactPatch } = fixed(code, await plan());
    for (const line of lines) for (const text of [patch.text, exactPatch]) expect(text).toContain(line);
  });

  it.each([
    'stripe = "qT7xLm2VbR9kWc4ZpN8d"',
    'note = "sunflower"',
    '# old value: sunflower',
    'unlock = <<EOT\nsunflower\nEOT',
  ])('do not show beside a patch, whatever their name or look: %s', async (line) => {
    const { patch } = fixed(block('aws_db_instance.a', 'engine_version = "8.0"', line), await plan());
    expect(patch.text).toContain('+  engine_version = "8.0.35"');
    expect(patch.text).not.toMatch(/qT7x|sunflower/);
  });

  it('never go from the plan into the code', async () => {
    const respelled = change(
      'aws_db_instance.a',
      { engine_version: '8.0.35' },
      { engine_version: '8.0' },
      { sensitive: { engine_version: true } },
    );
    expect(fixed(block('aws_db_instance.a', 'engine_version = "8.0"'), await planWith([respelled])).patch.text).toBe(
      '',
    );
  });
});

it('patches one member of a large map as it would a small one', async () => {
  const member = (at, ...lines) => `    k${at} = {\n${lines.map((line) => `      ${line}\n`).join('')}    }\n`;
  const others = Array.from({ length: 100 }, (_, at) => member(at + 1, 'Name = "n"')).join('');
  const code = (...lines) =>
    `locals {\n  all = {\n${member(0, ...lines)}${others}  }\n}\n${block('aws_vpc.a', 'for_each = local.all', 'tags     = each.value')}`;
  const plan = await planWith([
    change('aws_vpc.a["k0"]', { tags: { Name: 'n' } }, { tags: { Name: 'n', Longer: '' } }),
  ]);
  expect(fixed(code('Name   = "n"', 'Longer = ""'), plan).code).toBe(code('Name = "n"'));
});
