import { type FindingGroup, groupsOf, isMuted, membersOf, unmutedGroups } from '../../history/news/finding-groups.js';
import type { FindingView } from '../../history/news/view-model.js';
import { DIGEST_LISTS, type WeeklyDigest } from '../../history/summaries/digest.js';
import { endsMany, fixesOf, fixKeyOf, type SharedCause } from '../../history/summaries/shared-fixes.js';
import { groupBy } from '../../util/group-by.js';
import { hash } from '../../util/hash.js';
import { digestMessage } from '../digest.js';
import { troubleSpans } from '../history-words.js';
import type { Card } from '../message.js';
import { count } from '../words.js';
import { findingsIn, fixIn, PartTable, type ReportedStack } from './entries.js';
import type { PageData, PageEntry, PageFix, PageStack, Status } from './page-data.js';

const MOST_NOTES = 100;

export function pageData(digest: WeeklyDigest, stacks: readonly ReportedStack[], target: string): PageData {
  const findings = withRivals(stacks);
  const open = unmutedGroups(findings);
  const groups = [
    ...open,
    ...groupsOf(findings.filter((finding) => finding.status === 'open' && isMuted(finding))),
    ...groupsOf(findings.filter(({ status }) => status === 'resolved')),
  ];
  const shared = fixesOf(open).filter(endsMany);
  const fixes = new Map(shared.map((fix) => [fix.key, pageFix(fix, digest)]));
  const statusesOf = statusReader(digest, open);
  const groupsByStack = groupBy(groups.entries(), ([, group]) => [
    ...new Set(membersOf(group).map(({ stack }) => stack)),
  ]);

  const table = new PartTable();
  const entriesOf = (stack: ReportedStack): PageEntry[] =>
    (groupsByStack.get(stack.name) ?? []).map(([at, group]) => {
      const fix = at < open.length ? fixes.get(fixKeyOf(group) ?? '') : undefined;
      return {
        group: at,
        severity: group.severity,
        statuses: statusesOf(group),
        fix: fix && { id: fix.id, ...fixIn(stack, group, table) },
        findings: findingsIn(stack, group, table),
      };
    });
  return {
    stacks: stacks.map((stack) => pageStack(stack, entriesOf(stack), target)),
    fixes: [...fixes.values()],
    notes: notesOf(digest),
    trend: digest.trend,
    parts: table.parts,
    target,
    rest: stacks.length < digest.stacks ? restOf(digest, stacks.length, open.length) : undefined,
  };
}

/** The stacks' findings, and their rivals in stacks that the page does not hold. */
function withRivals(stacks: readonly ReportedStack[]): FindingView[] {
  const own = stacks.flatMap(({ findings }) => findings);
  const [names, groups] = [new Set(stacks.map(({ name }) => name)), new Set(own.map(({ group }) => group))];
  const rivals = stacks
    .flatMap(({ elsewhere = [] }) => elsewhere)
    .filter(({ stack, group }) => !names.has(stack) && groups.has(group));
  return [...own, ...new Map(rivals.map((rival) => [rival.id, rival])).values()];
}

/** Returns a function that says which of the digest's lists a group is in. */
function statusReader(
  digest: WeeklyDigest,
  open: readonly FindingGroup[],
): (group: FindingGroup) => PageEntry['statuses'] {
  const idsIn = (groups: readonly FindingGroup[]): Set<string> => new Set(groups.map(({ head }) => head.id));
  const lists: [Status, Set<string>][] = [
    ['replacing', idsIn(digest.replacing)],
    ['drifted', idsIn(open.filter(({ head }) => head.kind === 'drifted'))],
    ['new', idsIn(digest.opened)],
    ['regressed', idsIn(digest.regressed)],
    ['fixed', idsIn(digest.fixed)],
    ['waking', new Set(digest.snoozesEnding.map(({ id }) => id))],
  ];
  return (group) => {
    const { head } = group;
    const listed = lists.filter(([, ids]) => membersOf(group).some(({ id }) => ids.has(id)));
    return [head.status === 'open' && isMuted(head) ? 'muted' : head.status, ...listed.map(([status]) => status)];
  };
}

function pageStack(
  { name, lastRun, troubles, grid, cadence }: ReportedStack,
  entries: PageEntry[],
  target: string,
): PageStack {
  const [first] = grid.runs;
  return {
    name,
    lastRunAt: lastRun?.at,
    troubles: troubles.map((trouble) => troubleSpans(trouble, name, target)),
    runs: grid.runs,
    hasEarlierRuns: first !== undefined && cadence !== undefined && cadence.firstAt < first.at,
    entries,
  };
}

function pageFix(shared: SharedCause, { sharedCauses }: WeeklyDigest): PageFix {
  const { key, type, attribute, upgrade, findings } = shared;
  const inFleet = sharedCauses.find((one) => one.key === key)?.findings ?? 0;
  return {
    id: hash(key, 8, 'hex'),
    title: upgrade
      ? [`Upgrade the ${upgrade.provider} provider to ${upgrade.to}`]
      : [{ code: attribute ? `${type}.${attribute}` : type }],
    findings: Math.max(findings, inFleet),
  };
}

/** The digest's sections that list no findings or troubles, since the page has those in its own form. */
function notesOf(digest: WeeklyDigest): readonly Card[] {
  const counts = Object.fromEntries(DIGEST_LISTS.map((list) => [list, 0])) as WeeklyDigest['counts'];
  return digestMessage({ ...digest, counts, sharedCauses: [] }, { cards: 0, items: MOST_NOTES }).cards;
}

const restOf = (digest: WeeklyDigest, stacks: number, open: number): string =>
  `This page holds only the worst ${stacks} of ${count(digest.stacks, 'stack')}, with ${open} of ` +
  `${count(digest.counts.open, 'open finding')}. The figures below count only these. For all of them, run:`;
