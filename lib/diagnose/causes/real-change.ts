import { schemaAt } from '../../knowledge/schema.js';
import type { ResourceChange } from '../../plan/model.js';
import { REPLACE_AND_FORGET } from '../../plan/tally.js';
import type { Verdict } from '../evidence.js';
import { certainAdvice, code, nounOf, restingOn } from '../phrases.js';
import type { Observation } from '../rule.js';

const APPLY_IT = 'Apply it, or take it back in the configuration.';
const IF_MEANT =
  'If the change is meant, apply it: only keeping the old value avoids the replacement. `create_before_destroy` shortens the gap where two can exist at once, and keeps no data.';

export function realChange(seen: Observation): Verdict {
  const { forcesReplacement, mayForceReplacement, change } = seen;
  const [path, noun] = [code(seen.shown.path), nounOf(seen.type)];
  if (!forcesReplacement && !mayForceReplacement)
    return certainAdvice('real-change', `${path} really changes.`, APPLY_IT);
  if (change.reason === REPLACE_AND_FORGET) {
    return certainAdvice(
      'create-only',
      `${path} really changes, and a new ${noun} is made. The old one is not destroyed: it only leaves the state.`,
      `If the change is meant, apply it. The old ${noun} then stays as it is, and nothing manages it.`,
    );
  }
  const replaced = certainAdvice(
    'create-only',
    `${path} really changes, and cannot be updated in place: the ${noun} is replaced on every such change.`,
    IF_MEANT,
  );
  if (forcesReplacement) return replaced;
  if (schemaAt(seen)?.createOnly)
    return restingOn('fact', 'the schema says that this attribute is create-only', replaced);
  const why = `${path} really changes, and the ${noun} is replaced. The plan does not say what forces that.`;
  const fix =
    'Look for `# forces replacement` in the text of the plan, and check that it is meant before you apply it.';
  return { ...certainAdvice('create-only', why, fix), likely: true };
}

const REPLACEMENTS: Readonly<Record<string, string>> = {
  replace_because_tainted: 'It is tainted: an earlier apply failed after creating it.',
  replace_by_request: 'Its replacement was asked for with `-replace`.',
};

/** For a change that no attribute drives. */
export function wholeResource(
  { action, reason = '', deposed, type }: ResourceChange,
  deletedOutside: boolean,
): Verdict {
  const noun = nounOf(type);
  if (action === 'create' && deletedOutside) {
    return certainAdvice(
      'external-change',
      `This ${noun} was deleted outside Terraform, and the plan creates it again.`,
      'Find what deletes it in the audit log, and stop that; or remove it from the configuration.',
    );
  }
  if (action === 'create') return certainAdvice('real-change', `This ${noun} is new in the configuration.`, APPLY_IT);
  if (action === 'forget')
    return certainAdvice('real-change', `This ${noun} leaves the state, and is not destroyed.`, APPLY_IT);
  if (deposed)
    return certainAdvice(
      'real-change',
      'This is the old object that a failed replacement left behind.',
      'Apply to destroy it.',
    );
  if (action === 'delete')
    return certainAdvice(
      'real-change',
      reason.startsWith('delete_because')
        ? `The configuration no longer has this ${noun}.`
        : `This ${noun} is not to exist after this plan.`,
      'Check that this is meant before you apply it. If it was only renamed, add a `moved` block.',
    );
  if (Object.hasOwn(REPLACEMENTS, reason))
    return certainAdvice('real-change', REPLACEMENTS[reason] as string, APPLY_IT);
  return certainAdvice(
    'hidden-change',
    'No attribute is seen to differ. Text shows `""` and null alike, and hides changes to write-only values and markings.',
    'Look at the JSON plan (`terraform show -json`), which tells them apart; if it shows nothing either, the provider is at fault.',
  );
}

export const valueless = (): Verdict => ({
  ...certainAdvice(
    'real-change',
    'This form of plan holds no values, so the cause cannot be told.',
    'Use `terraform show -json` on the saved plan.',
  ),
  likely: true,
});
