import type { Severity } from '../../diagnose/model.js';
import type { Kind } from '../../history/findings/finding.js';
import type { RunLabel } from '../../history/runs/run.js';
import type { Cell } from '../../history/summaries/grid.js';
import type { Card, Part, Span } from '../message.js';

// The report holds this as JSON, and its script draws only what the reader asks for.

/** What a reader can choose to see, with its name on the page. Only a stack can have `trouble`. */
export const STATUS_NAMES = {
  open: 'open',
  replacing: 'replaced on every apply',
  drifted: 'changed by hand',
  new: 'new this week',
  regressed: 'back after a fix',
  fixed: 'fixed this week',
  resolved: 'resolved',
  muted: 'snoozed or ignored',
  waking: 'snooze about to end',
  trouble: 'stacks in trouble',
} as const;
export type Status = keyof typeof STATUS_NAMES;

/** The statuses that a row shows. */
export const STATUS_TAGS: Readonly<Partial<Record<Status, string>>> = { new: 'new', regressed: STATUS_NAMES.regressed };

export interface PageFinding {
  readonly id: string;
  readonly address: string;
  /** What happens to it or, for the head of a group, to the whole group. An alert says the same. */
  readonly heading: readonly Span[];
  /** Its kind and cause as JSON and the docs name them: `perpetual, likely value-format, noise`. */
  readonly ids: string;
  readonly severity: Severity;
  readonly kind: Kind;
  readonly isFollower: boolean;
  /** Words that find it only when they are typed in full, such as its causes. */
  readonly terms: readonly string[];
  /** What else a reader may look for: its attributes, as `aws_sns_topic.policy`, and its file. */
  readonly names: readonly string[];
  /** Its card, as positions in the page's `parts`. */
  readonly parts: readonly number[];
  readonly isOpen: boolean;
  /** Whether `driftwatch fix` may have a patch for it. */
  readonly isPatchable: boolean;
  /** One for each of its stack's `runs`. */
  readonly cells: readonly Cell[];
}

/** A fix that an entry shares with others, as it is worded for this one. */
export interface EntryFix {
  readonly id: string;
  /** The advice and then any snippet, as positions in the page's `parts`. */
  readonly parts: readonly number[];
  /** Its cause, or the release that fixes it, is a guess. */
  readonly isLikely: boolean;
}

/** What one stack has of a group. Rivals in two stacks make two entries, which the totals count once. */
export interface PageEntry {
  /** The same for all entries of a group. */
  readonly group: number;
  readonly severity: Severity;
  /** The first is `open`, `muted` or `resolved`. */
  readonly statuses: readonly [Status, ...Status[]];
  readonly fix?: EntryFix;
  /** The head, then its peers, then the followers. */
  readonly findings: readonly [PageFinding, ...PageFinding[]];
}

export interface PageStack {
  readonly name: string;
  readonly lastRunAt?: number;
  readonly troubles: readonly (readonly Span[])[];
  /** Oldest first. */
  readonly runs: readonly (RunLabel & { readonly applied: boolean })[];
  readonly hasEarlierRuns: boolean;
  /** Worst first. */
  readonly entries: readonly PageEntry[];
}

export interface PageFix {
  readonly id: string;
  readonly title: readonly Span[];
  /** How many findings it ends in the whole fleet, of which the page may hold only a part. */
  readonly findings: number;
}

export interface PageData {
  readonly stacks: readonly PageStack[];
  readonly fixes: readonly PageFix[];
  /** What the digest says of the settings and the drop. */
  readonly notes: readonly Card[];
  /** How many were open at the end of each week, this one last. */
  readonly trend: readonly number[];
  /** The parts of all cards, each just once: most of their advice is alike. */
  readonly parts: readonly Part[];
  /** The flags that lead a command to these findings, as in ` --state history`. */
  readonly target: string;
  /** For a page that holds only a part of the fleet: the words that say so. */
  readonly rest?: string;
}
