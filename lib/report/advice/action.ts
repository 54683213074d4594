// The short form of advice, for an entry: why, and the one thing to do. `show` and `--verbose` have the rest.

import type { Diagnosis } from '../../analysis/diagnosis.js';
import type { Annotations } from '../../diagnose/annotate.js';
import { isByHand } from '../../diagnose/by-hand.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import { type Advice, adviceOf, besideWords } from './advice.js';
import { upgradeWords } from './releases.js';
import { type AdviceSubject, sentences, type Terms, termsOf } from './subject.js';

type Judged = ShownVerdict & Annotations;

export function briefAdviceOf(verdict: Judged, subject: AdviceSubject): Advice {
  if (isByHand(verdict)) return { ...adviceOf(verdict, subject), ifItComesBack: undefined, hcl: undefined };
  const lean = withoutAlternatives(verdict);
  const { why, fix, hcl } = adviceOf(lean, subject);
  const action = firstStep(lean, termsOf(subject));
  return action ? { why, fix: action } : { why, fix, hcl };
}

export function briefAdviceOnChange(change: Diagnosis & Annotations & Pick<AdviceSubject, 'fixCommand'>): Advice {
  const advice = briefAdviceOf(change, { ...change, attribute: change.attributes.find(({ drives }) => drives) });
  return { ...advice, why: sentences(advice.why, besideWords(change)) };
}

/** No last resort, no release that may help with something else, and no case that has not come yet. */
function withoutAlternatives(verdict: Judged): Judged {
  const { remedy } = verdict;
  const ignorable = remedy.kind === 'ignore' ? remedy.ignorable : undefined;
  return { ...verdict, remedy: { ...remedy, ignorable }, survivor: undefined, aside: undefined };
}

/** For advice of several steps or ways. Each keeps the warning that the whole has: it must be safe to stop reading here. */
function firstStep({ remedy, reason, upgrade }: Judged, { path, attribute }: Terms): string | undefined {
  if (upgrade) return remedy.kind === 'upgrade' && upgrade.from && !upgrade.likely ? upgradeWords(upgrade) : undefined;
  if (remedy.way) return undefined;
  if (remedy.kind === 'keep-one-owner' && remedy.sides && remedy.sides.fight !== 'removal' && !remedy.wording)
    return 'Write one agreed value in both. Deleting either from the code destroys what both manage.';
  if (remedy.kind === 'keep-one-owner' && (remedy.sides || reason.kind === 'rival' || reason.kind === 'rival-blocks'))
    return sentences(
      attribute && !remedy.sides && 'Do not apply this.',
      'Give it one owner, with `import` or `removed`: deleting either from the code destroys what it manages.',
    );
  if (remedy.wording) return undefined;
  if (remedy.kind === 'check' && remedy.what === 'value')
    return `The cause is not known. First check outside Terraform whether your ${path} is in force.`;
  if (remedy.kind === 'find-writer' && remedy.goal === 'adopt-or-undo')
    return 'Look for its writer in the audit log. Then put the outside value in the code, or apply.';
  if (remedy.kind === 'apply' && remedy.caution === 'replaces')
    return 'Apply it only if the replacement is meant; if not, keep the old value.';
  return undefined;
}
