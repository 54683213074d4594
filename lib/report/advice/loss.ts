import type { Loss, Vital } from '../../diagnose/loss.js';
import type { FindingView } from '../../history/news/view-model.js';
import { code } from './subject.js';

const VITAL_WORDS: Readonly<Record<Vital, readonly [noun: string, whileAway: string]>> = {
  'firewall-rule': ['firewall rule', 'the traffic that it allows is refused, and any that it blocks gets through'],
  route: ['route', 'traffic to its destination is dropped or goes another way'],
  permission: ['permission', 'the access that it grants is denied, and any that it forbids may be open'],
  attachment: ['attachment', 'the two things that it joins work without each other'],
  rule: ['rule', 'it has no effect'],
};

/** What an apply takes away, and what follows from that. `attributes` are those that the loss was worked out from. */
export function lossWords(loss: Loss, attributes: readonly ({ readonly path: string } | undefined)[]): string {
  if (loss.of === 'data') return 'An apply destroys it, and the data or keys that it holds go with it.';
  const [noun, whileAway] = VITAL_WORDS[loss.vital];
  const what =
    loss.of === 'attribute'
      ? `An apply takes away the ${noun} in ${code(attributes[loss.at]?.path ?? '')}`
      : { resource: `An apply destroys this ${noun}`, 'resource-again': `This ${noun} keeps being taken away` }[
          loss.of
        ];
  return `${what}. While it is away, ${whileAway}.`;
}

export const lossOfFinding = ({ loss, stuck }: FindingView): string | undefined =>
  loss &&
  lossWords(
    loss,
    stuck.map(({ attribute }) => attribute),
  );
