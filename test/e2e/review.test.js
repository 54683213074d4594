// Seeded pull requests, planned and applied by real Terraform. What an apply leaves behind is the truth.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { writeFiles } from '../support/fixtures.js';
import { isLong, sized } from '../support/seeds.js';
import { Dice } from '../world/dice.js';
import { codeWith, IDLE_KNOBS, KNOBS } from './pull-requests.js';
import { succeed, tool, workspace } from './tools.js';

const FIRST_SEED = Number(process.env.SEED ?? (isLong ? Date.now() : 1));
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? sized(8, 200)) }, (_, at) => FIRST_SEED + at);

const { directory, env } = workspace('terraform', 'http://127.0.0.1:1');
const cwd = join(directory, 'repository');
const [STATE, APPLIED] = [join(cwd, 'terraform.tfstate'), join(directory, 'applied.tfstate')];
const terraform = (...args) => succeed(tool('terraform'), [...args, '-no-color'], { cwd, env });
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd, stdio: 'pipe' });

/** What is new in every apply is left out, but for whether the database is still the same one. */
function stateLeft() {
  const { resources, outputs } = JSON.parse(readFileSync(STATE, 'utf8'));
  const database = ({ resources: all }) => all.find(({ name }) => name === 'database').instances[0].attributes.id;
  const keepsDatabase = database({ resources }) === database(JSON.parse(readFileSync(APPLIED, 'utf8')));
  const isFresh = (key) => ['id', 'result', 'bcrypt_hash'].includes(key);
  const all = { resources, outputs, keepsDatabase, ran: existsSync(join(cwd, 'ran')) };
  return JSON.stringify(all, (key, value) => (isFresh(key) ? undefined : value)).replace(
    /\d{4}-[\d-]+T[\d:]+Z/g,
    'now',
  );
}

/** Plans and applies this code on the state that the target branch starts from. */
async function play(knobs, file) {
  writeFiles(cwd, codeWith(knobs));
  cpSync(APPLIED, STATE);
  rmSync(join(cwd, 'ran'), { force: true });
  await terraform('plan', '-out=tfplan');
  writeFileSync(join(cwd, file), await succeed(tool('terraform'), ['show', '-json', 'tfplan'], { cwd, env }));
  await succeed(tool('terraform'), ['apply', 'tfplan'], { cwd, env });
  return stateLeft();
}

let onMain;

beforeAll(async () => {
  // The target branch has a release waiting, which a pull request may supersede or cancel.
  writeFiles(cwd, codeWith({ revision: '"r0"' }));
  await terraform('init');
  await terraform('apply', '-auto-approve');
  cpSync(STATE, APPLIED);
  onMain = await play({}, 'main.json');
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message', 'Main');
  writeFiles(directory, { 'drop/app/1.plan.json': readFileSync(join(cwd, 'main.json')) });
  await driftwatch(['scan', 'drop', '--state', 'state'], { cwd: directory });
  return () => rmSync(directory, { recursive: true });
});

/** Idle edits, and in five of six one that matters: beside a second, a missed one would go unnoticed. */
function editsFor(seed) {
  const dice = new Dice(seed);
  const turn = ([name, [, ...others]]) => [name, dice.pick(others)];
  const idle = Object.entries(IDLE_KNOBS).filter(() => dice.chance(60));
  return Object.fromEntries(
    [...idle, ...(seed % 6 === 0 ? [] : [Object.entries(KNOBS)[seed % Object.keys(KNOBS).length]])].map(turn),
  );
}

it.each(SEEDS)("a review has an entry of the author's just if the apply ends otherwise (seed %i)", async (seed) => {
  const edits = editsFor(seed);
  const matters = (await play(edits, 'pr.json')) !== onMain;
  expect(matters, JSON.stringify(edits)).toBe(Object.keys(edits).some((name) => name in KNOBS));

  const against = new Dice(`${seed} baseline`).chance(50)
    ? ['--baseline', 'main.json']
    : ['--stack', 'app', '--state', join(directory, 'state')];
  const flags = ['--base-ref', 'main', '--fail-on', 'any', '--format', 'markdown'];
  const { status, stdout, stderr } = await driftwatch(['review', 'pr.json', ...against, ...flags], { cwd });
  const [inSight] = stdout.split('<details');
  const said = `${JSON.stringify(edits)}\n${inSight}${stderr}`;
  expect([status, /^#### \S+ (?:low|medium|high|critical): /m.test(inSight)], said).toEqual([matters ? 2 : 0, matters]);
  expect(inSight, said).not.toContain('hides these');
  expect(stdout).not.toContain('open sesame');
});
