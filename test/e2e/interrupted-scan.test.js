import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { CLI, driftwatch, startDriftwatch } from '../support/cli.js';
import { folderWith, recorded } from '../support/fixtures.js';

it('a scan that is killed again and again loses nothing', async () => {
  const files = ['a', 'b', 'c', 'd', 'e', 'f'].flatMap((stack) =>
    recorded('outside-changes').map(([name, body]) => [`${stack}/${name}`, body]),
  );
  const [folder, state] = [folderWith(files), folderWith()];
  let kills = 0;
  for (let patience = 60; ; patience *= 1.2) {
    const scan = startDriftwatch(['scan', folder, '--state', state, '--json']);
    const ended = once(scan, 'exit');
    await Promise.race([ended, setTimeout(patience).then(() => scan.kill('SIGKILL'))]);
    const [status, signal] = await ended;
    if (!signal) expect(status, scan.output).toBe(0);
    if (!signal) break;
    kills++;
  }
  expect(kills).toBeGreaterThan(0);
  expect((await driftwatch(['scan', folder, '--state', state, '--json'])).json).toEqual(
    (await driftwatch(['scan', folder, '--json'])).json,
  );
});

// A limit on the size of files fails a write as a full disk does: at the lock, at the new table, and in mid-scan.
it.each([0, 2, 80])('a disk that is full after %i blocks gives a plain message, and loses nothing', async (blocks) => {
  const scan = ['scan', 'examples/runs', '--state', folderWith(), '--json'];
  const full = spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, CLI, ...scan], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(full).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^The disk is full, so [^\n]+\n$/),
  });
  const summary = ({ json }) => json.findings.map(({ id, kind, status }) => [id, kind, status]);
  const [resumed, clean] = await Promise.all([driftwatch(scan), driftwatch(['scan', 'examples/runs', '--json'])]);
  expect(summary(resumed)).toEqual(summary(clean));
});
