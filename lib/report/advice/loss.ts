import type { Loss, Vital } from '../../diagnose/loss.js';
import type { FindingView } from '../../history/news/view-model.js';
import { code, sentences } from './subject.js';

const VITAL_WORDS: Readonly<Record<Vital, readonly [noun: string, whileAway: string]>> = {
  'firewall-rule': ['firewall rule', 'the traffic that it allows is refused, and any that it blocks gets through'],
  route: ['route', 'traffic to its destination is dropped or goes another way'],
  permission: ['permission', 'the access that it grants is denied, and any that it forbids may be open'],
  attachment: ['attachment', 'the two things that it joins work without each other'],
  rule: ['rule', 'it has no effect'],
};

type Lost = readonly ({ readonly path: string } | undefined)[];

/** What an apply takes away. `attributes` are those that the loss was worked out from. */
export function briefLossWords(loss: Loss, attributes: Lost): string {
  if (loss.of === 'data') return 'An apply destroys it, and the data or keys that it holds go with it.';
  const [noun] = VITAL_WORDS[loss.vital];
  if (loss.of === 'attribute') return `An apply takes away the ${noun} in ${code(attributes[loss.at]?.path ?? '')}.`;
  return loss.of === 'resource' ? `An apply destroys this ${noun}.` : `This ${noun} keeps being taken away.`;
}

/** With what follows from that. */
export const lossWords = (loss: Loss, attributes: Lost): string =>
  sentences(briefLossWords(loss, attributes), loss.of !== 'data' && `While it is away, ${VITAL_WORDS[loss.vital][1]}.`);

const lostIn = ({ stuck }: FindingView): Lost => stuck.map(({ attribute }) => attribute);

export const lossOfFinding = (finding: FindingView): string | undefined =>
  finding.loss && lossWords(finding.loss, lostIn(finding));

export const briefLossOf = (finding: FindingView): string | undefined =>
  finding.loss && briefLossWords(finding.loss, lostIn(finding));
