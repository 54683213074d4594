import { rankOf, type Severity } from '../../diagnose/model.js';
import { anyElementOf, attributeOf, partsIn } from '../findings/parts.js';
import type { FindingView, Rival } from './view-model.js';

export interface NotifiedFinding {
  readonly id: string;
  readonly address: string;
  readonly severity: Severity;
  /** The parts that a message has named, or counted under the same diff. */
  readonly parts: readonly string[];
  /** The message that announced it, where the channel can reply to one. */
  readonly thread?: string;
  /** The group that it was told with, and whose all-clear it is part of. */
  readonly group: string;
  /** The resources that its message named as rivals, each with the time of the run that the message was about. */
  readonly rivals?: readonly (Rival & { readonly at?: number })[];
  /** It had no entry of its own, because another finding's had named it as the rival. */
  readonly quietly?: boolean;
  /** How often it had regressed by then. */
  readonly regressions: number;
  /**
   * Its alert or its all-clear was about to be sent, and may have arrived. So it is news while the finding is open, and
   * is owed an all-clear when that ends.
   */
  readonly unconfirmed?: true;
}

/** What one channel has heard of one stack, and not yet heard the end of. Stored as it stands. */
export interface NotificationLog {
  readonly findings: readonly NotifiedFinding[];
  readonly troubles: readonly { readonly key: string }[];
}

export const EMPTY_LOG: NotificationLog = { findings: [], troubles: [] };

export const nameOfRival = ({ stack, address }: Rival): string => `${stack}\n${address}`;

/** What a channel has heard of a stack's findings and of their rivals. Only `entryFor` says that a finding was told. */
export class Heard {
  private readonly entries: ReadonlyMap<string, NotifiedFinding>;
  private readonly announcedGroups: ReadonlySet<string>;
  private readonly namedBy: ReadonlyMap<string, NotifiedFinding>;

  constructor(all: readonly NotifiedFinding[]) {
    const entries = all.filter(({ unconfirmed }) => !unconfirmed);
    this.entries = new Map(entries.map((entry) => [entry.id, entry]));
    this.announcedGroups = new Set(entries.filter(({ quietly }) => !quietly).map(({ group }) => group));
    this.namedBy = new Map(entries.flatMap((entry) => (entry.rivals ?? []).map((one) => [nameOfRival(one), entry])));
  }

  /** Its entry, or the one that it has earned by being named as a rival. Undefined if it is news. */
  entryFor(finding: FindingView): NotifiedFinding | undefined {
    const { id, address, regressions, disputed } = finding;
    const entry = this.entries.get(id);
    // Its rival's stack may have sent the all-clear for both, before it came back.
    const isOutdated = entry?.quietly && entry.regressions < regressions && !this.announcedGroups.has(entry.group);
    if (entry && !isOutdated) return withElementsNamed(entry, finding);
    const namer = disputed.length > 0 ? this.namerOf(finding) : undefined;
    const { severity, group } = namer ?? {};
    return severity && group
      ? { id, address, severity, parts: disputed, group, quietly: true, regressions }
      : undefined;
  }

  /** A rival that has ended since it was named may have had its all-clear, so its return is news. */
  private namerOf(finding: FindingView): NotifiedFinding | undefined {
    const name = nameOfRival(finding);
    const namer = this.namedBy.get(name);
    const { at = Number.POSITIVE_INFINITY } = namer?.rivals?.find((rival) => nameOfRival(rival) === name) ?? {};
    const isBack =
      finding.status === 'open' && finding.timeline.some(({ event, run }) => event === 'resolved' && run.at > at);
    return isBack ? undefined : namer;
  }

  isRecorded(entry: NotifiedFinding): boolean {
    return this.entries.get(entry.id) === entry;
  }

  /** The highest severity with which any of these findings was told, and the entry that has their thread. */
  ofGroup(findings: readonly FindingView[]): NotifiedFinding | undefined {
    const entries = findings.flatMap((finding) => this.entryFor(finding) ?? []);
    const [highest] = entries.toSorted((one, other) => rankOf(other.severity) - rankOf(one.severity));
    const namers = findings.flatMap((finding) => this.namedBy.get(nameOfRival(finding)) ?? []);
    return (
      highest && { ...([...entries, ...namers].find(({ thread }) => thread) ?? highest), severity: highest.severity }
    );
  }
}

/** An attribute that was told as a whole covers the first elements that a plan names in it, and no later ones. */
function withElementsNamed(entry: NotifiedFinding, { stuck }: FindingView): NotifiedFinding {
  const named = partsIn(stuck).filter((part) => part !== attributeOf(part) && entry.parts.includes(anyElementOf(part)));
  if (named.length === 0) return entry;
  const replaced = new Set(named.map(anyElementOf));
  return { ...entry, parts: [...entry.parts.filter((part) => !replaced.has(part)), ...named] };
}
