import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import type { RunCadence } from '../../history/findings/stack-health.js';
import { type FindingGroup, membersOf } from '../../history/news/finding-groups.js';
import type { StackView } from '../../history/news/news.js';
import type { FindingView } from '../../history/news/view-model.js';
import type { Grid } from '../../history/summaries/grid.js';
import { deedOf } from '../by-hand.js';
import { findingCard } from '../cards.js';
import { groupSubject } from '../headings.js';
import type { Detail, Part, Span } from '../message.js';
import { causeLabel, DONE } from '../words.js';
import type { Entry, PageFinding } from './page-data.js';

export interface ReportedStack extends StackView {
  readonly grid: Grid;
  readonly cadence?: RunCadence;
}

/** The page draws the commands itself, each with its button. */
const CARD_DETAIL: Detail = { cards: 0, items: 60, target: false };

/** Holds each distinct part of a card once. */
export class PartTable {
  readonly parts: Part[] = [];
  private readonly positions = new Map<string, number>();

  positionOf(part: Part): number {
    const key = JSON.stringify(part);
    const position = this.positions.get(key) ?? this.parts.push(part) - 1;
    this.positions.set(key, position);
    return position;
  }
}

const alone = (head: FindingView): FindingGroup => ({ head, followers: [], severity: head.severity });

/** A stack's own findings in a group, led by one of them. */
export function findingsIn({ name, grid }: ReportedStack, group: FindingGroup, table: PartTable): Entry['findings'] {
  const members = membersOf(group);
  const isOwn = ({ stack }: FindingView): boolean => stack === name;
  const head = members.find(isOwn) ?? group.head;
  const peers = members.filter((member) => member !== head);
  const others = [...peers, ...group.followers].filter(isOwn);
  return [
    pageFinding({ ...group, head, peers }, grid, table),
    ...others.map((other) => pageFinding(alone(other), grid, table)),
  ];
}

function pageFinding(group: FindingGroup, grid: Grid, table: PartTable): PageFinding {
  const { head, severity } = group;
  const { id, address, kind, action, likely, noise } = head;
  const isOpen = head.status === 'open';
  return {
    id,
    address,
    subject: [...groupSubject(group), ...rivalSpans(head)],
    verdict:
      kind === 'drifted'
        ? `${deedOf(head).replaceAll('`', '')} (${kind})`
        : `${DONE[action]}: ${kind} (${causeLabel(head)})`,
    severity,
    kind,
    isFollower: head.root !== undefined,
    terms: [kind, severity, DONE[action], ...head.causes, ...(likely ? ['likely'] : []), ...(noise ? ['noise'] : [])],
    attributes: head.stuck.flatMap(({ attribute }) =>
      attribute ? [attribute, ...(attribute.inside ?? [])].map(({ path }) => path) : [],
    ),
    parts: findingCard(group, CARD_DETAIL).parts.map((part) => table.positionOf(part)),
    isOpen,
    // No patch ends an error, or a change that only waits for its apply.
    isPatchable:
      isOpen &&
      kind !== 'failing' &&
      kind !== 'drifted' &&
      head.causes.some((cause) => !CAUSE_TRAITS[cause].isOrdinary),
    cells: grid.rows.get(address) ?? [],
  };
}

function rivalSpans({ cause, rival, stack }: FindingView): Span[] {
  if (cause !== 'competing-owner' || !rival) return [];
  return [' against ', { code: rival.address }, ...(rival.stack === stack ? [] : [' in ', { code: rival.stack }])];
}
