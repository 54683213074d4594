import { describe, expect, it } from 'vitest';
import { canonical } from '../../lib/plan/diff/canonical.js';
import { planNoteText } from '../../lib/report/plan-notes.js';
import { fixtureText, planOf, read } from '../support/fixtures.js';
import { textPlan } from '../support/plans.js';
import { sized } from '../support/seeds.js';

const MODULE = 'module.payments_platform["eu-west-1"].module.queues_and_their_dead_letters.';
const TEXT = fixtureText('formats/terraform/plan.txt').replace(/^ {2}# (?=[a-z]+_)/gm, `$&${MODULE}`);
const APPLY = fixtureText('formats/terraform/small.apply-failed.txt').replace(
  /^(?: {2}with )?(?=\w+\.\w+[:,])/gm,
  `$&${MODULE}`,
);

/** All that was read, in a form that can be compared. */
async function summaryOf(content) {
  const { plans, applies } = await read(content);
  return {
    plans: plans.map(({ mode, changes }) => [
      mode,
      changes.map(({ address, action, before, after, replacePaths }) => [
        address,
        action,
        canonical(before),
        canonical(after),
        replacePaths,
      ]),
    ]),
    applies: applies.map(({ outcomes }) => [...outcomes].map(([address, { status }]) => `${address} ${status}`)),
  };
}

const linesOf = (text) => text.split('\n');
const eachOnALine = (entries) => entries.map((entry) => JSON.stringify(entry)).join('\n');
const JSON_LOGS = {
  'Azure DevOps': (text) => ({ count: 1, value: linesOf(text).map((line) => `2027-01-04T09:14:02.0371613Z ${line}`) }),
  CloudWatch: (text) => ({ events: linesOf(text).map((line) => ({ timestamp: 1, message: `${line}\n` })) }),
  CircleCI: (text) => [{ message: text.replaceAll('\n', '\r\n'), type: 'out' }],
  Buildkite: (content) => ({ url: 'https://example.com', content, size: 1 }),
  Drone: (text) => linesOf(text).map((line, pos) => ({ pos, out: `${line}\n`, time: 0 })),
  'Cloud Logging': (text) => linesOf(text).map((textPayload) => ({ insertId: 'a', textPayload })),
  'a comment': (text) => ({ id: 1, body: `\`\`\`\n${text}\n\`\`\`` }),
};

describe.each([
  ['a text plan', TEXT],
  ['an apply', APPLY],
  ['a JSON plan', fixtureText('formats/terraform/plan.json')],
])('%s', (_, content) => {
  it.each(Object.entries(JSON_LOGS))('is read from the JSON of %s', async (_name, wrap) => {
    for (const indent of [0, 2])
      expect(await summaryOf(JSON.stringify(wrap(content), undefined, indent))).toEqual(await summaryOf(content));
  });

  it("is read from Docker's log, which splits long lines", async () => {
    const entries = `${content}\n`.match(/.{0,100}\n|.{100}/g).map((log) => ({ log, stream: 'stdout' }));
    expect(await summaryOf(eachOnALine(entries))).toEqual(await summaryOf(content));
  });
});

it('plans may share a line or a list', async () => {
  const plan = fixtureText('formats/terraform/no-changes.json').trim();
  for (const content of [plan.repeat(3), `[${plan},${plan},${plan}]`])
    expect((await read(content)).plans).toHaveLength(3);
});

describe.each([
  ['a text plan', TEXT],
  ['an apply', APPLY],
])('%s', (_, content) => {
  it.each([72, 80, 100, 120, 132])('is the same when it is wrapped at column %i', async (width) => {
    const wrapped = content.replace(new RegExp(`.{${width}}(?=.)`, 'g'), '$&\n');
    expect(await summaryOf(wrapped)).toEqual(await summaryOf(content));
  });

  it.each([80, 100])('is the same when it is wrapped between words at column %i', async (width) => {
    const wrapped = content.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width - 1}} |.{${width}})`, 'g'), '$1\n');
    expect(await summaryOf(wrapped)).toEqual(await summaryOf(content));
  });

  it.each([/ /g, /(?<=^\S+:) /gm, / (?= )/g])('is the same with no-break spaces for %s', async (spaces) => {
    expect(await summaryOf(content.replace(spaces, '\u00a0'))).toEqual(await summaryOf(content));
  });
});

it('spaces at the end of every line change nothing', async () => {
  expect(await summaryOf(TEXT.replaceAll('\n', '  \n'))).toEqual(await summaryOf(TEXT));
});

it('a stream with a damaged message is a fragment', async () => {
  const stream = fixtureText('formats/terraform/no-changes.stream.jsonl');
  expect((await planOf(stream.replace('}\n', ',}\n'))).mode).toBe('fragment');
});

it('a no-break space in a heredoc is its own', async () => {
  const body = '      ~ text = <<-EOT\n          - a\u00a0b\n          + a b\n        EOT';
  expect((await planOf(textPlan('x_y.z', body))).changes[0].before.entries.get('text')).toBe('a\u00a0b');
});

it('a plan that has lost a header is a fragment, and says which address is in doubt', async () => {
  const { mode, notes } = await planOf(TEXT.replace(/^ {2}# module.* will be updated in-place\n/m, ''));
  expect([mode, notes.map(planNoteText)]).toEqual([
    'fragment',
    [expect.stringMatching(/^The header of aws_\w+\.\w+ is missing/)],
  ]);
});

describe('a comment that Atlantis split', () => {
  const WARNING =
    '\n```\n</details>\n\n<br>\n\n**Warning**: Output length greater than max comment size. Continued in next comment.\n';
  const CONTINUED =
    'Continued plan output from previous comment.\n<details><summary>Show Output</summary>\n\n```diff\n';
  const COMMENT = fixtureText('wrappers/atlantis-comment/plan.txt');

  it('is the same wherever the split falls', async () => {
    const whole = await summaryOf(COMMENT);
    for (let at = COMMENT.indexOf('Terraform used'); at < COMMENT.indexOf(' to destroy.'); at += sized(5, 1))
      expect(await summaryOf(COMMENT.slice(0, at) + WARNING + CONTINUED + COMMENT.slice(at)), `at ${at}`).toEqual(
        whole,
      );
  });

  it('shows no cut value when the rest is missing', async () => {
    const start = `\`\`\`diff\n${textPlan('x_y.a', '~ a = 1 -> 2').split('Plan:')[0]}~ resource "x_y" "b" {\n~ ttl = 30 -> 9`;
    const { mode, changes } = await planOf(start + WARNING);
    expect([mode, changes[1].after.entries.has('ttl')]).toEqual(['fragment', false]);
  });
});

it.each(['run-tf.sh', '/opt/bin/tf', 'tofu-1.9'])('a failed unit is known when Terragrunt runs %s', async (program) => {
  const prefixed = (unit, text) => text.replace(/^/gm, `08:15:01.120 STDOUT [${unit}] ${program}: `);
  const log = `${prefixed('net', '╷\n│ Error: Unsupported argument\n╵')}\n${prefixed('app', APPLY)}`;
  expect(await read(log)).toMatchObject({ failures: [{ unit: 'net' }], applies: [{ unit: 'app' }] });
  expect((await summaryOf(log)).applies).toEqual((await summaryOf(APPLY)).applies);
});

it('outputs with no closing words are a plan only straight after the refresh', async () => {
  const [refresh, outputs] = ['x_y.z: Refreshing state... [id=1]\n\n', 'Changes to Outputs:\n  + a = 1\n'];
  expect(await planOf(refresh + outputs)).toMatchObject({ mode: 'complete', changes: [] });
  await expect(read(`${refresh}[output truncated]\n${outputs}`)).rejects.toMatchObject({ reason: 'truncated' });
});
