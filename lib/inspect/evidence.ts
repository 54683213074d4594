import type { CodeEvidence, Reason } from '../diagnose/reason.js';
import type { Remedy, Way } from '../diagnose/remedy.js';
import type { Verdict } from '../diagnose/verdict.js';
import { verdictIn } from '../diagnose/verdict.js';

/** What the code adds to a verdict. It holds no value, so `push` can send it with a plan. */
export interface CodeFinding {
  readonly evidence?: CodeEvidence;
  /** The remedy's kind. */
  readonly remedy: string;
  readonly way?: Way;
}

const CODE_REASONS: readonly Reason['kind'][] = [
  'volatile-call',
  'other-attribute',
  'other-argument',
  'rival-blocks',
  'newest-from',
  'same-object',
  'written-twice',
  'switched-off',
];

export const isCodeEvidence = (reason: Reason): reason is CodeEvidence => CODE_REASONS.includes(reason.kind);

export const codeFindingOf = <Code>({ reason, remedy }: Verdict<Code>): CodeFinding => ({
  evidence: isCodeEvidence(reason) ? reason : undefined,
  remedy: remedy.kind,
  way: remedy.way,
});

/** The verdict of a plan or a history, with what was found in the code. */
export function withCodeFinding<Code>(
  verdict: Verdict<Code>,
  { evidence, remedy: kind, way }: CodeFinding,
): Verdict<Code> {
  const found = evidence ? onEvidence(verdict, evidence) : leftToWriter(verdict, kind);
  return way && found.remedy.kind === kind ? { ...found, remedy: { ...found.remedy, way } } : found;
}

/** What the code shows outweighs what one plan suggests. It makes nothing noise. */
export function onEvidence<Code>(verdict: Verdict<Code>, reason: CodeEvidence): Verdict<Code> {
  const { bug, rivalAddress } = verdict;
  const shown = { noise: false, likely: false, basis: 'source', reason } as const;
  switch (reason.kind) {
    case 'volatile-call': {
      const remedy: Remedy<Code> = reason.isTrigger
        ? { kind: 'none', because: 'meant-to-fire' }
        : { kind: 'pin', made: reason.isDeadline ? 'deadline' : MADE_BY[reason.call] };
      return { ...shown, cause: 'volatile-input', remedy };
    }
    case 'other-attribute': {
      const remedy = { kind: 'use-attribute', of: reason.of, attribute: reason.attribute } as const;
      const kept = verdict.cause === 'identifier-form' && verdict.noise ? verdictIn(verdict) : shown;
      return { ...kept, cause: 'identifier-form', reason, remedy, bug };
    }
    case 'other-argument':
      return {
        ...shown,
        cause: 'identifier-form',
        remedy: { kind: 'move-argument', from: reason.from, to: reason.to },
      };
    case 'newest-from':
      return reason.follow
        ? { ...shown, cause: 'competing-owner', remedy: { kind: 'set-argument', name: reason.follow } }
        : { ...shown, cause: 'volatile-input', remedy: { kind: 'ignore', leftTo: 'first-apply' } };
    case 'switched-off': {
      const unless = { argument: reason.by, values: ['true'] };
      return { ...shown, likely: true, cause: 'not-persisted', remedy: { kind: 'omit', what: 'value', unless } };
    }
    case 'written-twice':
      return reason.what === 'tag'
        ? { ...shown, cause: 'tag-conflict', remedy: { kind: 'omit', what: 'tag-in-other-case' } }
        : { ...shown, cause: 'not-persisted', remedy: { kind: 'omit', what: 'repeated-item' } };
    case 'same-object':
    case 'rival-blocks':
      return { ...shown, cause: 'competing-owner', remedy: { kind: 'keep-one-owner' }, rivalAddress };
  }
}

const MADE_BY = { timestamp: 'time', plantimestamp: 'time', uuid: 'uuid', bcrypt: 'salted' } as const;

export const hasOtherWriter = ({ cause }: Pick<Verdict, 'cause'>): boolean =>
  cause === 'competing-owner' || cause === 'external-change';

/** In place of a search for the other writer: let it have the value, or take over the one that it has set. */
export function leftToWriter<Code>(verdict: Verdict<Code>, kind: string): Verdict<Code> {
  const { ignorable, setting, kind: own } = verdict.remedy;
  if (!hasOtherWriter(verdict) || own === kind) return verdict;
  if (kind === 'adopt') return { ...verdict, remedy: { kind, what: 'value', setting } };
  return kind === 'ignore' ? { ...verdict, remedy: { kind, leftTo: 'writer', ignorable } } : verdict;
}
