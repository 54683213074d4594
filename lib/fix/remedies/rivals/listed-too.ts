import type { Joiners } from '../../../inspect/members.js';
import { dependsOn } from '../../../source/dependencies.js';
import { nameOf } from '../../../source/module.js';
import { argumentOf, argumentsWithin, type Block, referencesIn, sourceOf } from '../../../source/syntax/tree.js';
import { extend } from '../../editing/edits.js';
import type { Edit, Proposal } from '../../fix.js';
import type { Symptom } from '../../symptom.js';

/**
 * Lists each rival's member in the owner too. Both resources stay, so nobody loses access for a moment. The member is
 * taken from the rival itself, so that a workspace without that rival grants nothing.
 */
export function listedToo({ instance, path }: Symptom, joiners: Joiners): Proposal | undefined {
  const { block, scope } = instance;
  const list = argumentOf(block, String(path[0]))?.value;
  if (list?.file.dialect !== 'hcl' || joiners.rivals.some((rival) => rival.scope !== scope)) return undefined;
  const edits = [...new Set(joiners.rivals.map((rival) => rival.block))].map((rival) => {
    const isCircular = argumentsWithin(rival).some(({ value }) => dependsOn(value, scope, (one) => one === block));
    const members = isCircular ? undefined : membersFrom(rival, block, joiners);
    return members && !sourceOf(list).includes(members) ? extend(list, 'setunion', members) : undefined;
  });
  return edits.every(Boolean) ? { way: 'in-place', edits: (edits as Edit[][]).flat() } : undefined;
}

const isRepeated = (block: Block): boolean => Boolean(argumentOf(block, 'count') ?? argumentOf(block, 'for_each'));

/** Where the two are not written alike, another instance or workspace may give the rival another role. */
function membersFrom(rival: Block, owner: Block, { member, shared }: Joiners): string | undefined {
  const tests = shared.flatMap((name) => {
    const [own, theirs] = [owner, rival].map((block) => argumentOf(block, name)?.value);
    if (!own || !theirs || own.kind === 'conditional' || own.kind === 'operation') return [undefined];
    const isOfInstance = referencesIn(own).some(({ base }) => base === 'each' || base === 'count');
    return sourceOf(own) === sourceOf(theirs) && !isOfInstance ? [] : [`one.${name} == ${sourceOf(own)}`];
  });
  if (tests.includes(undefined) || tests.join().includes('\n')) return undefined;
  const name = nameOf(rival);
  if (tests.length === 0 && !isRepeated(rival)) return `[${name}.${member}]`;
  const filter = tests.length > 0 ? ` if ${tests.join(' && ')}` : '';
  return `[for one in ${isRepeated(rival) ? name : `[${name}]`} : one.${member}${filter}]`;
}
