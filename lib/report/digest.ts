import type { Resolution } from '../history/findings/finding.js';
import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { IgnoreRule } from '../history/news/ignore.js';
import type { FindingView } from '../history/news/view-model.js';
import { isQuiet, type WeeklyDigest } from '../history/summaries/digest.js';
import type { SharedCause } from '../history/summaries/shared-fixes.js';
import { shortened } from '../util/shorten.js';
import { briefAdviceOf } from './advice/action.js';
import { resolutionSpans } from './cards.js';
import { findingLine, groupSubject } from './headings.js';
import { misplacedSpans, troubleSpans } from './history-words.js';
import { type Card, type Detail, type Message, prose, type Span, type Tone } from './message.js';
import { andMore, count, day, span } from './words.js';

export function digestSummary(digest: WeeklyDigest): string {
  const { counts, snoozed, unrouted, trend, stacks, stacksWithFindings, unreadable } = digest;
  const asides = [
    snoozed > 0 && `${snoozed} snoozed`,
    unrouted > 0 && `${unrouted} open that this channel's routes leave out`,
    unreadable.length > 0 && `${count(unreadable.length, 'stack')} could not be read`,
  ];
  const change = counts.open - (trend.at(-2) ?? 0);
  const against =
    change === 0 ? 'as many as last week' : `${Math.abs(change)} ${change > 0 ? 'more' : 'fewer'} than last week`;
  const headline =
    counts.open === 0
      ? `no open findings in ${count(stacks, 'stack')}`
      : `${count(counts.open, 'open finding')} in ${stacksWithFindings} of ${count(stacks, 'stack')}, ${against}`;
  return [headline, ...asides].filter(Boolean).join('; ');
}

const MOST_OLDEST = 3;
const MOST_FIXES = 3;

export function sharedFixSpans({ type, attribute, advised, upgrade, findings, stacks, example }: SharedCause): Span[] {
  const reach = `${count(findings, 'finding')} in ${count(stacks, 'stack')}`;
  if (upgrade) {
    const ends = upgrade.likely || upgrade.from === undefined ? 'may end' : 'ends';
    const release = { link: upgrade.link, text: upgrade.to };
    return [`Upgrading the ${upgrade.provider} provider to `, release, ` or later ${ends} ${reach}.`];
  }
  return [
    `${reach}, at `,
    { code: attribute ? `${type}.${attribute}` : type },
    '. For ',
    { code: example.address },
    ' in ',
    { code: example.stack },
    ': ',
    ...prose(briefAdviceOf(advised, { ...advised, attribute: advised.stuck[0]?.attribute }).fix),
  ];
}

const ENDINGS: Readonly<Record<Resolution['reason'], string>> = {
  gone: 'gone from the plan',
  'took-hold': 'its value took hold',
  undone: 'the change by hand was undone',
  kept: 'the change by hand was kept',
  ordinary: 'it stopped changing between releases',
};

/** The group ended with the last of its members. */
function fixedSpans(group: FindingGroup): Span[] {
  const endOf = (finding: FindingView): number => finding.resolution?.run.at ?? 0;
  const last = membersOf(group).reduce((one, other) => (endOf(other) > endOf(one) ? other : one));
  return [
    { code: group.head.stack },
    ' ',
    ...groupSubject(group),
    `: ${ENDINGS[last.resolution?.reason ?? 'gone']} on `,
    ...resolutionSpans(last),
  ];
}

const inStack = (group: FindingGroup): Span[] => [
  { code: group.head.stack },
  ', ',
  ...findingLine(group),
  ' · ',
  { code: group.head.id },
];

const ruleSpans = ({ reason, until, ...fields }: IgnoreRule): Span[] => [
  {
    code: Object.entries(fields)
      .map(([field, pattern]) => `${field}=${pattern}`)
      .join(' '),
  },
  ', with the reason ',
  { code: reason },
  until ? `, until ${until}` : '',
];

export function digestMessage(digest: WeeklyDigest, { items, target }: Detail, reportUrl?: string): Message {
  const title = [`Drift this week: ${digestSummary(digest)}`];
  if (isQuiet(digest)) return { title, cards: [] };
  const where = reportUrl ? 'in the report' : typeof target === 'string' ? `in \`driftwatch report${target}\`` : '';
  const section = <Item>(
    tone: Tone,
    name: string,
    list: readonly Item[],
    spansOf: (item: Item) => Span[],
    total = list.length,
    most = items,
  ): Card[] => {
    const shown = shortened(list, Math.min(most, items)).shown.map(spansOf);
    const rest = total > shown.length ? [prose(andMore(total - shown.length, '', where))] : [];
    return total > 0
      ? [{ tone, heading: [`${name} (${total})`], parts: [{ is: 'list', items: [...shown, ...rest] }] }]
      : [];
  };
  const { counts } = digest;
  const cards = [
    ...section('critical', 'Replaced on every apply', digest.replacing, inStack, counts.replacing),
    ...section(
      'plain',
      'One fix, many findings',
      digest.sharedCauses,
      sharedFixSpans,
      digest.sharedCauses.length,
      MOST_FIXES,
    ),
    ...section('high', 'New', digest.opened, inStack, counts.opened),
    ...section('high', 'Back again', digest.regressed, inStack, counts.regressed),
    ...section('good', 'Fixed', digest.fixed, fixedSpans, counts.fixed),
    ...section(
      'plain',
      'Still open, oldest first',
      digest.oldest,
      (group) => [...inStack(group), `, open for ${span(digest.at - group.head.opened.at)}`],
      counts.oldest,
      MOST_OLDEST,
    ),
    ...section(
      'trouble',
      'Refused files, silent stacks and failing plans',
      digest.troubles,
      ({ stack, trouble }) => [{ code: stack }, ' ', ...troubleSpans(trouble, stack, target)],
      counts.troubles,
    ),
    ...section('trouble', "Stacks that could not be read: see the functions' logs", digest.unreadable, (stack) => [
      { code: stack },
    ]),
    ...section('trouble', 'The layout of the drop looks wrong', digest.misplaced, misplacedSpans),
    ...section(
      'plain',
      'Snoozes about to end',
      digest.snoozesEnding,
      ({ stack, address, snooze }) => [
        { code: stack },
        ' ',
        { code: address },
        ` on ${day(snooze?.until ?? 0)}: `,
        { code: snooze?.reason ?? '' },
      ],
      counts.snoozesEnding,
    ),
    ...section('plain', 'Ignore rules that match nothing, or have ended', digest.idleRules, ruleSpans),
  ];
  return { title, cards, footer: reportUrl ? [{ link: reportUrl, text: 'The full report' }] : undefined };
}
