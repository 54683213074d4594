import { describe, expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { fixture, fixturePath, fixturesIn, folderWith } from '../support/fixtures.js';
import { change, plan } from '../support/plans.js';

const recorded = (name) => fixturePath('pull-request', name);
const against = (file, ...flags) => driftwatch(['review', file, '--baseline', recorded('04.plan.json'), ...flags]);

it("the gate counts the author's changes alone", async () => {
  const statusOf = async (file, gate) => (await against(recorded(file), '--fail-on', gate)).status;
  expect(await statusOf('proposed.json', 'any')).toBe(2);
  expect(await statusOf('proposed.json', 'high')).toBe(0);
  expect(await statusOf('05.plan.json', 'any')).toBe(0);
});

it('a plan that failed never passes, and never reads as having no changes', async () => {
  const folder = folderWith({ 'failed.json': plan([], { errored: true }) });
  const { status, stdout } = await against(`${folder}/failed.json`, '--fail-on', 'critical');
  expect([status, /no change/.test(stdout), /planning failed/.test(stdout)]).toEqual([1, false, true]);
});

it('a state folder answers for a stack, and the JSON says who each attribute belongs to', async () => {
  const runs = fixturesIn('pull-request').filter((name) => /^\d/.test(name));
  const folder = folderWith(runs.map((name) => [`drop/app/${name}`, fixture('pull-request', name)]));
  await driftwatch(['scan', `${folder}/drop`, '--state', `${folder}/state`]);
  const { json } = await driftwatch([
    'review',
    recorded('proposed.json'),
    '--stack',
    'app',
    '--state',
    `${folder}/state`,
    '--json',
  ]);
  const web = json.plans[0].changes.find(({ address }) => address.includes('"web"'));
  expect(web).toMatchObject({ known: false, finding: { kind: 'churning' } });
  expect(web.attributes.filter(({ known }) => !known).map(({ path }) => path)).toEqual(['retention_in_days']);
});

it('a known replacement of a database stays in sight', async () => {
  const replaced = plan([
    change('aws_db_instance.main', { id: 'a', engine: 'a' }, { id: 'a', engine: 'b' }, { forces: ['engine'] }),
  ]);
  const { stdout } = await driftwatch(['review', 'a.json', '--baseline', 'a.json', '--format', 'markdown'], {
    cwd: folderWith({ 'a.json': replaced }),
  });
  expect(stdout.split('<details')[0]).toMatch(/no change is yours[\s\S]*aws_db_instance\.main` is replaced/);
});

it.each([
  [[], /--baseline .* or --stack/],
  [['--baseline', 'package.json'], /The baseline package\.json cannot be used\. It is not a plan/],
])('%j is refused with the remedy', async (flags, message) => {
  const { status, stderr } = await driftwatch(['review', recorded('proposed.json'), ...flags]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

describe('with the code at hand', () => {
  const [code, stamped] = ['before', 'plan.json'].map((name) => fixturePath('fixes', 'timestamp-locals-module', name));
  const comment = async (baseline) =>
    (await driftwatch(['review', stamped, '--baseline', baseline, '--dir', code, '--format', 'markdown'])).stdout;
  const PATCH = /^\+ +deployed_at = .*time_static/gm;

  it('a known diff is folded away with its line, and one patch for all its instances', async () => {
    const [inSight, folded] = (await comment(stamped)).split('<details');
    expect([inSight.match(PATCH), folded.match(PATCH).length, folded.includes('main.tf:2')]).toEqual([null, 1, true]);
  });

  it('a new diff that will come back is stopped with its patch', async () => {
    const text = await comment(`${folderWith({ 'main.json': plan() })}/main.json`);
    expect(text.split('2 changes are likely to come back')[1].match(PATCH)).toHaveLength(1);
  });
});

describe('--fail-on returning', () => {
  const GROUP = `resource "aws_security_group" "web" {
  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
}
`;
  const RULE = `resource "aws_security_group_rule" "ssh" {
  type              = "ingress"
  security_group_id = aws_security_group.web.id
  from_port         = 22
  to_port           = 22
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}
`;
  const created = (address, after, unknown) => change(address, null, after, { actions: ['create'], unknown });
  const updated = (before, after) => change('terraform_data.a', { input: before }, { input: after });
  const data = (input) => `resource "terraform_data" "a" { input = ${input} }\n`;

  it.each([
    [
      'a new rival',
      2,
      GROUP + RULE,
      created('aws_security_group_rule.ssh', { type: 'ingress', from_port: 22 }, { id: true }),
    ],
    [
      'a new timestamp()',
      2,
      data('{ built = timestamp() }'),
      created('terraform_data.a', { input: {} }, { input: { built: true } }),
    ],
    [
      'a date that someone wrote',
      0,
      data('"2027-02-01T00:00:00Z"'),
      updated('2027-01-01T00:00:00Z', '2027-02-01T00:00:00Z'),
    ],
    ['a document that is only laid out anew', 0, data('jsonencode({ a = 1 })'), updated('{ "a": 1 }', '{"a":1}')],
    ['a list in a new order', 0, data('["b", "a"]'), updated(['a', 'b'], ['b', 'a'])],
  ])('for %s, review and explain end with %i', async (_, status, code, proposed) => {
    const cwd = folderWith({ 'main.tf': code, 'pr.json': plan([proposed]), 'main.json': plan() });
    const gated = (...args) =>
      driftwatch([...args, 'pr.json', '--fail-on', 'returning', '--format', 'markdown'], { cwd });
    const [review, explain] = [await gated('review', '--baseline', 'main.json'), await gated('explain')];
    expect([review.status, explain.status, review.stdout.includes('**Patch:**')]).toEqual([
      status,
      status,
      status === 2,
    ]);
  });

  it('a diff that main has too is no reason to stop', async () => {
    expect((await against(recorded('proposed.json'), '--fail-on', 'returning')).status).toBe(0);
  });
});
