import type { Advice } from '../../diagnose/model.js';
import { code } from '../../diagnose/phrases.js';
import { maskStored } from '../../mask/stored.js';
import type { StuckAttribute } from '../findings/finding.js';
import type { Rivalry } from './rivals.js';
import type { Rival } from './view-model.js';

const nameFrom = (stack: string, rival: Rival): string =>
  code(rival.address) + (rival.stack === stack ? '' : ` in the stack ${code(rival.stack)}`);

export function rivalAdvice({ attribute }: StuckAttribute, stack: string, rival: Rival, rivalry: Rivalry): Advice {
  const subject = attribute ? `also writes ${code(attribute.path)}` : 'removes what this resource makes';
  return {
    cause: 'competing-owner',
    noise: false,
    likely: false,
    basis: 'history',
    why: `${nameFrom(stack, rival)} ${subject}, and each apply undoes the other's.`,
    ...sharedFix(rivalry),
  };
}

const retire = (which: string): string =>
  `To leave one owner, then replace ${which} with a \`removed\` block that has \`destroy = false\`: deleting it from the code would destroy what it manages.`;

/** One fix for both sides. No step of it may take a live object away, as deleting either resource would. */
function sharedFix({ holder, challenger }: Rivalry): Pick<Advice, 'fix' | 'hcl'> {
  const isOneStack = holder.stack === challenger.stack;
  const [outer, inner] = [holder, challenger].map((side) => nameFrom(isOneStack ? side.stack : '', side));

  for (const [side, other] of isOneStack
    ? ([
        [holder, challenger],
        [challenger, holder],
      ] as const)
    : []) {
    const exact = side.finding?.stuck.find(({ advice }) => advice.rivalAddress === other.address);
    if (!exact) continue;
    // It was written for the side that the plan diagnosed, and may call that one "this resource".
    const { fix, hcl } = maskStored(exact).advice;
    return { fix: `In ${code(side.address)}: ${fix}`, hcl };
  }
  if (challenger.action === 'create') {
    const known = holder.finding?.stuck.find(({ advice }) => advice.cause === 'competing-owner')?.advice;
    if (known?.basis === 'fact' && !known.hcl) return { fix: `In ${outer}: ${known.fix}` };
    return {
      fix: `Declare what ${inner} makes in ${outer} too, so that it is left alone. ${retire(code(challenger.address))}`,
    };
  }
  // Of two types, one may be a whole network and the other one tag of it. The plans do not show which is which.
  const afterwards =
    holder.type === challenger.type
      ? retire('either of them')
      : 'Delete neither from the code: that would destroy what both manage.';
  return { fix: `Agree on one value with all that both need, and write it in ${outer} and in ${inner}. ${afterwards}` };
}
