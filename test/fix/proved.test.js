import { describe, expect, it } from 'vitest';
import { WAYS } from '../../lib/diagnose/remedy.js';
import { PERFORMERS } from '../../lib/fix/perform.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { matchesWildcard } from '../../lib/util/wildcard.js';
import { PLAYED } from '../e2e/fix-cases.js';
import { recorded } from './cases.js';

const fixes = [];
for (const name of Object.keys(PLAYED)) fixes.push(...(await recorded(name).fix()).fixes);
const patches = fixes.filter(({ safety }) => safety !== 'manual');
const applied = new Set(patches.flatMap(({ edits }) => edits));

describe('real Terraform applies a patch', () => {
  it.each(WAYS)('in the way %s', (way) => {
    expect(patches.map(({ verdict }) => verdict.remedy.way)).toContain(way);
  });

  // These two need a Kubernetes cluster.
  const playable = Object.keys(PERFORMERS).filter((kind) => kind !== 'exempt' && kind !== 'log-in-at-provider');
  it.each([...playable, 'stop-waiting', 'do-without-file', 'upgrade'])('of the remedy %s', (kind) => {
    expect(patches.map(({ verdict }) => verdict.remedy.kind)).toContain(kind);
  });

  it('for each cause that has one', () => {
    expect([...new Set(patches.map(({ cause }) => cause))].sort()).toEqual([
      'competing-owner',
      'deferred-read',
      'empty-value',
      'equivalent-document',
      'external-change',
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
  const pairs = builtInKnowledge().pairs.filter(
    ({ rival, inline, separate, mayBeIgnored, supersedes }) =>
      rival.startsWith('aws_') && (inline || separate || mayBeIgnored || supersedes),
  );
  it.each(pairs)('for $attribute of $owners against $rival', ({ owners, attribute, rival }) => {
    const settles = ({ verdict: { reason } }) =>
      reason.kind === 'rival-blocks' &&
      owners.some((owner) => matchesWildcard(owner, reason.owner.split('.')[0])) &&
      reason.attribute === attribute &&
      reason.rivals.some((name) => name.startsWith(`${rival}.`));
    expect(patches.some(settles)).toBe(true);
  });
});
