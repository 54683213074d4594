import type { JudgedAttribute } from '../diagnose/attributes.js';
import type { Node } from '../diagnose/cascade/node.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { CodeJudge } from '../diagnose/judge-change.js';
import type { CodeEvidence } from '../diagnose/reason.js';
import type { Verdict } from '../diagnose/verdict.js';
import type { Difference } from '../plan/diff/differences.js';
import type { ResourceChange } from '../plan/model.js';
import { instanceAt } from '../source/origin.js';
import { namesAnotherObject, needsBlock } from '../source/places.js';
import { leftToWriter, onEvidence } from './evidence.js';
import { machinePathOf } from './machine-path.js';
import { joinerEvidence } from './members.js';
import { moveOf } from './misplaced.js';
import { newestEvidence } from './newest.js';
import { remedyForWriter } from './outside-writer.js';
import type { PlannedCode } from './planned-code.js';
import { referenceEvidence } from './references.js';
import { contestOver, contestOverCreation, evidenceOfContest } from './rivals.js';
import { switchEvidence } from './switches.js';
import type { TracedAttribute, TracedChange } from './traced-attribute.js';
import { isFollowedInCode, traceAttribute } from './traced-attribute.js';
import { repeatEvidence, sameObjectEvidence } from './twice.js';
import { volatileArguments, volatileEvidence } from './volatile.js';
import { remedyForWait, waitsOf } from './waits.js';

/** Sharpens a plan's verdicts with the user's code, and remembers where each attribute lies in it. */
export class CodeReader implements CodeJudge {
  readonly code: PlannedCode;
  private readonly changes = new Map<ResourceChange, TracedChange | undefined>();
  private readonly traced = new Map<Difference, TracedAttribute>();

  constructor(code: PlannedCode) {
    this.code = code;
  }

  /** Undefined if the code does not declare it, as it does not what is destroyed. */
  tracedChange(change: ResourceChange): TracedChange | undefined {
    if (!this.changes.has(change)) {
      const { root, knowledge } = this.code;
      const instance = needsBlock(change) ? instanceAt(root, change.address) : undefined;
      const isDeclared = instance && !namesAnotherObject(instance, change);
      this.changes.set(change, isDeclared ? { knowledge, type: change.type, change, instance } : undefined);
    }
    return this.changes.get(change);
  }

  tracedAttribute({ difference }: JudgedAttribute): TracedAttribute | undefined {
    return this.traced.get(difference);
  }

  attributes(node: Node, attributes: readonly JudgedAttribute[]): readonly JudgedAttribute[] {
    const subject = this.tracedChange(node.change);
    if (!subject) return attributes;
    return [...attributes, ...volatileArguments(subject)].map((judged) => {
      const traced = traceAttribute(subject, node, judged);
      if (!traced) return judged;
      const verdict = isFollowedInCode(traced) ? this.verdictOn(traced) : judged.verdict;
      this.traced.set(judged.difference, { ...traced, verdict });
      return { ...judged, verdict };
    });
  }

  resource({ change }: Node, verdict: Verdict): Verdict {
    const subject = this.tracedChange(change);
    const contest = subject && change.action === 'create' && contestOverCreation(subject, this.code);
    if (contest) return onEvidence(verdict, evidenceOfContest(contest));
    const [wait] = subject && change.action === 'read' ? waitsOf(subject.instance, this.code) : [];
    return wait ? { ...verdict, remedy: remedyForWait(wait) } : verdict;
  }

  /** What the code proves comes first, and last what only hides a diff. */
  private verdictOn(traced: TracedAttribute): Verdict {
    const { verdict, isDefaultTag } = traced;
    const evidence = volatileEvidence(traced) ?? (isDefaultTag ? undefined : this.otherEvidence(traced));
    if (evidence) return onEvidence(verdict, evidence);
    // A path that is written out may be someone's edit. One that is computed differs on every machine.
    const machinePath = verdict.cause === 'local-path' ? machinePathOf(traced, this.code) : undefined;
    if (machinePath?.isComputed && !verdict.noise) return { ...verdict, basis: 'source' };
    return leftToWriter(verdict, remedyForWriter(traced, this.code));
  }

  private otherEvidence(traced: TracedAttribute): CodeEvidence | undefined {
    const move = traced.survived ? moveOf(traced) : undefined;
    if (move) return { kind: 'other-argument', from: String(move.path.at(-1)), to: move.to };
    const contest = contestOver(traced, this.code);
    const evidence = contest ? evidenceOfContest(contest) : referenceEvidence(traced, this.code);
    return evidence ?? (traced.survived ? this.evidenceOnSurvivor(traced) : undefined);
  }

  /** Before an apply, each of these may be someone's edit. */
  private evidenceOnSurvivor(traced: TracedAttribute): CodeEvidence | undefined {
    const { isFollower, canBeNoise } = CAUSE_TRAITS[traced.verdict.cause];
    if (isFollower || traced.verdict.noise) return undefined;
    // Two values that look alike are better left at that.
    if (canBeNoise) return repeatEvidence(traced);
    return (
      repeatEvidence(traced) ??
      joinerEvidence(traced, this.code) ??
      sameObjectEvidence(traced, this.code) ??
      newestEvidence(traced) ??
      switchEvidence(traced)
    );
  }
}
