import type { Severity } from '../diagnose/model.js';
import type { Trouble } from '../history/findings/stack-health.js';
import { type FindingGroup, membersOf, worst } from '../history/news/finding-groups.js';
import type { Alert } from '../history/news/news.js';
import type { FindingView } from '../history/news/view-model.js';
import type { WeeklyDigest } from '../history/summaries/digest.js';
import { groupBy } from '../util/group-by.js';
import { shortened } from '../util/shorten.js';
import { adviceOnFinding } from './advice/advice.js';
import { alertSummary } from './alert.js';
import { digestSummary } from './digest.js';
import { findingJson, iso, resolutionJson, runJson, upgradeJson } from './finding-json.js';
import { troubleSpans } from './history-words.js';
import { plainText } from './message.js';

// docs/event.schema.json describes these. Fields may be added; anything else needs a new version.

const ENVELOPE = { source: 'driftwatch', version: 1 } as const;
const MOST_ATTRIBUTES = 10;

/** What filter policies can match, both as message attributes and at the top of the event. */
export interface FilterAttributes {
  readonly type: 'alert' | 'digest' | 'probe';
  readonly stack?: string;
  readonly severity?: string;
  readonly events?: readonly string[];
  readonly kinds?: readonly string[];
  readonly causes?: readonly string[];
}

const unique = (values: readonly string[]): string[] => [...new Set(values)];

export function filterAttributesOf({ stack, announcements, resolved, troubles, recovered }: Alert): FilterAttributes {
  const ended = resolved.flatMap(({ members }) => members).flatMap(({ finding }) => finding ?? []);
  const findings = [...announcements.flatMap(membersOf), ...ended];
  const endings = [...resolved.map(() => 'resolved'), ...recovered.map(() => 'recovered')];
  return {
    type: 'alert',
    stack,
    severity: worst([
      ...[...announcements, ...resolved].map(({ severity }) => severity),
      troubles.length + recovered.length > 0 ? 'high' : 'low',
    ]),
    events: unique([...announcements.map(({ event }) => event), ...troubles.map(({ type }) => type), ...endings]),
    kinds: unique(findings.map(({ kind }) => kind)),
    causes: unique(findings.map(({ cause }) => cause)),
  };
}

/** People read one entry for a group, but programs get each of its findings, rated with its own followers. */
function findingsOf(group: FindingGroup): { finding: FindingView; followers: number; severity: Severity }[] {
  const followersOf = groupBy(group.followers, ({ stack, root }) => `${stack}\n${root}`);
  return membersOf(group).map((finding) => {
    const followers = followersOf.get(`${finding.stack}\n${finding.address}`) ?? [];
    return {
      finding,
      followers: followers.length,
      severity: worst([finding, ...followers].map(({ severity }) => severity)),
    };
  });
}

const troubleJson = (trouble: Trouble, stack: string, target: string): object => ({
  key: trouble.key,
  type: trouble.type,
  message: plainText(troubleSpans(trouble, stack, target)),
});

/** `most` bounds each list; `omitted` counts the findings that this leaves out. */
export function alertEvent(alert: Alert, most: number, target = ''): object {
  const { run, troubles, recovered, links, mentions = [] } = alert;
  const announced = alert.announcements.flatMap((group) => {
    const subjects = new Set(group.subjects.map(({ id }) => id));
    return findingsOf(group).flatMap((one) => (subjects.has(one.finding.id) ? { ...one, event: group.event } : []));
  });
  // A finding that was only named as a rival had no event of its own, unless it is all that is left of its group.
  const resolved = alert.resolved.flatMap(({ members }) => {
    const announcedOnes = members.filter(({ quietly }) => !quietly);
    return announcedOnes.length > 0 ? announcedOnes : members;
  });
  const [findings, ended] = [shortened(announced, most), shortened(resolved, most)];
  return {
    ...ENVELOPE,
    ...filterAttributesOf(alert),
    summary: alertSummary(alert),
    run: run ? runJson(run) : null,
    findings: findings.shown.map(({ event, finding, followers, severity }) => ({
      event,
      ...findingJson(finding, MOST_ATTRIBUTES),
      severity,
      followers,
      reportUrl: links?.get(finding.id) ?? null,
    })),
    resolved: ended.shown.map(({ id, address, followers, group, finding }) => ({
      id,
      group,
      address,
      followers,
      resolution: resolutionJson(finding),
    })),
    omitted: findings.more + ended.more,
    mentions,
    troubles: troubles.map((trouble) => troubleJson(trouble, alert.stack, target)),
    recovered,
  };
}

/** A list of findings has its `count`, and `omitted` counts what the other lists leave out. */
export function digestEvent(digest: WeeklyDigest, most: number, reportUrl?: string, target = ''): object {
  const brief = (list: 'open' | 'opened' | 'regressed' | 'fixed' | 'replacing'): object => {
    const findings = digest[list].flatMap(findingsOf);
    return {
      count: digest.ungrouped.counts[list],
      groups: digest.counts[list],
      findings: shortened(findings, most).shown.map(({ finding, severity }) => {
        const { id, group, stack, address, kind, cause } = finding;
        return { id, group, stack, address, kind, cause, severity, resolution: resolutionJson(finding) };
      }),
    };
  };
  const [causes, unreadable] = [shortened(digest.sharedCauses, most), shortened(digest.unreadable, most)];
  const troubles = shortened(digest.troubles, most).shown;
  return {
    ...ENVELOPE,
    type: 'digest',
    summary: digestSummary(digest),
    time: iso(digest.at),
    stacks: digest.stacks,
    trend: digest.ungrouped.trend,
    open: brief('open'),
    opened: brief('opened'),
    regressed: brief('regressed'),
    fixed: brief('fixed'),
    replacing: brief('replacing'),
    sharedCauses: causes.shown.map(({ key: _, upgrade, advised, ...shared }) => ({
      ...shared,
      fix: adviceOnFinding(advised).fix,
      upgrade: upgradeJson(upgrade),
    })),
    unreadable: unreadable.shown,
    troubles: troubles.map(({ stack, trouble }) => ({ stack, ...troubleJson(trouble, stack, target) })),
    omitted: {
      sharedCauses: causes.more,
      unreadable: unreadable.more,
      troubles: digest.counts.troubles - troubles.length,
    },
    reportUrl: reportUrl ?? null,
  };
}

export const PROBE_EVENT = { ...ENVELOPE, type: 'probe', summary: 'sent by driftwatch doctor' } as const;
