import { describe, expect, it } from 'vitest';
import { keepWhatHolds, patchesOf } from '../../lib/check/patches.js';
import { driftwatchProcess } from '../support/cli.js';
import { cleanStack, planWith, repositoryWith, treeOf } from './support.js';

const MODULE = 'resource "terraform_data" "a" {\n  input = timestamp()\n}\n';
const ADDRESS = 'module.m.terraform_data.a';
const stamp = [
  ADDRESS,
  'update',
  { id: 'a', input: '2026-03-04T05:06:07Z' },
  { id: 'a' },
  { after_unknown: { input: true } },
];
const clock = ['module.m.time_static.input', 'create', null, {}];
const size = (after) => ['terraform_data.size', 'update', { input: 1 }, { input: after }];

const caller = (name, plan, patched) => ({
  [`${name}/main.tf`]:
    'module "m" {\n  source = "../modules/shared"\n}\nresource "terraform_data" "size" {\n  input = 2\n}\n',
  [`${name}/plan.json`]: planWith(...plan),
  [`${name}/patched.json`]: planWith(...patched),
});

/** `stuck` has the diff, and `quiet` calls the same module without it. */
const sharing = (files) =>
  repositoryWith({
    unpatched: 'timestamp()',
    'modules/shared/main.tf': MODULE,
    ...caller('stuck', [stamp], [stamp, clock]),
    ...caller('quiet', [size(2)], [size(2), clock]),
    ...cleanStack('apart'),
    ...files,
  });

const plansOf = (repository) =>
  repository
    .calls()
    .flatMap((call) => (call.includes(' plan ') ? call.split(' ')[0] : []))
    .sort();

it('writes a patch once, and plans every stack that can read it, also outside --stack', async () => {
  const repository = sharing();
  const { status, json } = await repository.check('--write', '--all', '--json', '--stack', 'stuck', '--stack', 'apart');
  expect([status, json.causes[0].patches]).toMatchObject([0, [{ written: true, files: ['modules/shared/main.tf'] }]]);
  expect(repository.read('modules/shared/main.tf').match(/resource "time_static"/g)).toHaveLength(1);
  expect(plansOf(repository)).toEqual(['apart', 'quiet', 'quiet', 'stuck', 'stuck']);
});

it('takes a patch back on Ctrl-C while it is tried', async () => {
  const { cwd, env } = sharing({
    'quiet/on-plan': 'grep -q timestamp ../modules/shared/main.tf || { kill -INT $PPID; sleep 60; }',
  });
  const before = treeOf(cwd);
  const result = await driftwatchProcess(['check', '--write', '--all'], { cwd, env });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('interrupted') });
  expect(treeOf(cwd)).toEqual(before);
});

it('leaves a patch that needs review to --all', async () => {
  const repository = sharing();
  expect((await repository.check('--write')).stdout.trim()).toMatch(/driftwatch check --write --all$/);
  expect(repository.read('modules/shared/main.tf')).toBe(MODULE);
});

describe('keeps no patch with which a stack without the diff', () => {
  const withOutput = JSON.stringify({
    ...JSON.parse(planWith(size(2))),
    output_changes: { url: { actions: ['update'], before: 1, after: 2 } },
  });
  it.each([
    [
      'destroys something',
      caller('quiet', [], [[ADDRESS, 'delete create', { input: 1 }, { input: 2 }]]),
      `would replace \`${ADDRESS}\``,
    ],
    ['changes something', caller('quiet', [], [stamp]), `would change \`${ADDRESS}\``],
    [
      'creates what the patch does not add',
      caller('quiet', [], [['time_static.other', 'create', null, {}]]),
      'would create',
    ],
    [
      'plans another value for a waiting change',
      caller('quiet', [size(2)], [size(3)]),
      'would change `terraform_data.size`',
    ],
    ['changes an output', { 'quiet/patched.json': withOutput }, 'would change `output.url`'],
    [
      'no longer plans',
      { 'quiet/on-plan': 'grep -q timestamp ../modules/shared/main.tf || exit 1' },
      'no longer plans',
    ],
    ['cannot be planned at all', { 'quiet/on-plan': 'exit 1' }, 'could not be planned'],
  ])('%s', async (_, files, words) => {
    const repository = sharing(files);
    const before = treeOf(repository.cwd);
    const { json } = await repository.check('--write', '--all', '--json');
    expect(json.causes[0].patches).toMatchObject([{ written: false, outcome: expect.stringContaining(words) }]);
    expect(treeOf(repository.cwd)).toEqual(before);
  });
});

it('has no patch where stacks want different text in one place', () => {
  const wants = (name, text, start = 0) => ({
    stack: { name },
    patch: { safety: 'safe', edits: [{ file: { path: 'm.tf' }, start, end: start, text }] },
  });
  expect(patchesOf({ reaches: [wants('a', '"eu"'), wants('b', '"us"')] })).toBeUndefined();
  expect(patchesOf({ reaches: [wants('a', '"eu"'), wants('b', '"eu"')] })).toHaveLength(1);
  expect(patchesOf({ reaches: [wants('a', 'x'), wants('a', 'y'), wants('b', 'y'), wants('c', 'z', 9)] })).toHaveLength(
    3,
  );
});

it('keeps the other patches where one is refused', async () => {
  const objections = await keepWhatHolds([1, 2, 3, 4, 5], async (kept, more) =>
    [...kept, ...more].includes(4) ? 'no' : undefined,
  );
  expect([...objections].map(([patch, objection]) => objection ?? patch)).toEqual([1, 2, 3, 'no', 5]);
});
