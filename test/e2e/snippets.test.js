import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diagnose } from '../../lib/analysis/diagnose.js';
import { fixturePath, folderWith, read } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';
import { wordedChange } from '../support/worded.js';
import { awsEnv, run, tool } from './tools.js';

/** Every snippet of a plan's advice, before and after an apply, and each `ignore_changes` that its words spell out. */
async function snippetsOf(content) {
  const { plans } = await read(content).catch(() => ({ plans: [] }));
  // Masking only leaves snippets out.
  const changes = plans.flatMap((one) => diagnose(one, undefined, { showValues: true }).changes.map(wordedChange));
  const advice = changes.flatMap((one) => [one, ...one.attributes]).flatMap((one) => [one, one.survivor ?? one]);
  return advice.flatMap(({ hcl, fix }) => {
    const entry = /add `([^`]+)` to `ignore_changes`/.exec(fix)?.[1];
    return [hcl ?? [], entry ? `lifecycle {\n  ignore_changes = [${entry}]\n}` : []].flat();
  });
}

const recorded = readdirSync(fixturePath(), { recursive: true })
  .filter((file) => /plan\.(?:json|txt)$/.test(file))
  .map((file) => readFileSync(fixturePath(file)));

const awkward = fc
  .array(fc.constantFrom(...'aZ9 -_./:"\\$%{}#=`\'é🚀\n\t\b\f\u202e', '${', '%{', '$${', '%%{', 'for', '//', '/*'), {
    minLength: 1,
    maxLength: 5,
  })
  .map((parts) => parts.join(''));

/** Each rule that quotes a value or a path, with keys and values that HCL gives a meaning to. */
const madeUp = fc.sample(fc.tuple(awkward, awkward), { seed: 1, numRuns: 300 }).map(([key, value]) => {
  const outside = change(
    'x_y.outside',
    { name: 'a', labels: { [key]: 'a' } },
    { name: value, labels: { [key]: value } },
  );
  return plan(
    [
      change('aws_sqs_queue.tagged', { tags: { [key]: value } }, { tags: {} }),
      change('aws_elasticsearch_domain.filled', { advanced_options: { [key]: value } }, { advanced_options: {} }),
      change('x_y.nested', { a: [{ [key]: { [value]: 1, [key]: [true] } }] }, { a: [{ [key]: {} }] }),
      change('x_y.top', { [key]: value }, { [key]: null }),
      change('x_y.ordered', { zones: [key, value] }, { zones: [value, key] }),
      change('x_y.trimmed', { note: value }, { note: `${value}\n` }),
      change('x_y.outside', outside.change.after, outside.change.before),
    ],
    { resource_drift: [outside] },
  );
});

const volatile = ['2027-01-04T10:00:00Z', '3f2504e0-4f89-41d3-9a0c-0305e82c3301'].map((old) =>
  textPlan('x_y.z', `~ triggers = {\n~ "run" = "${old}" -> (known after apply)\n}`),
);

it('every snippet that advice can print is valid HCL, laid out as terraform fmt wants it', async () => {
  const snippets = new Set();
  for (const content of [...recorded, ...madeUp, ...volatile])
    for (const one of await snippetsOf(content)) snippets.add(one);
  const all = [...snippets].join('\n');
  for (const kind of ['lifecycle {', 'locals {', '"time_static"', '"random_uuid"', '# Keep the other keys.', '$${'])
    expect(all).toContain(kind);
  // A snippet cannot know which variables the user has.
  expect(all).not.toMatch(/= var\./);

  const folder = folderWith(Object.fromEntries([...snippets].map((snippet, at) => [`${at}.tf`, `${snippet}\n`])));
  const { status, stdout, stderr } = await run(tool('terraform'), ['fmt', '-check', '-no-color'], {
    cwd: folder,
    env: awsEnv('http://127.0.0.1:1'),
  });
  const misformatted = stdout.split('\n').flatMap((file) => (file ? readFileSync(join(folder, file), 'utf8') : []));
  expect({ status, misformatted }, stderr).toEqual({ status: 0, misformatted: [] });
});
