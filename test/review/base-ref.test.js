// Both plans are the same, as they are where a value is unknown on both branches. Only the code can tell.
import { execSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/fixtures.js';
import { change, plan } from '../support/plans.js';

const COMMIT_AND_STAGE = `git init --template= --initial-branch=main && git --work-tree="$MAIN" add . &&
  git -c user.name=test -c user.email=test@example.com -c maintenance.auto=false commit --allow-empty --message Main &&
  git add --all`;

/** `null` removes a file. The plans are written last, and are not tracked. */
function repository(onMain, onBranch, untracked) {
  const cwd = folderWith(Object.entries({ ...onMain, ...onBranch }).filter(([, content]) => content !== null));
  execSync(COMMIT_AND_STAGE, { cwd, env: { ...process.env, MAIN: folderWith(onMain) } });
  writeFiles(cwd, untracked);
  return cwd;
}

const hidden = (address, more) =>
  change(address, { id: 'a', input: 'old' }, { id: 'a' }, { unknown: { input: true }, ...more });

async function review(
  onMain,
  onBranch,
  { changes = [hidden('x_y.a')], variables, theirs, untracked, flags = [] } = {},
) {
  const given = (values = {}) => ({
    variables: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
  });
  const plans = { 'pr.json': plan(changes, given(variables)), 'main.json': theirs ?? plan(changes) };
  const cwd = repository(onMain, onBranch, { ...plans, ...untracked });
  const args = ['review', 'pr.json', '--baseline', 'main.json', '--base-ref', 'main', '--fail-on', 'any', ...flags];
  const { status, stdout, stderr } = await driftwatch([...args, '--format', 'markdown'], { cwd });
  const [inSight] = stdout.split('<details');
  const outcome = { 0: inSight.includes('hides these') ? 'unseen' : 'known', 2: 'yours' }[status] ?? stderr;
  return { outcome, inSight, stdout };
}

/** Strings with `§` for `$`, so that HCL's templates do not look like JavaScript's. */
const hcl = (text) => text.replaceAll('§', '$');
const user = (input, more = '') => hcl(`resource "x_y" "a" {\n  input = ${input}\n${more}}\n`);
const stamped = (part) => user(`"§{timestamp()} §{${part}}"`);

/** Each has `WORD` where the branches differ. */
const both = (files, word) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, hcl(text).replaceAll('WORD', word)]));
const edited = (files, options) => review(both(files, 'narrow'), both(files, 'wide'), options);

const MODULE = 'variable "v" {}\noutput "o" { value = var.v }\n';

it.each([
  ['the argument', { 'main.tf': stamped('"WORD"') }],
  ['a local', { 'main.tf': stamped('local.a'), 'l.tf': 'locals {\n  a = local.b\n  b = "WORD"\n}\n' }],
  ['a default', { 'main.tf': `${stamped('var.v')}variable "v" { default = "WORD" }\n` }],
  ['a variable file', { 'main.tf': `${stamped('var.v')}variable "v" {}\n`, 'terraform.tfvars': 'v = "WORD"\n' }],
  [
    'a module call',
    { 'main.tf': `${stamped('module.m.o')}module "m" {\n  source = "./m"\n  v = "WORD"\n}\n`, 'm/m.tf': MODULE },
  ],
  [
    "a module's output",
    {
      'main.tf': `${stamped('module.m.o')}module "m" { source = "./m" }\n`,
      'm/m.tf': 'output "o" { value = "WORD" }\n',
    },
  ],
  ['the version of a download', { 'main.tf': `${stamped('module.m.o')}module "m" { source = "git::x?ref=WORD" }\n` }],
  [
    'a template',
    { 'main.tf': user('templatefile("§{path.module}/t.tftpl", { at = timestamp() })'), 't.tftpl': 'WORD §{at}\n' },
  ],
  [
    'a data source that is read while planning',
    { 'main.tf': `${stamped('data.x_z.d.json')}data "x_z" "d" {\n  rule { action = "WORD" }\n}\n` },
  ],
  [
    'a folder that a data source reads',
    { 'main.tf': `${stamped('data.x_z.d.sum')}data "x_z" "d" { source_dir = "src" }\n`, 'src/a.js': 'WORD' },
  ],
  ['an override', { 'main.tf': stamped('1'), 'a_override.tf': stamped('"WORD"') }],
  ['JSON', { 'main.tf.json': JSON.stringify({ resource: { x_y: { a: { input: '§{timestamp()} WORD' } } } }) }],
])("an edit in %s is the author's", async (_, files) => {
  const { outcome, inSight } = await edited(files);
  expect([outcome, inSight]).toEqual(['yours', expect.stringContaining('is edited')]);
});

it.each([
  ['a comment', { 'main.tf': user('[\n    timestamp(), # WORD\n  ]') }],
  ['another local', { 'main.tf': `${stamped('local.a')}locals {\n  a = 1\n  b = "WORD"\n}\n` }],
  [
    'another key',
    { 'main.tf': `${user('local.all.a')}locals {\n  all = merge({ a = timestamp() }, { b = "WORD" })\n}\n` },
  ],
  [
    'the name of a local that holds the same',
    { 'main.tf': `${stamped('local.all[0]')}locals {\n  all = [local.WORD]\n  WORD = 1\n}\n` },
  ],
])('an edit in %s leaves it known', async (_, files) => {
  expect((await edited(files)).outcome).toBe('known');
});

it('a new instance is no edit of the others', async () => {
  const each = '  for_each = { for one in [{ name = "a", n = 1 }, { name = "WORD", n = 2 }] : one.name => one }\n';
  const files = { 'main.tf': user('"§{timestamp()} §{each.value.n}"', each) };
  expect((await edited(files, { changes: [hidden('x_y.a["a"]')] })).outcome).toBe('known');
});

it('the follower of a resource that is moved into a module stays known', async () => {
  const source = 'resource "x_y" "b" { input = timestamp() }\n';
  const moved = {
    'main.tf': `${user('"is §{module.m.o}"')}module "m" { source = "./m" }\n`,
    'm/m.tf': `${source}output "o" { value = x_y.b.input }\n`,
  };
  const { stdout } = await review({ 'main.tf': user('"is §{x_y.b.input}"') + source }, moved, {
    changes: [hidden('x_y.a'), hidden('module.m.x_y.b', { previous_address: 'x_y.b' })],
    theirs: plan([hidden('x_y.a'), hidden('x_y.b')]),
  });
  expect(stdout).toMatch(/1 change is yours; 2 were there before[\s\S]*is moved from/);
});

it("a provisioner on a known replacement is the author's", async () => {
  const provisioned = user('timestamp()', '  provisioner "local-exec" {\n    command = "make wipe"\n  }\n');
  const changes = [hidden('x_y.a', { forces: ['input'] })];
  const { outcome, inSight } = await review(
    { 'main.tf': user('timestamp()') },
    { 'main.tf': provisioned },
    { changes },
  );
  expect([outcome, inSight]).toEqual(['yours', expect.stringContaining('+    command = "make wipe"')]);
});

describe('what the code does not give', () => {
  const files = { 'main.tf': `${stamped('var.v')}variable "v" { default = "a" }\n` };
  const theirs = (value) => plan([hidden('x_y.a')], { variables: { v: { value } } });

  it.each([
    ['known', 'the plan has the default', { variables: { v: 'a' } }],
    ['unseen', 'a `-var` overrules it', { variables: { v: 'b' } }],
    ['known', 'both plans have one `-var`', { variables: { v: 'b' }, theirs: theirs('b') }],
    ['yours', 'their `-var`s differ', { variables: { v: 'b' }, theirs: theirs('c') }],
    ['unseen', 'the pipeline wrote its file', { variables: { v: 'b' }, untracked: { 'ci.auto.tfvars': 'v = "b"' } }],
  ])('a variable is %s if %s', async (outcome, _, options) => {
    expect((await review(files, {}, options)).outcome).toBe(outcome);
  });

  it.each([
    ['a condition', 'var.v == "b" ? "WORD" : "x"'],
    ['a key', '{ a = "x", b = "WORD" }[var.v]'],
  ])('a `-var` decides %s', async (_, value) => {
    const code = { 'main.tf': `${stamped('local.a')}variable "v" { default = "a" }\nlocals { a = ${value} }\n` };
    for (const main of [theirs('b'), undefined])
      expect((await edited(code, { variables: { v: 'b' }, theirs: main })).outcome).toBe('yours');
  });

  it('a file that the pipeline builds stays in sight', async () => {
    const options = { untracked: { 'app.zip': 'x' } };
    expect((await review({ 'main.tf': stamped('filesha256("app.zip")') }, {}, options)).outcome).toBe('unseen');
  });

  it('so does all, where the folder has other code', async () => {
    const { outcome, inSight } = await review({ 'main.tf': 'resource "x_y" "other" {}\n' }, {});
    expect([outcome, inSight]).toEqual(['unseen', expect.stringContaining('The code was not compared')]);
  });
});

describe('the diff of the code', () => {
  it('has the changed line, and no literal or comment of those around it', async () => {
    const { inSight } = await edited({
      'main.tf': user('jsonencode({\n    at = timestamp() # tulip\n    may = "WORD"\n    key = "daisy"\n  })'),
    });
    expect(inSight).toContain('-    may = "narrow"\n+    may = "wide"\n');
    expect(inSight).not.toMatch(/tulip|daisy/);
  });

  it.each([
    ['a variable file', { 'main.tf': `${stamped('var.v')}variable "v" {}\n`, 'terraform.tfvars': 'v = "WORD"\n' }],
    [
      'a sensitive default',
      { 'main.tf': `${stamped('var.v')}variable "v" {\n  default = "WORD"\n  sensitive = true\n}\n` },
    ],
    ['what is marked further on', { 'main.tf': `${stamped('sensitive(local.a)')}locals { a = "WORD" }\n` }],
    ['a template', { 'main.tf': user('templatefile("t", { at = timestamp() })'), t: 'echo WORD | passwd §{at}\n' }],
    ['a generated file', { 'main.tf': `# Generated, do not edit\n${stamped('"WORD"')}` }],
  ])('shows no value of %s', async (_, files) => {
    const { outcome, stdout } = await edited(files);
    expect([outcome, /narrow|wide/.test(stdout)]).toEqual(['yours', false]);
  });
});

describe('the settings', () => {
  const RULE = { 'driftwatch.config.json': JSON.stringify({ ignore: [{ address: '*', reason: 'any' }] }) };
  const options = { changes: [change('x_y.a', { n: 1 }, { n: 2 })], theirs: plan() };

  it("are the target branch's", async () => {
    expect((await review({}, RULE, options)).outcome).toBe('yours');
    expect((await review(RULE, { 'driftwatch.config.json': null }, options)).outcome).toBe('known');
  });

  it('and so is the knowledge, whose faults name the branch', async () => {
    const onMain = {
      'driftwatch.config.json': '{"knowledge": ["facts/own.yaml"]}',
      'facts/own.yaml': '- kind: none\n',
    };
    expect((await review(onMain, { 'facts/own.yaml': '[]\n' }, options)).outcome).toMatch(/main:facts.own\.yaml:1/);
  });
});

it('a checkout without the branch is told how to fetch it', async () => {
  const { outcome } = await review({}, {}, { flags: ['--base-ref', 'origin/release'] });
  expect(outcome).toContain('git fetch origin +refs/heads/release:refs/remotes/origin/release');
});
