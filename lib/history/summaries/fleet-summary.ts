// No function holds a whole fleet. Each page of stacks is boiled down to a summary of bounded size; the summaries add
// up to the digest's figures, and name the few stacks that its lists and its report are then made from.
import { rankOf } from '../../diagnose/model.js';
import { groupBy } from '../../util/group-by.js';
import type { IgnoreRule } from '../news/ignore.js';
import type { Audience } from '../news/routes.js';
import {
  countsBy,
  DIGEST_LISTS,
  type DigestLists,
  type DigestTotals,
  type FleetStack,
  idleAmong,
  type WeeklyDigest,
  weekOf,
} from './digest.js';
import { endsMany, fixesOf, mergeFixes, type SharedCause } from './shared-fixes.js';

/** A stack that the digest or the report may show. */
interface Candidate {
  readonly name: string;
  readonly findings: number;
  /** How much it matters to the report. */
  readonly weight: number;
  /** How much it matters to each list that it has an entry for. */
  readonly ranks: Readonly<Partial<Record<keyof DigestLists, number>>>;
}

/** What a part of the fleet adds to one channel's digest. It is stored for a few hours, and read by the same release. */
export interface FleetSummary {
  readonly totals: DigestTotals;
  readonly candidates: readonly Candidate[];
  readonly fixes: readonly SharedCause[];
  /** Positions in the settings' list of ignore rules. */
  readonly usedRules: readonly number[];
  readonly misplaced: WeeklyDigest['misplaced'];
  readonly unreadable: readonly string[];
  /** Stacks that the channel does not watch. */
  readonly unwatched: number;
  /** The earliest run of a stack that it does. */
  readonly firstAt?: number;
}

/** A browser opens a report of this size in about a second. */
export const REPORT_LIMITS = { stacks: 1000, findings: 5000 } as const;
/** As many as the longest list of a message. */
const STACKS_FOR_A_LIST = 10;
const MOST_FIXES = 500;

export function summaryOf(
  stack: FleetStack,
  audience: Audience,
  rules: readonly IgnoreRule[],
  now: number,
): FleetSummary {
  const isWatched = audience.watches(stack.name);
  // Rivals in two stacks are one group, which only the stack of its head counts.
  const week = weekOf(isWatched ? [stack] : [], audience, now, ({ head }) => head.stack === stack.name);
  const { stacks, stacksWithFindings, snoozed, unrouted, trend, counts, ungrouped } = week;
  return {
    totals: { stacks, stacksWithFindings, snoozed, unrouted, trend, counts, ungrouped },
    candidates: isWatched ? [candidateOf(stack, week)] : [],
    fixes: fixesOf(week.open),
    usedRules: stack.usedRules.map((rule) => rules.indexOf(rule)),
    misplaced: [],
    unreadable: [],
    unwatched: Number(!isWatched),
    firstAt: isWatched ? stack.cadence?.firstAt : undefined,
  };
}

function candidateOf({ name, findings }: FleetStack, week: DigestLists): Candidate {
  const rankIn = (list: keyof DigestLists): number[] =>
    week[list].slice(0, 1).map((first) => {
      if (list === 'oldest' && 'head' in first) return -first.head.opened.at;
      return 'severity' in first ? rankOf(first.severity) : 0;
    });
  const ranks = Object.fromEntries(DIGEST_LISTS.flatMap((list) => rankIn(list).map((rank) => [list, rank])));
  const weight =
    ranks.open === undefined ? 2 * Math.sign(week.troubles.length) || Math.sign(findings.length) : 3 + ranks.open;
  return { name, findings: findings.length, weight, ranks };
}

export function mergeSummaries(summaries: readonly FleetSummary[]): FleetSummary {
  const sum = (of: (summary: FleetSummary) => number | undefined): number =>
    summaries.reduce((total, summary) => total + (of(summary) ?? 0), 0);
  const weeks = Math.max(0, ...summaries.map(({ totals }) => totals.trend.length));
  const added = (of: (totals: DigestTotals) => DigestTotals['ungrouped']): DigestTotals['ungrouped'] => ({
    trend: Array.from({ length: weeks }, (_, week) => sum(({ totals }) => of(totals).trend[week])),
    counts: countsBy((list) => sum(({ totals }) => of(totals).counts[list])),
  });
  const firstRuns = summaries.flatMap(({ firstAt }) => firstAt ?? []);
  const folders = groupBy(
    summaries.flatMap(({ misplaced }) => misplaced),
    ({ folder }) => folder,
  );
  return {
    totals: {
      stacks: sum(({ totals }) => totals.stacks),
      stacksWithFindings: sum(({ totals }) => totals.stacksWithFindings),
      snoozed: sum(({ totals }) => totals.snoozed),
      unrouted: sum(({ totals }) => totals.unrouted),
      ...added((totals) => totals),
      ungrouped: added(({ ungrouped }) => ungrouped),
    },
    candidates: shortlistOf(summaries.flatMap(({ candidates }) => candidates)),
    fixes: mergeFixes(summaries.flatMap(({ fixes }) => fixes)).slice(0, MOST_FIXES),
    usedRules: [...new Set(summaries.flatMap(({ usedRules }) => usedRules))],
    misplaced: [...folders].map(([folder, parts]) => ({
      folder,
      stacks: parts.reduce((all, { stacks }) => all + stacks, 0),
    })),
    unreadable: summaries.flatMap(({ unreadable }) => unreadable),
    unwatched: sum(({ unwatched }) => unwatched),
    firstAt: firstRuns.length > 0 ? Math.min(...firstRuns) : undefined,
  };
}

/** The first few of each list, then the worst of the rest. */
function shortlistOf(candidates: readonly Candidate[]): Candidate[] {
  const highest = (rankOfOne: (candidate: Candidate) => number | undefined, most: number): Candidate[] =>
    candidates
      .filter((candidate) => rankOfOne(candidate) !== undefined)
      .sort((one, other) => (rankOfOne(other) ?? 0) - (rankOfOne(one) ?? 0) || (one.name < other.name ? -1 : 1))
      .slice(0, most);
  const listed = DIGEST_LISTS.flatMap((list) => highest(({ ranks }) => ranks[list], STACKS_FOR_A_LIST));
  const worst = highest(({ weight }) => weight, REPORT_LIMITS.stacks);
  return [...new Set([...listed, ...worst])].slice(0, REPORT_LIMITS.stacks);
}

/** The stacks that fit one report. The first always does, however many findings it has. */
export function stacksToShow({ candidates }: FleetSummary): string[] {
  let room: number = REPORT_LIMITS.findings;
  const fitting = candidates.filter(({ findings }, at) => {
    const fits = at === 0 || findings <= Math.max(room, 0);
    if (fits) room -= findings;
    return fits;
  });
  return fitting.map(({ name }) => name).sort();
}

/** The whole fleet's figures, around the lists of the stacks that are shown. */
export function digestFrom(
  summary: FleetSummary,
  shown: readonly FleetStack[],
  audience: Audience,
  rules: readonly IgnoreRule[],
  now: number,
): WeeklyDigest {
  const used = new Set(rules.filter((_, at) => summary.usedRules.includes(at)));
  return {
    ...weekOf(shown, audience, now),
    ...summary.totals,
    at: now,
    sharedCauses: summary.fixes.filter(endsMany),
    idleRules: idleAmong(rules, used, audience, summary.unwatched === 0, now),
    misplaced: summary.misplaced,
    unreadable: summary.unreadable,
  };
}
