import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { change, fixed, planWith, UNKNOWN } from '../fix/support.js';
import { NOW, OTHER_WORKSPACE, PINNED, STATE, shapeOf, TROUBLES, VARIABLES } from './shapes.js';
import { workspace } from './tools.js';

const SHAPES = 200;
const SEED = Number(process.env.SEED ?? 1);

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

/** What Terraform makes of the code: each resource's value by its address, in this workspace and in the other. */
async function evaluated(files, trouble) {
  const { directory, run } = workspace('terraform', undefined, []);
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [path, code] of Object.entries({ ...files, 'variables.tf': VARIABLES })) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), withoutProviders(code, trouble));
  }
  writeFileSync(join(directory, 'other.json'), JSON.stringify(OTHER_WORKSPACE));
  await run('get');
  const valuesWith = async (...flags) => {
    await run('plan', '-no-color', '-out=tfplan', ...flags);
    const changes = JSON.parse(await run('show', '-json', 'tfplan')).resource_changes;
    const named = (address) => address.replace('terraform_data.troubled_', `${trouble.type}.`);
    return new Map(
      changes.map(({ address, change: { after } }) => [named(address), after.input ?? after.triggers_replace]),
    );
  };
  return { here: await valuesWith(), there: await valuesWith('-var-file=other.json') };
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

const allFilesOf = (shapes) => Object.assign({}, ...shapes.map(({ files }) => files));
const valuesOf = ({ name }, values) => [...values].filter(([address]) => address.includes(`.${name}_`));
const codeOf = ({ files }) => Object.values(files).join('\n');

async function patched(shape, values, trouble) {
  const plan = await planOf(valuesOf(shape, values), trouble);
  const { 'variables.tf': variables, ...files } = fixed({ ...shape.files, 'variables.tf': VARIABLES }, plan).files;
  expect(variables).toBe(VARIABLES);
  return { ...shape, files };
}

it.each(Object.entries(TROUBLES))('a patch for %s changes the troubled value and no other', async (_, trouble) => {
  const shapes = fc
    .sample(fc.noBias(fc.infiniteStream(fc.nat())), { numRuns: SHAPES, seed: SEED })
    .map((numbers, at) => shapeOf(`s${at}`, trouble, numbers));
  const before = await evaluated(allFilesOf(shapes), trouble);
  const patches = await Promise.all(shapes.map((shape) => patched(shape, before.here, trouble)));
  const after = await evaluated(allFilesOf(patches), trouble);

  for (const [at, shape] of shapes.entries()) {
    for (const side of ['here', 'there']) {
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
