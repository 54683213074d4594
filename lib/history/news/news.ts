import { partsIn } from '../findings/parts.js';
import type { Trouble } from '../findings/stack-health.js';
import type { RunLabel } from '../runs/run.js';
import { type AllClear, endedGroups } from './all-clears.js';
import { type Announcement, announcementsOf } from './announcements.js';
import { membersOf, unmutedGroups, worst } from './finding-groups.js';
import { Heard, type NotificationLog, type NotifiedFinding, nameOfRival } from './notification-log.js';
import type { Audience } from './routes.js';
import type { FindingView, Rival } from './view-model.js';

/** A stack as it is now. */
export interface StackView {
  readonly name: string;
  readonly lastRun?: RunLabel;
  readonly findings: readonly FindingView[];
  /** The findings of other stacks that share a group with one of its own. */
  readonly elsewhere?: readonly FindingView[];
  readonly troubles: readonly Trouble[];
}

export interface Alert {
  readonly stack: string;
  readonly run?: RunLabel;
  /** Worst first. */
  readonly announcements: readonly Announcement[];
  readonly resolved: readonly AllClear[];
  readonly troubles: readonly Trouble[];
  /** Keys of troubles that have ended. */
  readonly recovered: readonly string[];
  /** Whom the routes ask to be notified. */
  readonly mentions?: readonly string[];
  /** Links into the report, by finding ID. */
  readonly links?: ReadonlyMap<string, string>;
}

/** An alert, and the changes to the log that need no message. */
export interface News extends Alert {
  /** Entries for what earlier messages have told already, such as a rival that has now become a finding. */
  readonly joined: readonly NotifiedFinding[];
  /** The IDs of findings that have ended, and whose all-clear comes from their rival's stack. */
  readonly dropped: readonly string[];
}

export const isEmpty = ({ announcements, resolved, troubles, recovered }: Alert): boolean =>
  announcements.length + resolved.length + troubles.length + recovered.length === 0;

export const changesLog = (news: News): boolean => !isEmpty(news) || news.joined.length + news.dropped.length > 0;

/**
 * Compares what is true with what a channel was last told.
 * @param toldElsewhere what the channel was told of the stacks in `stack.elsewhere`
 */
export function newsFor(
  audience: Audience,
  stack: StackView,
  told: NotificationLog,
  toldElsewhere: readonly NotifiedFinding[] = [],
): News {
  const { name, lastRun, findings, elsewhere = [], troubles } = stack;
  const everyFinding = [...findings, ...elsewhere];
  const ended = endedGroups(told.findings, everyFinding);
  const heard = new Heard([...toldElsewhere, ...told.findings]);
  const entries = findings.flatMap((one) => (one.status === 'open' ? (heard.entryFor(one) ?? []) : []));

  const endsElsewhere = ({ members }: AllClear): boolean =>
    members.every(({ quietly, finding }) => quietly && elsewhere.some(({ group }) => group === finding?.group));
  const wasTold = (key: string): boolean => told.troubles.some((one) => one.key === key);
  return {
    stack: name,
    run: lastRun,
    announcements: unmutedGroups(everyFinding).flatMap((group) => announcementsOf(name, group, heard, audience)),
    resolved: ended.filter((group) => !endsElsewhere(group)),
    troubles: audience.wantsTroubles(name) ? troubles.filter(({ key }) => !wasTold(key)) : [],
    recovered: told.troubles.filter(({ key }) => !troubles.some((one) => one.key === key)).map(({ key }) => key),
    joined: entries.filter((entry) => !heard.isRecorded(entry)),
    dropped: ended.filter(endsElsewhere).flatMap(({ members }) => members.map(({ id }) => id)),
  };
}

/** The rivals that an entry's message names or counts. */
export function rivalsNamedIn(announcement: Announcement): Rival[] {
  const { head } = announcement;
  const rival = head.cause === 'competing-owner' ? head.rival : undefined;
  const elsewhere = membersOf(announcement).filter(({ stack }) => stack !== head.stack);
  return [...(rival ? [rival] : []), ...elsewhere].map(({ stack, address }) => ({ stack, address }));
}

/** The entries to record before this news is sent, in case the record of its arrival is never written. */
export function unconfirmedBy(told: NotificationLog, news: News): NotifiedFinding[] {
  const known = new Set(told.findings.map(({ id }) => id));
  const announced = new Set(news.announcements.flatMap(({ subjects }) => subjects.map(({ id }) => id)));
  const cleared = new Set(news.resolved.flatMap(({ members }) => members.map(({ id }) => id)));
  return [
    ...told.findings.filter(({ id, unconfirmed }) => cleared.has(id) && !unconfirmed),
    ...logAfterSending(told, news).findings.filter(({ id }) => announced.has(id) && !known.has(id)),
  ].map((entry) => ({ ...entry, unconfirmed: true }));
}

/** What a channel knows once it has taken this news, in the message `thread`. */
export function logAfterSending(told: NotificationLog, news: News, thread?: string): NotificationLog {
  const findings = new Map([...told.findings, ...news.joined].map((finding) => [finding.id, finding]));
  for (const id of news.dropped) findings.delete(id);
  for (const { id } of news.resolved.flatMap(({ members }) => members)) findings.delete(id);
  for (const announcement of news.announcements) {
    const { head, subjects, updates } = announcement;
    const severity = worst([announcement.severity, updates?.severity ?? 'low']);
    const named = rivalsNamedIn(announcement).map((rival) => ({ ...rival, at: head.lastSeen.at }));
    for (const { id, address, stuck, regressions } of subjects) {
      const earlier = findings.get(id);
      const before = earlier?.unconfirmed ? undefined : earlier;
      const rivals = [...(before?.rivals ?? []), ...(id === head.id ? named : [])];
      findings.set(id, {
        id,
        address,
        severity,
        parts: [...new Set([...(before?.parts ?? []), ...partsIn(stuck)])],
        group: updates?.group ?? head.group,
        thread: before?.thread ?? threadOf(updates, findings, thread),
        rivals: rivals.length > 0 ? [...new Map(rivals.map((one) => [nameOfRival(one), one])).values()] : undefined,
        regressions,
      });
    }
  }
  return {
    findings: [...findings.values()],
    troubles: [
      ...told.troubles.filter(({ key }) => !news.recovered.includes(key)),
      ...news.troubles.map(({ key }) => ({ key })),
    ],
  };
}

/** Another stack's message may hold open findings that this log knows nothing of, so it is never this one's to settle. */
function threadOf(
  updates: NotifiedFinding | undefined,
  own: ReadonlyMap<string, NotifiedFinding>,
  sent: string | undefined,
): string | undefined {
  if (!updates?.thread) return sent;
  return own.has(updates.id) ? updates.thread : undefined;
}
