import { worst } from '../../history/news/finding-groups.js';
import type { NotificationLog, NotifiedFinding } from '../../history/news/notification-log.js';
import type { AtUpgrade } from './at-upgrade.js';

export interface OldLog {
  /** 0.1.0 told each finding alone, so its entries name no group. */
  readonly findings: readonly (Pick<NotifiedFinding, 'id' | 'address' | 'severity'> & Partial<NotifiedFinding>)[];
  /** `quietly`: 0.2.0 named only three stacks a day for each trouble, and not this one. */
  readonly troubles: readonly { readonly key: string; readonly quietly?: boolean }[];
}

/** A finding that was told counts as told in all that it had at the upgrade. A new rating of it is no news. */
export const migrateNotificationLog = ({ findings, troubles }: OldLog, atUpgrade: AtUpgrade): NotificationLog => ({
  findings: findings.map((entry) => {
    const { parts = [], regressions = 0, severity = 'low', group = entry.id } = atUpgrade[entry.id] ?? {};
    return { ...entry, parts, regressions, severity: worst([entry.severity, severity]), group: entry.group ?? group };
  }),
  troubles: troubles.filter(({ quietly }) => !quietly),
});
