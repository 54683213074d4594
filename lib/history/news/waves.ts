import { providerNameOf } from '../../plan/address.js';
import { groupBy } from '../../util/group-by.js';
import { hash } from '../../util/hash.js';
import type { FirstSeen } from '../findings/finding.js';
import type { Trouble } from '../findings/stack-health.js';
import type { AllClear } from './all-clears.js';
import type { Announcement } from './announcements.js';
import { worstFirst } from './finding-groups.js';
import { causeKeyOf } from './finding-view.js';
import type { Alert, News } from './news.js';
import type { FindingView } from './view-model.js';

// A wave is one cause, or its end, in many stacks at once: most often a release of a provider or of a shared module.

/** The same news from more stacks than this is a wave. */
export const MOST_STACKS_TOLD_SINGLY = 3;

/** One message in the place of many stacks' alerts. Each list holds the entries that have one cause. */
export interface WaveAlert {
  /** Worst first. */
  readonly announcements: readonly (readonly Announcement[])[];
  readonly resolved: readonly (readonly AllClear[])[];
  readonly troubles: readonly (readonly { readonly stack: string; readonly trouble: Trouble }[])[];
  /** The stacks in which a trouble has ended. */
  readonly recovered: readonly string[];
  readonly mentions?: readonly string[];
  /** A link to a report that holds all of it. */
  readonly link?: string;
}

/** What an entry of an alert shares with the entries of other stacks. */
export interface WaveKey {
  readonly key: string;
  /** Other stacks will probably follow, so even the first waits for them. */
  readonly isExpected: boolean;
}

/** Equal for the same trouble at the same attributes of one resource type, in any stack. */
const symptomOf = (finding: FindingView): string => `${finding.type} ${causeKeyOf(finding, finding.stuck)}`;

/** One upgrade of a provider is one wave, however many symptoms it has. */
function waveKeyOf(event: string, finding: FindingView, { upgrades }: Pick<FirstSeen, 'upgrades'>): WaveKey {
  const provider = upgrades.find(({ name }) => name === providerNameOf(finding.type))?.name;
  const key = hash(JSON.stringify([event, provider ?? symptomOf(finding)]), 16);
  return { key, isExpected: provider !== undefined && event !== 'critical' };
}

/** What destroys data is a wave of its own, so that its first stacks are told at once whatever else is going on. */
const keyOfAnnouncement = ({ head, severity }: Announcement): WaveKey =>
  waveKeyOf(severity === 'critical' ? severity : 'announced', head, head.since);

/** An all-clear that has a thread belongs in it, and a withdrawal has no cause to share. */
const keyOfAllClear = ({ finding, thread }: AllClear): WaveKey | undefined =>
  finding?.resolution && !thread ? waveKeyOf('resolved', finding, finding.resolution) : undefined;

const keyOfTrouble = ({ key }: Trouble): WaveKey => ({ key, isExpected: false });
const keyOfRecovery = (key: string): WaveKey => ({ key: `recovered ${key}`, isExpected: false });

/** Each of them once, those of the worst announcements first. */
export function waveKeysIn({ announcements, resolved, troubles, recovered }: Alert): WaveKey[] {
  const keys = [
    ...announcements.map(keyOfAnnouncement),
    ...troubles.map(keyOfTrouble),
    ...resolved.flatMap((one) => keyOfAllClear(one) ?? []),
    ...recovered.map(keyOfRecovery),
  ];
  return [...new Map(keys.map((one) => [one.key, one])).values()];
}

/** The keys that more stacks have than are told singly. */
export function wavesAmong(alerts: readonly Alert[]): Set<string> {
  const stacksByKey = groupBy(alerts, (alert) => waveKeysIn(alert).map(({ key }) => key));
  return new Set([...stacksByKey].filter(([, { length }]) => length > MOST_STACKS_TOLD_SINGLY).map(([key]) => key));
}

/** A stack's news, as the part that belongs to these waves and the rest. */
export function splitByWaves(news: News, waves: ReadonlySet<string>): { inWaves: News; rest: News } {
  const side = (isInWave: boolean): News => {
    const belongs = (key: WaveKey | undefined): boolean => waves.has(key?.key ?? '') === isInWave;
    return {
      ...news,
      announcements: news.announcements.filter((one) => belongs(keyOfAnnouncement(one))),
      resolved: news.resolved.filter((one) => belongs(keyOfAllClear(one))),
      troubles: news.troubles.filter((one) => belongs(keyOfTrouble(one))),
      recovered: news.recovered.filter((one) => belongs(keyOfRecovery(one))),
    };
  };
  return { inWaves: { ...side(true), joined: [], dropped: [] }, rest: side(false) };
}

export function waveAlertOf(alerts: readonly Alert[]): WaveAlert {
  const announcements = alerts.flatMap((alert) => alert.announcements).sort(worstFirst);
  const resolved = alerts.flatMap((alert) => alert.resolved);
  const troubles = alerts.flatMap(({ stack, troubles: own }) => own.map((trouble) => ({ stack, trouble })));
  return {
    announcements: [...groupBy(announcements, ({ head }) => symptomOf(head)).values()],
    resolved: [...groupBy(resolved, ({ finding }) => (finding ? symptomOf(finding) : [])).values()],
    troubles: [...groupBy(troubles, ({ trouble }) => trouble.key).values()],
    recovered: alerts.filter(({ recovered }) => recovered.length > 0).map(({ stack }) => stack),
  };
}
