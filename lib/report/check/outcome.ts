import type { Surprise } from '../../check/outline.js';
import type { PatchOutcome } from '../../check/patches.js';
import type { Action } from '../../plan/model.js';
import { count, listed } from '../words.js';

const DOES: Readonly<Record<Action, string>> = {
  create: 'create',
  update: 'change',
  replace: 'replace',
  delete: 'destroy',
  read: 'read',
  forget: 'forget',
};

const surpriseWords = ({ action, address }: Surprise): string => `${DOES[action]} \`${address}\``;

/** What became of a patch under `--write`. Backticks enclose code. */
export function outcomeWords(outcome: PatchOutcome): string {
  switch (outcome.kind) {
    case 'kept':
      return `Written. Planned again in ${count(outcome.stacks, 'stack')}, with no other change.`;
    case 'unplanned':
      return `Not written: \`${outcome.stack}\` can read this code too, and could not be planned.`;
    case 'breaks':
      return `Taken back: with it, \`${outcome.stack}\` no longer plans.`;
    case 'surprises':
      return `Taken back: in \`${outcome.stack}\` it would ${listed(outcome.surprises.map(surpriseWords), 3)}.`;
    case 'overlaps':
      return 'Not written: it overlaps another patch. Run this once more.';
  }
}

export const CONTESTED_WORDS =
  'There is no patch, since each stack needs another value here. Pass it in as a variable.';
