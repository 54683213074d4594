// The end-to-end tests apply the fixes that their cases' recorded plans give, so those plans tell what is proved there.
import { readdirSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { PLAYED } from '../e2e/fix-cases.js';

const FOLDER = 'lib/fix/remedies';
/** These make no edits. */
const HELPERS = ['earlier-result', 'triggers', 'rivals/pairs'];

const remedies = readdirSync(FOLDER, { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => path.replaceAll('\\', '/').slice(0, -'.ts'.length))
  .filter((name) => !HELPERS.includes(name));
const pathOf = (name) => `../../${FOLDER}/${name}.ts`;

for (const name of remedies) vi.doMock(pathOf(name), { spy: true });
const { recorded } = await import('./cases.js');
const { PAIRS } = await import('../../lib/fix/remedies/rivals/pairs.js');
const { matchesWildcard } = await import('../../lib/util/wildcard.js');

const fixes = [];
for (const name of Object.keys(PLAYED)) fixes.push(...(await recorded(name).fix()).fixes);
const patches = fixes.filter(({ safety }) => safety !== 'manual');
const applied = new Set(patches.flatMap(({ edits }) => edits));

/** The calls of one of a file's functions that gave an edit of a patch. */
function patchingCalls({ mock }) {
  const editsIn = (result) => [result ?? []].flat().flatMap((part) => part.edits ?? part);
  return mock.calls.flatMap((given, at) => {
    const { value } = mock.results[at];
    return editsIn(value).some((edit) => applied.has(edit)) ? [{ given, value }] : [];
  });
}

const exported = async (name) => Object.values(await import(pathOf(name))).filter(vi.isMockFunction);
const callsByRemedy = new Map();
for (const name of remedies) callsByRemedy.set(name, (await exported(name)).flatMap(patchingCalls));

describe('real Terraform applies a patch', () => {
  it.each(remedies)('of the remedy %s', (name) => {
    expect(callsByRemedy.get(name).length).toBeGreaterThan(0);
  });

  it('for each cause that has one', () => {
    expect([...new Set(patches.map(({ cause }) => cause))].sort()).toEqual([
      'competing-owner',
      'deferred-read',
      'empty-value',
      'equivalent-document',
      'identifier-form',
      'local-path',
      'not-persisted',
      'reordered',
      'server-default',
      'tag-conflict',
      'value-format',
      'volatile-input',
    ]);
  });

  it.each([
    ['a `time_static`', /resource "time_static"/],
    ['a `random_uuid` with its import', /to = random_uuid\./],
    ['an ignored volatile value', /^filename$/],
    ['a value that is passed through a local', /^local\.\w+$/],
    ['a route with its import', /to = aws_route\./],
    ['a rule in attribute form', /prefix_list_ids = null/],
    ['a rule with its import', /to = .*aws_security_group_rule\./],
  ])('with %s', (_, pattern) => {
    expect([...applied].map(({ text }) => text)).toContainEqual(expect.stringMatching(pattern));
  });

  // There is no emulator for the other clouds.
  const pairs = PAIRS.filter(({ rival }) => rival.startsWith('aws_'));
  it.each(pairs)('for $attribute of $owners against $rival', ({ owners, attribute, rival }) => {
    const settles = ({ given: [{ change, path }], value }) =>
      owners.some((owner) => matchesWildcard(owner, change.type)) &&
      path?.[0] === attribute &&
      value.trail.some(({ labels }) => labels?.[0] === rival);
    expect(callsByRemedy.get('competing-owner').some(settles)).toBe(true);
  });
});
