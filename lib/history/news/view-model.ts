import type { Annotations } from '../../diagnose/annotate.js';
import type { Severity } from '../../diagnose/model.js';
import type { Rating } from '../../diagnose/severity.js';
import { verdictIn } from '../../diagnose/verdict.js';
import type { ShownVerdict } from '../../mask/verdict.js';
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
    Omit<StuckAttribute, 'advice' | 'attribute' | 'parts' | 'unproved' | 'drift' | 'who'>,
    Omit<ShownVerdict, 'noise'>,
    Annotations,
    Rating {
  readonly stack: string;
  /** Findings with one cause share it: rivals, the instances of one resource, and the followers of either. */
  readonly group: string;
  readonly causes: readonly ShownVerdict['cause'][];
  readonly rival?: Rival;
  /** The parts that a rival undoes. */
  readonly disputed: readonly string[];
  /** A rival that is no finding yet has a diff in its stack's last plan. */
  readonly rivalHasDiff: boolean;
  /** The reason of the rule that ignores it. */
  readonly ignored?: string;
  /** Its own, or its root's. */
  readonly snooze?: Snooze;
}

/** As much of a finding as its advice is worded from. */
export interface Advised extends ShownVerdict, Annotations, Pick<Finding, 'address' | 'type' | 'action' | 'forgets'> {
  readonly stuck: readonly Pick<StuckAttribute, 'attribute'>[];
}

export function advisedIn(finding: FindingView): Advised {
  const { address, type, action, forgets, upgrade, aside, triggers } = finding;
  const stuck = [{ attribute: finding.stuck[0]?.attribute }];
  return { ...verdictIn(finding), address, type, action, forgets, upgrade, aside, triggers, stuck };
}
