import type { RivalSides } from '../../diagnose/remedy.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import type { Rivalry } from './rivals.js';
import type { Rival } from './view-model.js';

/** The verdict on one side of a fight that history has shown. */
export function rivalAdvice(stack: string, rival: Rival, rivalry: Rivalry): ShownVerdict {
  return {
    cause: 'competing-owner',
    noise: false,
    likely: false,
    basis: 'history',
    reason: { kind: 'rival', address: rival.address, stack: rival.stack === stack ? undefined : rival.stack },
    remedy: sharedRemedy(rivalry),
  };
}

/** One remedy for both sides. Where the holder's attribute has one in a knowledge file, that is the more exact. */
function sharedRemedy({ holder, challenger }: Rivalry): ShownVerdict['remedy'] {
  const sideOf = ({ address, stack }: Rival): RivalSides['holder'] =>
    holder.stack === challenger.stack ? { address } : { address, stack };
  const sameValue = holder.type === challenger.type ? 'one-type' : 'two-types';
  const fight = challenger.action === 'create' ? 'removal' : sameValue;
  const known = holder.finding?.stuck.find(({ advice }) => advice.cause === 'competing-owner')?.advice.remedy;
  return {
    kind: 'keep-one-owner',
    sides: { holder: sideOf(holder), challenger: sideOf(challenger), fight },
    wording: fight === 'removal' && known?.kind !== 'ignore' ? known?.wording : undefined,
    way: known?.kind === 'keep-one-owner' ? known.way : undefined,
  };
}
