import type { Advice, Severity } from '../../diagnose/model.js';
import type { Upgrade } from '../../diagnose/upgrade.js';
import type { Finding, StuckAttribute } from '../findings/finding.js';

/** Another resource that writes the same thing. It need not be a finding itself. */
export interface Rival {
  readonly stack: string;
  readonly address: string;
}

/** Of one finding, as it was when the snooze was made. Stored as it stands. */
export interface Snooze {
  readonly until: number;
  readonly reason: string;
  readonly by?: string;
  readonly parts: readonly string[];
  readonly action: Finding['action'];
  /** Of its group. */
  readonly severity: Severity;
  readonly regressions: number;
}

/** A finding as people are told of it: with ignore rules, snoozes, rivals and provider versions taken into account. */
export interface FindingView
  extends Omit<Finding, 'claims'>,
    Omit<StuckAttribute, 'advice' | 'attribute' | 'parts' | 'unproved'>,
    Omit<Advice, 'noise'> {
  readonly stack: string;
  /** Findings with one cause share it: rivals, the instances of one resource, and the followers of either. */
  readonly group: string;
  readonly severity: Severity;
  /** What an apply takes away, and what follows from that. Backticks enclose code. */
  readonly loss?: string;
  readonly causes: readonly Advice['cause'][];
  readonly rival?: Rival;
  /** The parts that a rival undoes. */
  readonly disputed: readonly string[];
  /** A rival that is no finding yet has a diff in its stack's last plan. */
  readonly rivalHasDiff: boolean;
  /** The provider release that ends it. */
  readonly upgrade?: Upgrade;
  /** The reason of the rule that ignores it. */
  readonly ignored?: string;
  /** Its own, or its root's. */
  readonly snooze?: Snooze;
}
