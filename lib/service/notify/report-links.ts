import { membersOf } from '../../history/news/finding-groups.js';
import type { Alert } from '../../history/news/news.js';
import { Audience } from '../../history/news/routes.js';
import type { FindingView } from '../../history/news/view-model.js';
import { digestOf, type FleetStack } from '../../history/summaries/digest.js';
import { findingGrid, type Grid } from '../../history/summaries/grid.js';
import { htmlReport } from '../../report/html/report.js';
import { day } from '../../report/words.js';
import { hash } from '../../util/hash.js';
import type { Context } from '../context.js';
import type { ReportStore } from '../ports.js';
import { type LoadedStack, loadGrid } from '../stacks/load-stacks.js';

// The weekly report does not hold a finding that has just opened, so each alert saves the pages that it links before it is sent.

/** As many as a message shows in full. */
const MOST_GROUP_PAGES = 5;

/** Saves a report, and returns where people can open it. */
export async function publishReport(
  { settings: { reportUrl } }: Context,
  store: ReportStore,
  name: string,
  html: string,
): Promise<string> {
  const storeUrl = await store.save(name, html);
  return reportUrl === undefined ? storeUrl : new URL(name, reportUrl.replace(/\/?$/, '/')).href;
}

const pageOf = ({ now }: Context, stacks: readonly (FleetStack & { grid: Grid })[]): string =>
  htmlReport(digestOf(stacks, new Audience('', []), [], now()), stacks);

const findingPage = (id: string): string => `findings/${id}.html`;
const stackPage = ({ name }: LoadedStack): string => `stacks/${hash(name, 16, 'hex')}.html`;

function pageOfFindings(context: Context, stack: LoadedStack, findings: readonly FindingView[], grid: Grid): string {
  const shown = new Set(findings.map(({ group }) => group));
  const elsewhere = stack.elsewhere?.filter(({ group }) => shown.has(group));
  return pageOf(context, [{ ...stack, findings, elsewhere, grid }]);
}

/** Saves those of a stack's pages again that are among `names`. */
export async function renewPages(
  context: Context,
  store: ReportStore,
  stack: LoadedStack,
  names: ReadonlySet<string>,
): Promise<void> {
  const pages = stack.findings
    .filter(({ id }) => names.has(findingPage(id)))
    .map(({ id, group }) => ({ name: findingPage(id), findings: stack.findings.filter((one) => one.group === group) }));
  if (names.has(stackPage(stack))) pages.push({ name: stackPage(stack), findings: [...stack.findings] });
  if (pages.length === 0) return;
  const grid = await loadGrid(context, stack);
  for (const { name, findings } of pages) await store.save(name, pageOfFindings(context, stack, findings, grid));
}

/**
 * Saves the pages for an alert's findings, and returns a link for each finding by its ID. An all-clear renews them
 * too, so that the link in the first alert then shows the end.
 */
export async function linkFindings(
  context: Context,
  store: ReportStore,
  stack: LoadedStack,
  { announcements, resolved }: Alert,
): Promise<Map<string, string>> {
  const groups = [
    ...announcements.map(membersOf),
    ...resolved.map(({ members }) => members.flatMap(({ finding }) => finding ?? [])),
  ].filter(({ length }) => length > 0);
  const links = new Map<string, string>();
  if (groups.length === 0) return links;

  const grid = await loadGrid(context, stack);
  const publish = (name: string, findings: readonly FindingView[]): Promise<string> =>
    publishReport(context, store, name, pageOfFindings(context, stack, findings, grid));
  // The S3 console opens an object without the `#id` of the link, so there a group needs a page to itself.
  const keepsFragment = context.settings.reportUrl !== undefined;
  const ownPages = keepsFragment ? 0 : MOST_GROUP_PAGES;
  for (const members of groups.slice(0, ownPages)) {
    const { id, group } = members[0] as FindingView;
    const findings = stack.findings.filter((finding) => finding.group === group);
    const url = await publish(findingPage(id), findings);
    for (const member of members) links.set(member.id, url);
  }
  if (groups.length > ownPages) {
    const url = await publish(stackPage(stack), stack.findings);
    for (const { id } of groups.slice(ownPages).flat()) links.set(id, keepsFragment ? `${url}#${id}` : url);
  }
  return links;
}

/** Saves one page with all that a wave holds. It has no grids, which would take twenty reads for each stack. */
export function linkWave(context: Context, store: ReportStore, alerts: readonly Alert[]): Promise<string> {
  const stacks = alerts.map(({ stack: name, run: lastRun, announcements, resolved, troubles }) => {
    const open = announcements.flatMap((group) => [...membersOf(group), ...group.followers]);
    const ended = resolved.flatMap(({ members }) => members.flatMap(({ finding }) => finding ?? []));
    const findings = [...open, ...ended].filter(({ stack }) => stack === name);
    return { name, lastRun, findings, troubles, usedRules: [], grid: findingGrid([], []) };
  });
  const html = pageOf(context, stacks);
  return publishReport(context, store, `fleet/${day(context.now())}/${hash(html, 16, 'hex')}.html`, html);
}
