import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { change } from '../support/plans.js';
import { History, REPEATED_FORMS } from './in-memory.js';

const digest = (run, form = 'hex') => createHash('sha256').update(String(run)).digest(form);
const uuid = (run) => digest(run).replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
const time = (run) => `2026-11-1${run}T10:15:00Z`;
const dated = (run) => `2026111${run}-1015`;
const script = (...lines) =>
  ['#!/bin/sh', ...lines, ...Array.from({ length: 40 }, (_, at) => `echo step ${at} of many`), ''].join('\n');
const base64 = (text) => Buffer.from(text).toString('base64');

const COMMITS = { new: (run) => `commit${run}`, same: () => 'commit', none: () => undefined };

async function statesAfter(form, commits, valuesIn) {
  const history = new History(form);
  await history.repeat(
    5,
    (run) => [change('x_y.z', valuesIn(run), valuesIn(run + 1))],
    (run) => ({ apply: true, commit: COMMITS[commits](run) }),
  );
  return history.states();
}

describe.each(REPEATED_FORMS)('in %s', (form) => {
  // The last column: with which commits it is churn.
  it.each([
    [
      'a version in a script with a constant UUID',
      (run) => ({ user_data: script(`TENANT=${uuid(0)} install 1.${run}`) }),
      [],
    ],
    [
      'a version in a script with a constant time',
      (run) => ({ user_data: script(`# since ${time(0)}`, `V=${run}`) }),
      [],
    ],
    [
      'a version and its checksum in a script',
      (run) => ({ user_data: script(`get 1.${run}`, `check ${digest(run)}`) }),
      [],
    ],
    ['a dated image in a script', (run) => ({ user_data: script(`docker run example.com/shop:${dated(run)}`) }), []],
    ['a dated image tag in YAML', (run) => ({ values: `image:\n  tag: "${dated(run)}"\nreplicas: 2\n` }), []],
    ['a dated image tag', (run) => ({ image_tag: dated(run) }), []],
    ['a group that gains members', (run) => ({ members: Array.from({ length: run + 1 }, (_, at) => uuid(at)) }), []],
    ['a group that loses members', (run) => ({ members: Array.from({ length: 9 - run }, (_, at) => uuid(at)) }), []],
    [
      'a versioned key with its hash',
      (run) => ({ s3_key: `app-1.${run}.zip`, source_code_hash: digest(run, 'base64') }),
      [],
    ],
    [
      'a dated key with its hash',
      (run) => ({ s3_key: `app-${dated(run)}.zip`, source_code_hash: digest(run, 'base64') }),
      [],
    ],
    ['a build number in the path of an origin', (run) => ({ origin_path: `/builds/104${run}` }), []],
    ['a version in a path in a trigger', (run) => ({ triggers: { tool: `/opt/tool-1.${run}/bin/run` } }), []],
    ['a dated artefact', (run) => ({ s3_key: `releases/app-${dated(run)}.zip` }), ['same']],
    ['an artefact under a UUID', (run) => ({ s3_key: `builds/${uuid(run)}/app.jar` }), ['same']],
    ['a member that is swapped', (run) => ({ members: ['owner', uuid(run)] }), ['same']],
    ['a compact time in a tag called Build', (run) => ({ tags: { Build: dated(run) } }), ['same']],
    ['a timestamp in a tag called Build', (run) => ({ tags: { Build: time(run) } }), ['same', 'none']],
    ['a timestamp beside a release', (run) => ({ release: `1.${run}`, tags: { At: time(run) } }), ['same', 'none']],
    ['a timestamp in a long script', (run) => ({ user_data: script(`# made ${time(run)}`) }), ['same', 'none']],
    ['a timestamp in a script in base64', (run) => ({ user_data: base64(script(`# ${time(run)}`)) }), ['same', 'none']],
    [
      'a timestamp in a document',
      (run) => ({ body: JSON.stringify({ version: time(run), id: uuid(0) }) }),
      ['same', 'none'],
    ],
    ['a UUID in a script', (run) => ({ user_data: script(`NONCE=${uuid(run)}`) }), ['same', 'none']],
    ['a hash alone', (run) => ({ source_code_hash: digest(run, 'base64') }), ['same', 'none']],
    ['a temporary folder', (run) => ({ command: `sh /tmp/job-${run}x/run.sh` }), ['same', 'none']],
    [
      "a job's path in a trigger",
      (run) => ({ triggers: { run: `sh /builds/41${run}/infra/a.sh` } }),
      ['new', 'same', 'none'],
    ],
    [
      "a job's path on Windows",
      (run) => ({ triggers: { dir: `D:\\agent\\_work\\${run}\\s` } }),
      ['new', 'same', 'none'],
    ],
  ])('%s', async (_, valuesIn, churnsWith) => {
    for (const commits of Object.keys(COMMITS)) {
      const expected = churnsWith.includes(commits) ? ['open churning x_y.z'] : [];
      expect(await statesAfter(form, commits, valuesIn), `with ${commits} commits`).toEqual(expected);
    }
  });

  it.each([
    ['as it is', (now) => now],
    ['formatted to the minute', (now) => now.replace(/\D/g, '').slice(0, 12)],
  ])("the plan's own time, %s, is churn beside a release with every commit", async (_, written) => {
    const history = new History(form);
    const values = (run, now) => ({ user_data: script(`# build ${written(now)}`, `install 1.${run}`) });
    const changes = (run, now) => [change('x_y.z', values(run, time(run)), values(run + 1, now))];
    await history.repeat(3, changes, (run) => ({ apply: true, commit: `commit${run}` }));
    expect(history.states()).toEqual(['open churning x_y.z']);
  });

  it('an artefact that was built some minutes before each plan is a release', async () => {
    const history = new History(form);
    const key = (now, minutes) => ({ s3_key: `app-${new Date(Date.parse(now) - minutes * 60_000).toISOString()}.zip` });
    const changes = (_, now) => [change('x_y.z', key(now, 63), key(now, 3))];
    await history.repeat(5, changes, (run) => ({ apply: true, commit: `commit${run}` }));
    expect(history.states()).toEqual([]);
  });

  it('a timestamp is found though no apply ever moves the old value', async () => {
    const history = new History(form);
    const changes = (run) => [
      change('x_y.z', { user_data: script('install 1') }, { user_data: script('install 2', `# ${time(run)}`) }),
    ];
    await history.repeat(3, changes, { commit: 'same' });
    expect(history.states()).toEqual(['open churning x_y.z']);
  });

  it('a release in the same script does not end its churn, and taking the time out does', async () => {
    const history = new History(form);
    const values = (run, version) => ({ user_data: script(`# ${time(run)}`, `install ${version}`) });
    await history.repeat(3, (run) => [change('x_y.z', values(run, 1), values(run + 1, 1))], { apply: true });
    await history.run([change('x_y.z', values(3, 1), values(4, 2))], { apply: true });
    expect(history.states()).toEqual(['open churning x_y.z']);
    await history.run([change('x_y.z', values(4, 2), values(4, 3))]);
    expect(history.findings()).toMatchObject([{ status: 'resolved', resolution: { reason: 'ordinary' } }]);
  });

  it('an unknown value behind releases is quiet, though its script holds a constant UUID', async () => {
    const history = new History(form);
    const changes = (run) => [
      change('x_y.build', { release: `1.${run}` }, { release: `1.${run + 1}` }, { forces: ['release'] }),
      change('x_y.z', { content: `join ${uuid(0)} at build ${run}` }, {}, { unknown: { content: true } }),
    ];
    await history.repeat(5, changes, (run) => ({ apply: true, commit: `commit${run}` }));
    expect(history.states()).toEqual([]);
  });
});
