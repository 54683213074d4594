import { describe, expect, it } from 'vitest';
import { diagnose } from '../../lib/analysis/diagnose.js';
import { refusalText } from '../../lib/report/errors/refusals.js';
import {
  actionsOf,
  explain,
  fixture,
  fixtureJson,
  fixturesIn,
  fixtureText,
  planOf,
  read,
} from '../support/fixtures.js';
import { textPlan } from '../support/plans.js';
import { BYTE_WRAPPINGS, TEXT_WRAPPINGS } from './wrappings.js';

const TEXT = fixtureText('formats/terraform/plan.txt');
const JSON_PLAN = fixtureText('formats/terraform/plan.json');
const FORMS = {
  text: TEXT,
  JSON: JSON_PLAN,
  'pretty JSON': JSON.stringify(JSON.parse(JSON_PLAN), undefined, 2),
  stream: fixtureText('formats/terraform/plan.stream.jsonl'),
};

describe.each(Object.entries(FORMS))('%s', async (_, content) => {
  const unwrapped = diagnose(await planOf(content)).changes;
  it.each(Object.entries({ ...TEXT_WRAPPINGS, ...BYTE_WRAPPINGS }))(
    'reads the same through %s',
    async (_name, wrap) => {
      const { plans } = await read(wrap(content));
      expect(plans.map(({ mode }) => mode)).toEqual(['complete']);
      expect(diagnose(plans[0]).changes).toEqual(unwrapped);
    },
  );
});

it.each(fixturesIn('wrappers').filter((name) => fixtureJson('wrappers', name, 'case.json').changes))(
  '%s gives its changes',
  async (name) => {
    const { plans } = await read(
      fixture(
        'wrappers',
        name,
        fixturesIn('wrappers', name).find((file) => file.startsWith('plan.')),
      ),
    );
    expect(actionsOf({ changes: plans.flatMap(({ changes }) => changes) })).toEqual(
      actionsOf(fixtureJson('wrappers', name, 'case.json')),
    );
    expect(new Set(plans.map(({ mode }) => mode))).toEqual(new Set(['complete']));
  },
);

it.each(['\x1b', '\ufffd', '^[', ''])('colour codes that start with %j go', async (lead) => {
  expect(await explain(fixtureText('formats/terraform/plan.color.txt').replaceAll('\x1b', lead))).toEqual(
    await explain(TEXT),
  );
});

it.each([
  ['TeamCity', (at) => `[09:14:${String(at % 60).padStart(2, '0')}]i:\t [Step 1/2] `],
  ['a clock with no leading zeros', (at) => `[9:14:${at % 60}]i:\t [Step 1/2] `],
  ['Drone', (at) => `[plan:L${at}:${at}s] `],
  ['Buildkite', (at) => `\x1b_bk;t=179905404${at}\x07`],
  ["Jenkins's raw log", () => '\x1b[8mha:////4Ke+c=\x1b[0m'],
  ["Terragrunt's key-value log", () => 'time=2027-01-04T09:14:02Z level=stdout prefix=app tf-path=tofu msg='],
])('the prefix of %s goes', async (_, prefixAt) => {
  expect(
    await explain(
      TEXT.split('\n')
        .map((line, at) => prefixAt(at) + line)
        .join('\n'),
    ),
  ).toEqual(await explain(TEXT));
});

it('a sentence that quotes a clean plan is no plan', async () => {
  await expect(
    read('Hello,\nI expected: No changes. Your infrastructure matches the configuration.\n'),
  ).rejects.toThrow('not a plan');
});

it('a range such as [1m] is no colour code', async () => {
  const [{ attributes }] = await explain(textPlan('aws_sqs_queue.z', '~ name = "rate(a[1m])" -> "rate(a[30m])"'));
  expect(attributes).toMatchObject([{ before: '"rate(a[1m])"', after: '"rate(a[30m])"' }]);
});

it('JSON may break its first line inside a value that is kept', async () => {
  expect(await explain(JSON_PLAN.replace('"actions":', '\n"actions":'))).toEqual(await explain(JSON_PLAN));
});

it('JSON with sorted keys keeps its references', async () => {
  const original = fixtureText('histories/deferred-read-cascade/02.plan.json');
  const sorted = JSON.stringify(JSON.parse(original), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  );
  const roots = async (content) => (await explain(content)).map(({ address, root, likely }) => [address, root, likely]);
  expect(await roots(sorted)).toEqual(await roots(original));
});

it('flattened indentation changes no attribute', async () => {
  const paths = async (content) =>
    (await explain(content)).map(({ attributes }) => attributes.map(({ path, after }) => [path, after]));
  expect(await paths(TEXT.replace(/^ +/gm, ''))).toEqual(await paths(TEXT));
});

it("an Atlantis comment does not make YAML's dashes removals", async () => {
  const [rules] = await explain(fixture('wrappers/atlantis-comment/plan.txt'));
  expect(rules.attributes[0].inside).toMatchObject([{ before: '"for: 5m"', after: '"for: 10m"' }]);
});

it.each([
  [
    '`!~` and the counts in the first column',
    (text) =>
      text
        .replace(/^( +)~ /gm, '!~$1')
        .replace(/^( +)([-+]) /gm, '$2$1 ')
        .replace(/^( +)# (?=\(\d+ unchanged)/gm, '#$1 '),
  ],
  ['all of it escaped as HTML', (text) => text.replace(/[&"'+<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)],
  ['every brace masked, as GitHub Actions does after a JSON secret', (text) => text.replace(/[{}]/g, '***')],
])('a plan with %s is complete, with all its attributes', async (_, mangle) => {
  const paths = async (content) =>
    (await explain(content)).map(({ address, attributes }) => [address, attributes.map(({ path }) => path)]);
  expect(await paths(mangle(TEXT))).toEqual(await paths(TEXT));
  expect((await planOf(mangle(TEXT))).mode).toBe('complete');
});

it('a masked value is no brace where the braces stand', async () => {
  const [{ after }] = (await planOf(textPlan('x_y.z', '~ port = 80 -> ***'))).changes;
  expect(after.entries.get('port')).toMatchObject({ kind: 'withheld', starred: '***' });
});

it('the projects of one Atlantis comment are units', async () => {
  const comment = `### 1. dir: \`prod\` workspace: \`default\`\n${TEXT}\n### 2. project: \`edge\` dir: \`x\` workspace: \`default\`\n${TEXT}`;
  expect((await read(comment)).plans.map(({ unit }) => unit)).toEqual(['prod', 'edge']);
});

it('a job that prints one plan twice, or as text and JSON, has one plan', async () => {
  expect((await read(TEXT + fixtureText('formats/terraform/show.txt'))).plans).toHaveLength(1);
  expect((await read(TEXT + JSON_PLAN)).plans).toMatchObject([{ format: 'json' }]);
});

describe('Terragrunt', () => {
  const unitsOf = async (content) =>
    (await read(content)).plans.map(({ unit, mode, changes }) => `${unit} ${mode} ${changes.length}`).sort();

  it.each(fixturesIn('formats/terragrunt'))('%s has a plan for each unit', async (name) => {
    expect(await unitsOf(fixture('formats/terragrunt', name))).toEqual(['app complete 2', 'network complete 1']);
  });

  it('JSON plans behind prefixes keep their units', async () => {
    const lines = ['a', 'b/c'].map((unit) => `09:18:23.406 STDOUT [${unit}] terraform: ${JSON_PLAN.trim()}`);
    expect(await unitsOf(lines.join('\n'))).toEqual(['a complete 11', 'b/c complete 11']);
  });

  it('its JSON log is unpacked, with the units interleaved', async () => {
    const lines = TEXT.split('\n').flatMap((msg) =>
      ['a', 'b'].map((unit) => JSON.stringify({ time: 'now', level: 'stdout', 'working-dir': unit, msg })),
    );
    expect(await unitsOf(lines.join('\n'))).toEqual(['a complete 11', 'b complete 11']);
  });
});

it('fragments among prose are read, and one that is past reading costs no other', async () => {
  const fenced = (text) => `\`\`\`\n${text}\n\`\`\`\n`;
  const report = [
    'Every plan shows this:\n',
    fenced('~ resource "a_b" "c" {\n~ x = 1 -> 2\n}'),
    'My configuration:\n',
    fenced('resource "a_b" "c" {\n  x = 2\n}'),
    fenced('# d_e.f will be updated in-place\n~ resource "d_e" "f" {\n~ tags = {'),
    'And the whole of it:\n',
    fenced(TEXT),
  ];
  const { plans, unread } = await read(report.join(''));
  expect(plans.map(({ mode, changes }) => [mode, changes.length])).toEqual([
    ['fragment', 1],
    ['complete', 11],
  ]);
  expect(refusalText(unread[0].refusal.problem)).toContain('ends inside d_e.f');
});

it.each([
  ['a footer that disagrees', TEXT.replace('7 to change', '8 to change')],
  ['a line that makes no sense', TEXT.replace('~ retention_in_days           =', '[snip] retention')],
  ['no ending', TEXT.slice(0, TEXT.indexOf('Plan: '))],
  ['no beginning', TEXT.slice(TEXT.indexOf('  # aws_iam_policy.pull'))],
])('text with %s is a fragment', async (_, content) => {
  expect((await planOf(content)).mode).toBe('fragment');
});
