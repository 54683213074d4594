import type { Advice, Severity } from '../../diagnose/model.js';
import type { Upgrade } from '../../diagnose/upgrade.js';
import type { Finding, StuckAttribute } from '../findings/finding.js';

/** Another resource that writes the same thing. It need not be a finding itself. */
export interface Rival {
  readonly stack: string;
  readonly address: string;
}

export interface Snooze {
  readonly until: number;
  readonly reason: string;
  readonly by?: string;
  readonly shape: Finding['shape'];
}

/** A finding as people are told of it: with ignore rules, snoozes, rivals and provider versions taken into account. */
export interface FindingView
  extends Omit<Finding, 'claims'>,
    Omit<StuckAttribute, 'advice' | 'attribute'>,
    Omit<Advice, 'noise'> {
  readonly stack: string;
  /** Findings with one cause share it: rivals, the instances of one resource, and the followers of either. */
  readonly group: string;
  readonly severity: Severity;
  /** What an apply takes away, and what follows from that. Backticks enclose code. */
  readonly loss?: string;
  readonly causes: readonly Advice['cause'][];
  readonly rival?: Rival;
  /** The provider release that ends it. */
  readonly upgrade?: Upgrade;
  /** The reason of the rule that ignores it. */
  readonly ignored?: string;
  /** Its own, or one that it shares with its group. */
  readonly snooze?: Snooze;
}
