import type { AllClear } from '../history/news/all-clears.js';
import type { Announcement } from '../history/news/announcements.js';
import { rivalsNamedIn } from '../history/news/news.js';
import type { FindingView } from '../history/news/view-model.js';
import type { WaveAlert } from '../history/news/waves.js';
import { endedHeading } from './alert.js';
import { deedOf, driftEndOf } from './by-hand.js';
import { findingEntry } from './entry.js';
import { happening } from './headings.js';
import { TROUBLE_NAMES, troubleSpans } from './history-words.js';
import { type Card, type Detail, listOf, type Message, plainText, prose, type Span, someOf, text } from './message.js';
import { saidOnce } from './said-once.js';
import { count } from './words.js';

/** Stack names are short, so a list of them can be longer than other lists. */
const STACKS_FOR_AN_ITEM = 4;

const headsOf = (entries: readonly Announcement[]): FindingView[] => entries.map(({ head }) => head);
const endedOf = (entries: readonly AllClear[]): FindingView[] => entries.flatMap(({ finding }) => finding ?? []);
type InStacks = readonly { readonly stack: string }[];

const stacksOf = (findings: InStacks): string[] => [...new Set(findings.map(({ stack }) => stack))].sort();
const stackCount = (findings: InStacks): string => count(stacksOf(findings).length, 'stack');

const stackSpans = (findings: InStacks, { items }: Detail): Span[] =>
  someOf(stacksOf(findings), items * STACKS_FOR_AN_ITEM, (stack) => [{ code: stack }]);

function waveHeading(entries: readonly Announcement[]): Span[] {
  const { head } = entries[0] as Announcement;
  return [{ code: head.type }, ` ${happening(head)}, in ${stackCount(headsOf(entries))}`];
}

/** The card of the worst entry stands for all. It has no Snooze button, which would silence that one stack only. */
function waveCard(entries: readonly Announcement[], detail: Detail): Card {
  const example = entries[0] as Announcement;
  const { tone, badge, parts } = findingEntry(example, detail);
  const deed = example.head.kind === 'drifted' ? prose(`: ${deedOf(example.head)}.`) : [];
  const rivals = entries.flatMap((one) => rivalsNamedIn(one).filter(({ stack }) => stack !== one.head.stack));
  return {
    tone,
    badge,
    heading: waveHeading(entries),
    parts: [
      text('Stacks', stackSpans(headsOf(entries), detail)),
      ...(rivals.length > 0 ? [text('Rivals in', stackSpans(rivals, detail))] : []),
      text('Example', [{ code: example.head.address }, ' in ', { code: example.head.stack }, ...deed]),
      ...parts,
    ],
  };
}

function endedLine(entries: readonly AllClear[], detail: Detail): Span[] {
  const findings = endedOf(entries);
  const { type, kind } = findings[0] as FindingView;
  const ends = kind === 'drifted' ? ` (${[...new Set(findings.map(driftEndOf))].join('; ')})` : '';
  return [{ code: type }, `${ends} in ${stackCount(findings)}: `, ...stackSpans(findings, detail)];
}

function troubleCard(entries: WaveAlert['troubles'][number], detail: Detail): Card {
  const { stack, trouble } = entries[0] as (typeof entries)[number];
  return {
    tone: 'trouble',
    heading: [`${TROUBLE_NAMES[trouble.type]}: ${stackCount(entries)}`],
    parts: [
      text('Stacks', stackSpans(entries, detail)),
      text('Example', [{ code: stack }, ': ', ...troubleSpans(trouble, stack, detail.target)]),
    ],
  };
}

export function waveMessage(alert: WaveAlert, detail: Detail): Message {
  const { announcements, resolved, troubles, mentions, link } = alert;
  const recovered = alert.recovered.map((stack) => ({ stack }));
  const [worst] = announcements;
  const summary = [
    worst &&
      plainText(waveHeading(worst)) + (announcements.length > 1 ? ` (the worst of ${announcements.length})` : ''),
    resolved.length > 0 &&
      `${count(resolved.length, 'diff is', 'diffs are')} gone from ${stackCount(endedOf(resolved.flat()))}`,
    troubles.length > 0 && `${stackCount(troubles.flat())} cannot be watched in full`,
    recovered.length > 0 && `the plans of ${stackCount(recovered)} are being read again`,
  ];
  const rest = announcements.slice(detail.cards);
  const cards: (Card | false)[] = [
    ...saidOnce(announcements.slice(0, detail.cards).map((entries) => waveCard(entries, detail))),
    rest.length > 0 && {
      tone: 'plain',
      heading: [count(rest.length, detail.cards > 0 ? 'more diff' : 'diff')],
      parts: [listOf(rest, detail.items, waveHeading)],
    },
    resolved.length > 0 && {
      tone: 'good',
      badge: 'resolved',
      heading: [endedHeading(resolved.map(([first]) => first?.finding))],
      parts: [listOf(resolved, detail.items, (entries) => endedLine(entries, detail))],
    },
    ...troubles.map((entries) => troubleCard(entries, detail)),
    recovered.length > 0 && {
      tone: 'good',
      heading: ['Their plans are being read again'],
      parts: [text('Stacks', stackSpans(recovered, detail))],
    },
  ];
  const command = announcements.length + resolved.length > 0 ? 'driftwatch findings --all' : 'driftwatch doctor';
  const where: Span = link ? { link, text: 'The report' } : { code: command + (detail.target || '') };
  return {
    title: [summary.filter(Boolean).join('; ')],
    cards: cards.filter((card) => card !== false),
    footer: [
      'These stacks are not told one by one.',
      ...(link || detail.target !== false ? [' ', where, ' lists them all.'] : []),
    ],
    mentions,
  };
}
