import type { Attribute, Diagnosis } from '../../analysis/diagnosis.js';
import type { Annotations } from '../../diagnose/annotate.js';
import { effectOf, exposes, isByHand } from '../../diagnose/by-hand.js';
import type { Reason } from '../../diagnose/reason.js';
import type { Remedy } from '../../diagnose/remedy.js';
import { isErrand } from '../../diagnose/remedy.js';
import type { Advised } from '../../history/news/view-model.js';
import type { Masked } from '../../mask/masked.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import { listed } from '../words.js';
import { deedWords, TEXT_CAVEAT, undoingWords, waysOut } from './by-hand.js';
import { editWords } from './code-edits.js';
import { errandWords } from './errands.js';
import { withReleases } from './releases.js';
import { snippetOf } from './snippet.js';
import type { AdviceSubject, Terms } from './subject.js';
import { code, sentences, termsOf } from './subject.js';
import { whyWords } from './why.js';

/** A verdict in words. Backticks enclose code and values. */
export interface Advice {
  readonly why: string;
  readonly fix: string;
  readonly hcl?: string;
  /** For an ordinary-looking change with a known way of coming back: why it would, and what ends it then. */
  readonly ifItComesBack?: string;
}

const CHECK_FIRST =
  'This difference can have an effect, so first check outside Terraform which value is in force. If the two act differently, keep yours: the apply does not take hold, or the provider misreads it. If they act alike:';

export function adviceOf(verdict: ShownVerdict & Annotations, subject: AdviceSubject): Advice {
  const { reason, remedy, quirk, triggers, mayBeAnEdit, survivor, isKnownToReturn } = verdict;
  const terms = termsOf(subject);
  if (isByHand(verdict) && verdict.byHand?.needs !== 'clean-plan' && reason.kind !== 'refreshed')
    return adviceOnChangeByHand(verdict, terms);
  const fix = sentences(
    reason.kind === 'follows' && reason.hides === 'edited-read' && 'Check that the edit is meant before you apply it.',
    remedyWords(remedy, reason, terms),
    mayBeAnEdit && 'If you edited it on purpose, it is a real change: apply it.',
  );
  const then = survivor && isKnownToReturn ? adviceOf({ ...survivor, bug: undefined }, subject) : undefined;
  return {
    why: sentences(
      exposes(effectOf(verdict)) && `${deedWords(verdict, terms)}.`,
      whyWords(reason, terms),
      quirk,
      triggers && `The debug log shows that ${listed(triggers.map(code))} set it off.`,
    ),
    fix: withReleases(fix, verdict),
    hcl: snippetOf(remedy),
    ifItComesBack: then && `${then.why} ${then.fix}`,
  };
}

function adviceOnChangeByHand(verdict: ShownVerdict, terms: Terms): Advice {
  const { remedy, reason } = verdict;
  const { undo, keep } = waysOut(verdict, terms);
  const caveat = verdict.byHand?.needs === 'same-code' && TEXT_CAVEAT;
  return {
    why: sentences(`${deedWords(verdict, terms)} by hand.`, undoingWords(verdict, terms), caveat),
    fix:
      remedy.kind === 'adopt'
        ? remedyWords(remedy, reason, terms)
        : `To undo it, ${undo}. To keep it${terms.action === 'create' ? ' deleted' : ''}, ${keep}.`,
  };
}

function remedyWords(remedy: Remedy<Masked>, reason: Reason, terms: Terms): string {
  if (remedy.kind === 'upgrade') return remedyWords(remedy.meanwhile, reason, terms);
  const hasOwnWords = !remedy.way && remedy.kind !== 'keep-one-owner';
  const words =
    (hasOwnWords && remedy.wording) ||
    (isErrand(remedy) ? errandWords(remedy, terms) : editWords(remedy, reason, terms));
  return remedy.checkFirst ? `${CHECK_FIRST} ${words.charAt(0).toLowerCase()}${words.slice(1)}` : words;
}

/** What keeps a change from being noise. */
export function besideWords(change: Diagnosis): string | undefined {
  const beside = change.attributes[change.beside ?? -1];
  return beside && `Beside that, ${code(beside.path)} ${change.likely ? 'may change' : 'changes'}.`;
}

export function adviceOnChange(change: Diagnosis & Annotations & Pick<AdviceSubject, 'fixCommand'>): Advice {
  const attribute = change.attributes.find(({ drives }) => drives);
  const advice = adviceOf(change, { ...change, attribute });
  const returning = change.attributes.find(({ drives, isKnownToReturn }) => drives && isKnownToReturn);
  const ifItComesBack = returning && adviceOnAttribute(returning, change).ifItComesBack;
  return { ...advice, why: sentences(advice.why, besideWords(change)), ifItComesBack };
}

export const adviceOnAttribute = (attribute: Attribute, change: Diagnosis): Advice =>
  adviceOf(attribute, { ...change, attribute, attributes: undefined });

export function adviceOnFinding(finding: Advised): Advice {
  const advice = adviceOf(finding, { ...finding, attribute: finding.stuck[0]?.attribute });
  return { why: advice.why, fix: wholeFix(advice), hcl: advice.hcl };
}

/** The fix, and what to do instead if the change turns out to come back. */
export const wholeFix = ({ fix, ifItComesBack }: Advice): string =>
  sentences(fix, ifItComesBack && `If this comes back after its apply: ${ifItComesBack}`);
