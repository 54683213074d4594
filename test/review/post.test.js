import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { keepComment, pullRequestOf } from '../../lib/adapters/pull-requests/sticky-comment.js';
import { driftwatch } from '../support/cli.js';
import { startCodeHost, TOKEN } from '../support/code-hosts.js';
import { folderWith } from '../support/fixtures.js';
import { json } from '../support/http.js';
import { change, plan } from '../support/plans.js';
import { sized } from '../support/seeds.js';
import { skipWaits } from '../support/waits.js';

let waits;
beforeEach(() => {
  waits = skipWaits();
});

const keep = (host, stack, text, env) => keepComment(pullRequestOf({ ...host.env, ...env }), stack, () => text);
const textsOf = (host) =>
  host.comments.filter(({ author }) => author === host.self).map(({ body }) => body.split('\n')[1]);

describe.each(['github', 'gitlab'])('on %s', (name) => {
  it('each stack has one comment, which is found behind many others and edited', async () => {
    const host = await startCodeHost(name);
    for (let at = 0; at < 230; at++) host.add(at % 50 ? 'someone' : null, 'Looks good');
    for (const [stack, text] of [
      ['a', 'one'],
      ['b', 'two'],
      ['a', 'three'],
    ])
      await keep(host, stack, text);
    expect(textsOf(host)).toEqual(['three', 'two']);
  });

  it("someone else's comment with the marker is left alone", async () => {
    const host = await startCodeHost(name);
    await keep(host, 'a', 'one');
    host.comments[0].author = 'someone';
    await keep(host, 'a', 'two');
    expect([host.comments[0].body.endsWith('one'), textsOf(host)]).toEqual([true, ['two']]);
  });

  it('a post that is made and then answered with an error is not made twice', async () => {
    const host = await startCodeHost(name);
    host.trouble = ({ method }, answer) => (method === 'POST' && answer() ? json({}, 502) : undefined);
    await keep(host, 'a', 'one');
    expect(textsOf(host)).toEqual(['one']);
  });

  it('a rate limit is waited out, unless it is long', async () => {
    const host = await startCodeHost(name);
    const asked = ['1'];
    host.trouble = () =>
      asked.length > 0 ? { status: name === 'github' ? 403 : 429, headers: { 'retry-after': asked.pop() } } : undefined;
    await keep(host, 'a', 'one');
    asked.push('3600');
    await expect(keep(host, 'a', 'two')).rejects.toMatchObject({ name: 'CannotPost' });
    expect(textsOf(host)).toEqual(['one']);
  });

  it('a refused token is named by its cause, and never quoted', async () => {
    const host = await startCodeHost(name);
    const error = await keep(host, 'a', 'one', { GITHUB_TOKEN: 'wrong\nsecret', GITLAB_TOKEN: 'wrong-secret' }).catch(
      (one) => one,
    );
    expect([error.name, error.message.includes('secret')]).toEqual(['CannotPost', false]);
  });
});

it('on GitLab, a comment behind a short page and an empty one is found', async () => {
  const host = await startCodeHost('gitlab');
  for (let at = 0; at < 200; at++) host.add('someone', 'Looks good').internal = at >= 99;
  for (const text of ['one', 'two']) await keep(host, 'a', text);
  expect(textsOf(host)).toEqual(['two']);
});

it("GitHub's secondary rate limit, a 403 with no header, is waited out for a minute and is no lack of permission", async () => {
  const host = await startCodeHost('github');
  let limited = 1;
  host.trouble = ({ method }) =>
    method !== 'GET' && limited-- > 0 ? json({ message: 'You have exceeded a secondary rate limit.' }, 403) : undefined;
  waits.length = 0;
  await keep(host, 'a', 'one');
  expect([waits, textsOf(host)]).toEqual([[60_000], ['one']]);
  limited = Number.POSITIVE_INFINITY;
  await expect(keep(host, 'a', 'two')).rejects.toThrow(/^GitHub is limiting the rate of requests$/);
});

const described = (address, text) => change(address, { id: 'a', description: 'old' }, { id: 'a', description: text });
const review = (files, env, ...flags) =>
  driftwatch(['review', 'pr.json', '--baseline', 'main.json', '--stack', 'app', '--post', ...flags], {
    cwd: folderWith({ 'main.json': plan(), ...files }),
    env,
  });

it('a plan of very many changes fits a comment, which counts them all', async () => {
  const many = sized(500, 5000);
  const host = await startCodeHost('github');
  const changes = Array.from({ length: many }, (_, at) => described(`x_y.a["${'name '.repeat(20)}${at}"]`, 'new'));
  const { status } = await review({ 'pr.json': plan(changes) }, host.env);
  expect([status, textsOf(host)]).toEqual([0, [`### \`app\`: ${many} changes are yours`]]);
  expect(host.comments[0].body).toMatch(/and \d+ more/);
});

it('on a fork, the summary and annotations take its place, and the job goes on', async () => {
  const host = Object.assign(await startCodeHost('github'), { readOnly: true });
  const summary = join(folderWith(), 'summary.md');
  const {
    status,
    stderr,
    json: printed,
  } = await review(
    { 'pr.json': plan([described('x_y.a["50%"]', 'new')]) },
    { ...host.env, GITHUB_STEP_SUMMARY: summary },
    '--json',
  );
  expect([status, printed.plans.length]).toEqual([0, 1]);
  expect(readFileSync(summary, 'utf8')).toContain('1 change is yours');
  expect(stderr).toContain('pull-requests: write');
  expect(stderr).toContain('\n::warning title=driftwatch%3A app (medium)::x_y.a["50%25"] is updated: description\n');
  expect(stderr).not.toContain(TOKEN);
});

it('the annotations start with the worst change, and count those that GitHub would not show', async () => {
  const host = Object.assign(await startCodeHost('github'), { readOnly: true });
  const edits = Array.from({ length: 12 }, (_, at) => described(`x_y.a${at}`, 'new'));
  const destroyed = change('aws_db_instance.main', { id: 'main' }, null, { actions: ['delete'] });
  const env = { ...host.env, GITHUB_STEP_SUMMARY: join(folderWith(), 'summary.md') };
  const warnings = (await review({ 'pr.json': plan([...edits, destroyed]) }, env)).stderr.match(/^::warning.*/gm);
  expect([warnings.length, warnings[0], warnings[9]]).toEqual([
    10,
    expect.stringContaining('aws_db_instance.main is destroyed'),
    "::warning title=driftwatch::and 4 more changes in the job's summary",
  ]);
});

it('a plan that cannot be read takes the place of the last comment, and fails', async () => {
  const host = await startCodeHost('gitlab');
  await review({ 'pr.json': plan() }, host.env);
  const { status } = await review({ 'pr.json': plan([described('x_y.a', 'new')]).slice(0, -40) }, host.env);
  expect([status, textsOf(host)]).toEqual([1, [expect.stringContaining('could not be read')]]);
});

it("a plan's text mentions nobody, links nowhere and commands nothing", async () => {
  const host = await startCodeHost('gitlab');
  const hostile = 'a\n/merge\n::error::x ##[error]y\n```\n@all [here](https://example.com) </details><img src=x>';
  const { stdout } = await review(
    { 'pr.json': plan([described(`x_y.a[${JSON.stringify(hostile)}]`, hostile)]) },
    host.env,
  );
  const { body } = host.comments[0];
  for (const text of [body, stdout]) expect(text).not.toMatch(/^\s*::|^\/|##\[/m);
  const outsideCode = body.replace(/^(`{3,})\w*\n[\s\S]*?\n\1$/gm, '').replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  expect(body).toContain('@all');
  expect(outsideCode).not.toMatch(/@all|example\.com|<img/);
});
