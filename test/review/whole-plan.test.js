// What a plan holds beside the diffs of attributes, and what a comment has no room for.
import { describe, expect, it } from 'vitest';
import { slimmed } from '../support/fixtures.js';
import { change, plan, planAsText } from '../support/plans.js';
import { reviewOf } from '../support/review.js';

const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const update = (before, after, more) => change('x_y.a', { id: 'a', ...before }, { id: 'a', ...after }, more);
const replaced = (address, more) =>
  change(address, { id: 'a', at: 'b' }, {}, { forces: ['at'], unknown: { id: true, at: true }, ...more });
const configured = (resources, outputs) => ({ configuration: { root_module: { resources, outputs } } });
const refersTo = (address, ...references) => ({ address, expressions: { at: { references } } });

describe('an output', () => {
  const output = (before, after, marked = false, sensitive = marked) =>
    plan([], {
      output_changes: { o: { actions: ['update'], before, after, before_sensitive: marked, after_sensitive: marked } },
      ...configured([], { o: { sensitive, expression: { constant_value: after } } }),
    });

  it("is the author's with another value, and known with main's", async () => {
    const [wide, narrow] = ['0.0.0.0/0', '10.1.0.0/16'].map((after) => output('10.0.0.0/16', after));
    expect((await reviewOf(wide, narrow)).inSight()).toContain('"10.0.0.0/16" -> "0.0.0.0/0"');
    expect((await reviewOf(narrow, narrow)).yours).toEqual([]);
  });

  it.each([
    ['as it is', (json) => json],
    ['as it is sent to a deployment', slimmed],
  ])('that is made public is high, and its value stays masked, in a plan %s', async (_, send) => {
    const sent = await send(output('8.8.8.8', '8.8.8.8', true, false));
    const { authored, inSight } = await reviewOf(sent, plan());
    expect(authored).toMatchObject([{ address: 'output.o', severity: 'high' }]);
    expect(inSight()).toContain('sensitive = true -> false');
    expect(inSight()).not.toContain('8.8.8.8');
  });

  it('is read from text', async () => {
    const text = `${planAsText([update({ n: 1 }, { n: 2 })])}
Changes to Outputs:
  + ports = [
      + 22,
    ]
  ~ range = "10.0.0.0/16" -> "0.0.0.0/0"
  - token = (sensitive value) -> null

Note: the rest.`;
    const { authored } = await reviewOf(text, planAsText([update({ n: 1 }, { n: 2 })]));
    expect(authored.map(({ address, action }) => `${action} ${address}`).sort()).toEqual([
      'create output.ports',
      'delete output.token',
      'update output.range',
    ]);
  });
});

it("an import is known only with main's very ID", async () => {
  const importing = (id) => {
    const entry = update({}, {}, { actions: ['no-op'] });
    return plan([{ ...entry, change: { ...entry.change, importing: { id } } }]);
  };
  expect((await reviewOf(importing('prod'), importing('test'))).inSight()).toContain('is imported from `"prod"`');
  expect((await reviewOf(importing('test'), importing('test'))).yours).toEqual([]);
});

it("a move is the author's, and neither the moved diff nor its follower is", async () => {
  const pair = (name, more) =>
    plan([replaced(`x_y.${name}`, more), replaced('x_y.user')], configured([refersTo('x_y.user', `x_y.${name}.id`)]));
  const { authored } = await reviewOf(pair('b', { previous_address: 'x_y.a' }), pair('a'));
  expect(authored).toMatchObject([{ address: 'x_y.b', action: 'move', from: 'x_y.a', severity: 'low' }]);
});

it.each([
  ['the order', ['create', 'delete'], /destroyed before the new one/],
  ['forgetting the old object', ['create', 'forget'], /is replaced/],
])('a known replacement is not known without %s', async (_, actions, words) => {
  const own = replaced('x_y.a');
  const { inSight, known } = await reviewOf(plan([own]), plan([{ ...own, change: { ...own.change, actions } }]));
  expect([known, inSight()]).toEqual([[], expect.stringMatching(words)]);
});

it.each([
  [
    'the cause of a replacement',
    [update({ public: true, n: 1 }, { public: true, n: 2 })],
    [update({ public: true, n: 1 }, { public: false, n: 2 }, { forces: ['public'] })],
  ],
  ['a whole change', [], [update({ public: true }, { public: false })]],
  [
    'a part of an update',
    [update({ public: true, n: 1 }, { public: true, n: 2 })],
    [update({ public: true, n: 1 }, { public: false, n: 2 })],
  ],
  [
    'an edit beside a replacement',
    [update({ public: true, n: 1 }, { public: true, n: 2 }, { forces: ['n'] })],
    [update({ public: true, n: 1 }, { public: false, n: 2 }, { forces: ['n'] })],
  ],
])("to cancel %s of main's is the author's", async (_, proposed, main) => {
  const { yours, inSight } = await reviewOf(plan(proposed), plan(main));
  expect([yours.length, inSight()]).toEqual([1, expect.stringMatching(/Cancels[\s\S]*public = true -> false/)]);
});

it("an unknown value is the author's only if it uses what their update changes", async () => {
  const pair = (n, attribute) =>
    plan(
      [update({ n: 1 }, { n }, { unknown: { output: true } }), replaced('x_y.user')],
      configured([refersTo('x_y.user', `x_y.a.${attribute}`)]),
    );
  expect((await reviewOf(pair(3, 'output'), pair(2, 'output'))).yours).toContain('x_y.user: at');
  expect((await reviewOf(pair(3, 'id'), pair(2, 'id'))).yours).toEqual(['x_y.a: n']);
});

it('a `-replace` says why, and nothing of an apply', async () => {
  const asked = change(
    'x_y.a',
    { id: 'a' },
    {},
    { actions: ['delete', 'create'], unknown: { id: true }, action_reason: 'replace_by_request' },
  );
  const comment = (await reviewOf(plan([asked]), plan([asked]))).inSight();
  expect([/Why:.*-replace/.test(comment), comment.includes('applied')]).toEqual([true, false]);
});

it('a hidden value is never called no change', async () => {
  const { inSight } = await reviewOf(plan([replaced('x_y.a')]), plan([replaced('x_y.a')]));
  expect(inSight()).toMatch(/nothing of yours shows, but 1 hidden value could hold an edit[\s\S]*`x_y.a`: `at`/);
});

describe('what is cut', () => {
  const statements = (spell, last) => [
    ...times(70, (at) => ({ Effect: 'Allow', Action: spell('s3:GetObject'), Resource: `arn:aws:s3:::b${at}` })),
    { Effect: 'Allow', Action: last, Resource: '*' },
  ];
  const policy = (...given) => JSON.stringify({ Statement: statements(...given) });
  const respelled = (last) =>
    plan([
      change('aws_iam_policy.a', { policy: policy(String, 'logs:Get*') }, { policy: policy((one) => [one], last) }),
    ]);
  const created = (after) => plan([change('aws_iam_policy.a', null, after, { actions: ['create'] })]);

  it.each([65_536, 1500])("is counted, and is not the author's edit, in %i characters", async (most) => {
    const comment = (await reviewOf(respelled('iam:PassRole'), respelled('logs:Get*'))).inSight(most);
    expect(comment).toMatch(/iam:PassRole[\s\S]*and \d+ more changes inside `policy`/);
  });

  it('is not the end of a long new document', async () => {
    const short = JSON.stringify({ Statement: statements(String, 'iam:PassRole').slice(-9) });
    expect((await reviewOf(created({ policy: short }), plan())).inSight()).toContain('iam:PassRole');
  });

  it("is counted among a new resource's arguments", async () => {
    const comment = (await reviewOf(created(Object.fromEntries(times(53, (at) => [`n${at}`, at]))), plan())).inSight();
    expect(comment).toContain('and 3 more attributes with `--format json`');
  });
});
