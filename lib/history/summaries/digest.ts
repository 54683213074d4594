import { WEEK } from '../../util/time.js';
import type { TimelineEvent } from '../findings/finding.js';
import { misplacedFolders, type RunCadence, type Trouble } from '../findings/stack-health.js';
import { type FindingGroup, groupsOf, membersOf, unmutedGroups } from '../news/finding-groups.js';
import { type IgnoreRule, isInForce } from '../news/ignore.js';
import type { StackView } from '../news/news.js';
import type { Audience } from '../news/routes.js';
import type { FindingView } from '../news/view-model.js';
import { endsMany, fixesOf, type SharedCause } from './shared-fixes.js';

export interface FleetStack extends StackView {
  readonly cadence?: RunCadence;
  /** The ignore rules that match one of its open findings. */
  readonly usedRules: readonly IgnoreRule[];
}

/** Each entry is one cause, with its instances, rivals and followers. */
export interface DigestLists {
  /** Each is in just one of `opened`, `regressed` and `oldest`. */
  readonly open: readonly FindingGroup[];
  readonly opened: readonly FindingGroup[];
  readonly regressed: readonly FindingGroup[];
  readonly oldest: readonly FindingGroup[];
  readonly fixed: readonly FindingGroup[];
  readonly replacing: readonly FindingGroup[];
  readonly snoozesEnding: readonly FindingView[];
  readonly troubles: readonly { readonly stack: string; readonly trouble: Trouble }[];
}

export const DIGEST_LISTS = [
  'open',
  'opened',
  'regressed',
  'oldest',
  'fixed',
  'replacing',
  'snoozesEnding',
  'troubles',
] as const satisfies (keyof DigestLists)[];

export interface DigestTotals {
  readonly stacks: number;
  readonly stacksWithFindings: number;
  readonly snoozed: number;
  /** Open in the channel's stacks, but of a severity or a kind that its routes leave out. */
  readonly unrouted: number;
  /** How many were open at the end of each week, this one last. */
  readonly trend: readonly number[];
  /** The true length of each list. Of a large fleet, a list holds only the entries that matter most. */
  readonly counts: Readonly<Record<keyof DigestLists, number>>;
  /** The same two with each instance and rival counted by itself, as the event gives them. */
  readonly ungrouped: Pick<DigestTotals, 'trend' | 'counts'>;
}

export interface WeeklyDigest extends DigestLists, DigestTotals {
  readonly at: number;
  readonly sharedCauses: readonly SharedCause[];
  readonly idleRules: readonly IgnoreRule[];
  readonly misplaced: readonly { readonly folder: string; readonly stacks: number }[];
  /** Stacks whose history could not be read, and that are in no figure. */
  readonly unreadable: readonly string[];
}

const TREND_WEEKS = 12;

export function digestOf(
  fleet: readonly FleetStack[],
  audience: Audience,
  rules: readonly IgnoreRule[],
  now: number,
): WeeklyDigest {
  const stacks = fleet.filter(({ name }) => audience.watches(name));
  const week = weekOf(stacks, audience, now);
  const used = new Set(fleet.flatMap(({ usedRules }) => usedRules));
  return {
    ...week,
    at: now,
    sharedCauses: fixesOf(week.open).filter(endsMany),
    idleRules: idleAmong(rules, used, audience, stacks.length === fleet.length, now),
    misplaced: misplacedFolders(stacks),
    unreadable: [],
  };
}

/** A channel hears of the rules for its own stacks, or of all if it watches every stack. */
export function idleAmong(
  rules: readonly IgnoreRule[],
  used: ReadonlySet<IgnoreRule>,
  audience: Audience,
  watchesAll: boolean,
  now: number,
): IgnoreRule[] {
  const isTheirs = ({ stack }: IgnoreRule): boolean => watchesAll || (stack !== undefined && audience.watches(stack));
  return rules.filter((rule) => isTheirs(rule) && (!used.has(rule) || !isInForce(rule, now)));
}

/** @param isCounted leaves out the groups that another part of the fleet counts */
export function weekOf(
  stacks: readonly FleetStack[],
  audience: Audience,
  now: number,
  isCounted: (group: FindingGroup) => boolean = () => true,
): DigestLists & DigestTotals {
  const findings = withRivals(stacks).filter(({ stack }) => audience.watches(stack));
  const isWanted = (group: FindingGroup): boolean => isCounted(group) && audience.wants(group);
  const groups = unmutedGroups(findings);
  const unmuted = groups.filter(isCounted);
  const open = unmuted.filter(isWanted);
  const stillOpen = new Set(findings.filter(({ status }) => status === 'open').map(({ group }) => group));
  const ended = groupsOf(findings.filter(({ group, ignored }) => !stillOpen.has(group) && !ignored)).filter(isWanted);
  const snoozed = groupsOf(findings.filter(({ status, snooze }) => status === 'open' && snooze)).filter(isWanted);

  const happened = (event: TimelineEvent['event'], { timeline }: FindingView): boolean =>
    timeline.some((one) => one.event === event && one.run.at > now - WEEK);
  // A further instance of a known cause makes nothing new.
  const isNew = (group: FindingGroup): boolean => membersOf(group).every((one) => happened('opened', one));
  const isBack = (group: FindingGroup): boolean => !isNew(group) && happened('regressed', group.head);
  const lists: DigestLists = {
    open,
    opened: open.filter(isNew),
    regressed: open.filter(isBack),
    oldest: open
      .filter((group) => !isNew(group) && !isBack(group))
      .sort((one, other) => one.head.opened.at - other.head.opened.at),
    fixed: ended.filter((group) => membersOf(group).some((one) => happened('resolved', one))),
    replacing: open.filter((group) => [...membersOf(group), ...group.followers].some(replacesOnEveryApply)),
    snoozesEnding: snoozed.map(({ head }) => head).filter(({ snooze }) => snooze && snooze.until <= now + WEEK),
    troubles: stacks
      .filter(({ name }) => audience.wantsTroubles(name))
      .flatMap(({ name, troubles }) => troubles.map((trouble) => ({ stack: name, trouble }))),
  };

  const earlierWeeks = Array.from({ length: TREND_WEEKS - 1 }, (_, at) => now - (TREND_WEEKS - 1 - at) * WEEK);
  const openAt = (time: number): number =>
    [...open, ...ended].filter((group) => membersOf(group).some((one) => wasOpen(one, time))).length;
  const members = [...open, ...ended].flatMap(membersOf);
  // Rivals in two stacks are counted as one finding, but both stacks have it.
  const wanted = groups.filter((group) => audience.wants(group));
  const affected = new Set(wanted.flatMap(membersOf).map(({ stack }) => stack));
  return {
    ...lists,
    stacks: stacks.length,
    stacksWithFindings: stacks.filter(({ name }) => affected.has(name)).length,
    snoozed: snoozed.length,
    unrouted: unmuted.length - open.length,
    trend: [...earlierWeeks.map(openAt), open.length],
    counts: countsBy((name) => lists[name].length),
    ungrouped: {
      trend: [...earlierWeeks.map((time) => members.filter((one) => wasOpen(one, time)).length), sizeOf(open)],
      counts: countsBy((name) => sizeOf(lists[name])),
    },
  };
}

export const countsBy = (count: (list: keyof DigestLists) => number): DigestTotals['counts'] =>
  Object.fromEntries(DIGEST_LISTS.map((list) => [list, count(list)])) as DigestTotals['counts'];

const sizeOf = (list: DigestLists[keyof DigestLists]): number =>
  list.flatMap((entry): unknown[] => ('head' in entry ? membersOf(entry) : [entry])).length;

/** By stack, so that a group has the same head from whichever of its stacks it is seen. */
function withRivals(stacks: readonly FleetStack[]): FindingView[] {
  const names = new Set(stacks.map(({ name }) => name));
  const outside = stacks.flatMap(({ elsewhere = [] }) => elsewhere.filter(({ stack }) => !names.has(stack)));
  const all = [...stacks.flatMap(({ findings }) => findings), ...new Map(outside.map((one) => [one.id, one])).values()];
  return all.sort((one, other) => Number(one.stack > other.stack) - Number(one.stack < other.stack));
}

const replacesOnEveryApply = ({ action, kind }: FindingView): boolean =>
  action === 'replace' && (kind === 'perpetual' || kind === 'churning');

function wasOpen({ timeline, opened }: FindingView, time: number): boolean {
  const last = timeline.findLast(({ event, run }) => run.at <= time && event !== 'moved');
  return last ? last.event !== 'resolved' : opened.at <= time;
}

export const isQuiet = ({ counts, idleRules, misplaced, unreadable }: WeeklyDigest): boolean =>
  Object.values(counts).every((count) => count === 0) && idleRules.length + misplaced.length + unreadable.length === 0;
