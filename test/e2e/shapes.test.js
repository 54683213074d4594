import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { change, fixed, planWith, UNKNOWN } from '../fix/support.js';
import { NOW, OTHER_WORKSPACE, PINNED, SECOND_ROOT, STATE, shapeOf, TROUBLES, VARIABLES } from './shapes.js';
import { workspace } from './tools.js';

const SHAPES = 200;
/** `SEEDS=1-50` is a long run. */
const [FIRST, LAST = FIRST] = (process.env.SEEDS ?? '1').split('-').map(Number);
const RUNS = Array.from({ length: LAST - FIRST + 1 }, (_, at) => FIRST + at).flatMap((seed) =>
  Object.entries(TROUBLES).map(([cause, trouble]) => [cause, seed, trouble]),
);

/** The same code with no provider: every resource is a `terraform_data`, and what a provider gives is written out. */
const withoutProviders = (code, { type, attribute }) =>
  code
    .replace(/resource "(?:aws_kms_key|time_static)" "\w+" \{[^}]*\}/g, '')
    .replace(/aws_kms_key\.k\.(\w+)/g, (_, name) => JSON.stringify(STATE['aws_kms_key.k'][name]))
    .replace(/time_static\.\w+\.rfc3339/g, `"${PINNED}"`)
    .replaceAll('timestamp()', `"${NOW}"`)
    .replace(/ignore_changes = .*/g, '')
    .replaceAll(`resource "${type}" "`, 'resource "terraform_data" "troubled_')
    .replace(new RegExp(`^  ${attribute} +=`, 'gm'), '  input =');

/** What Terraform makes of the code: each resource's value by its address, in two workspaces and in the second root. */
async function evaluated(shapes, trouble) {
  const { directory, run } = workspace('terraform', undefined, []);
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const variables = { 'variables.tf': VARIABLES, [`${SECOND_ROOT}/variables.tf`]: VARIABLES };
  for (const [path, code] of Object.entries(Object.assign(variables, ...shapes.map(({ files }) => files)))) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), withoutProviders(code, trouble));
  }
  for (const [path, target] of shapes.flatMap(({ links }) => Object.entries(links)))
    symlinkSync(join(directory, target), join(directory, path));
  writeFileSync(join(directory, 'other.json'), JSON.stringify(OTHER_WORKSPACE));
  const valuesIn = async (root, ...flags) => {
    const there = (...args) => run(`-chdir=${root}`, ...args);
    await there('get');
    await there('plan', '-no-color', '-out=tfplan', ...flags);
    const changes = JSON.parse(await there('show', '-json', 'tfplan')).resource_changes ?? [];
    const named = (address) => address.replace('terraform_data.troubled_', `${trouble.type}.`);
    return new Map(
      changes.map(({ address, change: { after } }) => [named(address), after.input ?? after.triggers_replace]),
    );
  };
  return {
    here: await valuesIn('.'),
    'in the other workspace': await valuesIn('.', '-var-file=other.json'),
    'in the second root': await valuesIn(SECOND_ROOT),
  };
}

/** What the service makes of a resource's value. */
function returned(address, value, trouble) {
  if (!address.includes(`${trouble.type}.`)) return value;
  if (trouble.attribute !== 'tags') return value === trouble.planned ? trouble.returned : value;
  const tags = Object.entries(value).map(([key, tag]) => [key, tag === trouble.planned ? trouble.returned : tag]);
  return Object.fromEntries(tags.filter(([, tag]) => tag !== null));
}

function planOf(values, trouble) {
  const [changes, state] = [[], { ...STATE }];
  for (const [address, value] of values) {
    const attribute = address.includes('terraform_data.') ? 'triggers_replace' : trouble.attribute;
    const holding = (held) => ({ [attribute]: held });
    const kept = returned(address, value, trouble);
    if (JSON.stringify(value).includes(NOW))
      changes.push(
        change(address, holding(value), holding(UNKNOWN), attribute === 'tags' ? {} : { forces: attribute }),
      );
    else if (!isDeepStrictEqual(kept, value)) changes.push(change(address, holding(kept), holding(value)));
    else state[address] = holding(value);
  }
  return planWith(changes, { state });
}

const valuesOf = ({ name }, values) => [...values].filter(([address]) => address.includes(`.${name}_`));
const codeOf = ({ files }) => Object.values(files).join('\n');

async function patched(shape, values, trouble) {
  const plan = await planOf(valuesOf(shape, values), trouble);
  const { 'variables.tf': variables, ...files } = fixed({ ...shape.files, 'variables.tf': VARIABLES }, plan, {
    links: shape.links,
  }).files;
  expect(variables).toBe(VARIABLES);
  return { ...shape, files };
}

it.each(RUNS)('a patch for %s changes the troubled value and no other (seed %i)', async (_, seed, trouble) => {
  const shapes = fc
    .sample(fc.noBias(fc.infiniteStream(fc.nat())), { numRuns: SHAPES, seed })
    .map((numbers, at) => shapeOf(`s${at}`, trouble, numbers));
  const before = await evaluated(shapes, trouble);
  const patches = await Promise.all(shapes.map((shape) => patched(shape, before.here, trouble)));
  const after = await evaluated(patches, trouble);

  for (const [at, shape] of shapes.entries()) {
    for (const side of Object.keys(before)) {
      for (const [address, value] of valuesOf(shape, before[side])) {
        const message = `${address} ${side}, from\n${codeOf(shape)}\nto\n${codeOf(patches[at])}`;
        expect([value, returned(address, value, trouble)], message).toContainEqual(after[side].get(address));
      }
    }
  }
  // Many shapes share the value with a resource that needs it as it is, and so are rightly left alone.
  const ended = shapes.filter((shape) =>
    valuesOf(shape, before.here).every(([address, value]) =>
      isDeepStrictEqual(after.here.get(address), returned(address, value, trouble)),
    ),
  );
  expect(ended.length).toBeGreaterThan(SHAPES / 4);
});
