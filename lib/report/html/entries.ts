import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import type { RunCadence } from '../../history/findings/stack-health.js';
import { type FindingGroup, membersOf } from '../../history/news/finding-groups.js';
import type { StackView } from '../../history/news/news.js';
import type { FindingView } from '../../history/news/view-model.js';
import type { Grid } from '../../history/summaries/grid.js';
import { adviceOnFinding } from '../advice/advice.js';
import { lossOfFinding } from '../advice/loss.js';
import { findingCard } from '../cards.js';
import { tagOf, tagSpan } from '../headings.js';
import { type Card, type Detail, type Part, plainText, prose, text } from '../message.js';
import { causeLabel, count, DONE } from '../words.js';
import type { EntryFix, PageEntry, PageFinding } from './page-data.js';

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

/** Of rivals in two stacks, each leads in its own. */
const headIn = ({ name }: ReportedStack, group: FindingGroup): FindingView =>
  membersOf(group).find(({ stack }) => stack === name) ?? group.head;

export function fixIn(stack: ReportedStack, group: FindingGroup, table: PartTable): Omit<EntryFix, 'id'> {
  const head = headIn(stack, group);
  const { upgrade, likely } = head;
  const { fix, hcl } = adviceOnFinding(head);
  const parts: Part[] = [text(undefined, prose(fix)), ...(hcl ? [{ is: 'hcl', code: hcl } as const] : [])];
  return {
    parts: parts.map((part) => table.positionOf(part)),
    isLikely: Boolean(upgrade ? upgrade.likely || upgrade.from === undefined : likely),
  };
}

/** A stack's own findings in a group, led by one of them. */
export function findingsIn(reported: ReportedStack, group: FindingGroup, table: PartTable): PageEntry['findings'] {
  const { name, grid } = reported;
  const members = membersOf(group);
  const isOwn = ({ stack }: FindingView): boolean => stack === name;
  const head = headIn(reported, group);
  const peers = members.filter((member) => member !== head);
  const others = [...peers, ...group.followers].filter(isOwn);
  return [
    pageFinding({ ...group, head, peers }, grid, table),
    ...others.map((other) => pageFinding(alone(other), grid, table)),
  ];
}

/** Each follower has a card below its root's. Its snippet on the root's card would be copied for the root's fix. */
function cardOf(group: FindingGroup): Card {
  const card = findingCard(group, CARD_DETAIL);
  const { head, followers } = group;
  if (followers.length === 0 || head.kind === 'drifted') return card;
  const worst = followers.find(lossOfFinding);
  const harm = worst ? [' Among them is ', { code: worst.address }, '. ', ...prose(lossOfFinding(worst) ?? '')] : [];
  const effect = `${count(followers.length, 'resource changes', 'resources change')} only because of this one: see below.`;
  const { parts } = findingCard({ ...group, followers: [] }, CARD_DETAIL);
  return { ...card, parts: [...parts, text('Effect', [effect, ...harm])] };
}

function pageFinding(group: FindingGroup, grid: Grid, table: PartTable): PageFinding {
  const { head, severity } = group;
  const { id, address, type, source, kind, action, likely, noise } = head;
  const { heading, parts } = cardOf(group);
  const isTag = (part: Part): boolean => part.is === 'text' && plainText(part.spans) === tagOf(head);
  const paths = head.stuck.flatMap(({ attribute }) =>
    attribute ? [attribute, ...(attribute.inside ?? [])].map(({ path }) => path) : [],
  );
  const isOpen = head.status === 'open';
  return {
    id,
    address,
    heading,
    ids: kind === 'drifted' ? kind : `${kind}, ${causeLabel(head)}`,
    severity,
    kind,
    isFollower: head.root !== undefined,
    terms: [kind, severity, DONE[action], ...head.causes, ...(likely ? ['likely'] : []), ...(noise ? ['noise'] : [])],
    names: [...paths.map((path) => `${type}.${path}`), ...(source ? [`${source.file}:${source.line}`] : [])],
    parts: [...parts.filter((part) => !isTag(part)), text('Tag', [tagSpan(head, '')])].map((part) =>
      table.positionOf(part),
    ),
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
