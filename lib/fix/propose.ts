import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Attribute, Diagnosis } from '../diagnose/model.js';
import { code } from '../diagnose/phrases.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { masksFor } from '../mask/masker.js';
import type { Plan } from '../plan/model.js';
import { instanceAt, trailOf } from '../source/origin.js';
import { lastOwnPlace, namesAnotherObject, needsBlock } from '../source/places.js';
import type { Scope } from '../source/scope.js';
import { locationOf } from '../source/syntax/lines.js';
import type { Range } from '../source/syntax/tree.js';
import { groupBy } from '../util/group-by.js';
import { applyFixes, keyOf } from './apply.js';
import { type Fix, manual, type Proposal } from './fix.js';
import { competingOwner, recreatedRival } from './remedies/competing-owner.js';
import { type Deferral, deferredRead } from './remedies/deferred-read.js';
import { emptyValue } from './remedies/empty-value.js';
import { equivalentDocument } from './remedies/equivalent-document.js';
import { identifierForm } from './remedies/identifier-form.js';
import { localPath } from './remedies/local-path.js';
import { outsideWriter } from './remedies/outside-writer.js';
import { providerUpgrade } from './remedies/provider-upgrade.js';
import { serverDefault } from './remedies/server-default.js';
import { spelling } from './remedies/spelling.js';
import { tagConflict } from './remedies/tag-conflict.js';
import { volatileArguments, volatileInput } from './remedies/volatile-input.js';
import { wrongArgument } from './remedies/wrong-argument.js';
import { SourceMask } from './source-mask.js';
import { differsFromCode, isProved, type Subject, type Symptom, symptomsOf } from './symptom.js';
import { isShared, type Remedy, Workspace } from './workspace.js';

/** What the code proves comes first, then what ends a diff, and last what only hides it. */
const REMEDIES: readonly Remedy[] = [
  volatileInput,
  wrongArgument,
  competingOwner,
  identifierForm,
  equivalentDocument,
  spelling,
  emptyValue,
  tagConflict,
  localPath,
  serverDefault,
  providerUpgrade,
  outsideWriter,
];

/** Whether a resource's diff, or one attribute's, is known to have come back after an apply. */
export type Survival = (diagnosis: Diagnosis, attribute?: Attribute) => boolean;

export interface Fixes {
  /** The safe ones first. */
  readonly fixes: readonly Fix[];
  /** Changed resources that this code does not declare. */
  readonly undeclared: readonly string[];
  readonly mask: SourceMask;
}

/** The place of each cause in the code under `root`, and a patch where one is sure to do no harm. */
export function proposeFixes(
  root: Scope,
  plan: Plan,
  diagnoses: readonly Diagnosis[],
  survived: Survival,
  knowledge: Knowledge,
): Fixes {
  const maskOf = masksFor(plan, { knowledge });
  const changes = new Map(plan.changes.filter(needsBlock).map((change) => [change.address, change]));
  const subjects: Subject[] = [];
  const undeclared: string[] = [];
  for (const diagnosis of diagnoses.filter(({ address, deposed }) => !deposed && changes.has(address))) {
    const change = changes.get(diagnosis.address) as Subject['change'];
    const instance = instanceAt(root, change.address);
    if (instance && !namesAnotherObject(instance, change))
      subjects.push({ knowledge, type: change.type, change, diagnosis, instance, mask: maskOf(change) });
    else undeclared.push(change.address);
  }
  const symptoms = subjects.flatMap((subject) =>
    symptomsOf(subject, (attribute) => survived(subject.diagnosis, attribute)),
  );
  const proposer = new Proposer(new Workspace(root, plan, knowledge, symptoms), survived);

  const own = symptoms.flatMap((symptom) => proposer.forSymptom(symptom));
  const creations = subjects.filter(({ change }) => change.action === 'create');
  const reads = subjects.filter(({ change }) => change.action === 'read');
  const fixes = merged([
    ...own,
    ...[...creations, ...reads].flatMap((subject) => proposer.forArguments(subject)),
    ...creations.filter(({ diagnosis }) => survived(diagnosis)).flatMap((subject) => proposer.forCreation(subject)),
    ...reads.flatMap((subject) => proposer.forRead(subject, diagnoses, own)),
  ]);
  const fixed = new Set(fixes.flatMap(({ addresses }) => addresses.slice(0, 1)));
  const markedOf = masksFor(plan, { knowledge, showValues: true });
  const shown = subjects.map(({ change }) => change).filter(({ address }) => fixed.has(address));
  const masks = { strict: [...new Set(shown.map(maskOf))], marked: [...new Set(shown.map(markedOf))] };
  return { fixes, undeclared, mask: new SourceMask(masks, proposer.workspace.secrets) };
}

class Proposer {
  readonly workspace: Workspace;
  private readonly survived: Survival;
  private readonly validity = new Map<string, boolean>();

  constructor(workspace: Workspace, survived: Survival) {
    this.workspace = workspace;
    this.survived = survived;
  }

  forSymptom(symptom: Symptom): Fix[] {
    const { instance, origin, difference, attribute } = symptom;
    const isUnread = instance.block.type === 'module';
    const trail = isUnread ? [] : trailOf(origin, difference.after);
    const toFix = (proposal: Proposal): Fix => ({
      ...this.fixFrom(proposal, symptom, trail),
      attributes: [attribute],
    });
    // A value that could not be read exactly, or that this code does not give, is no ground for a patch.
    const isTraced = !isUnread && !symptom.change.approximate && !differsFromCode(symptom);
    for (const remedy of isTraced ? REMEDIES : isUnread ? [providerUpgrade] : []) {
      const proposals = [remedy(symptom, this.workspace) ?? []].flat();
      if (proposals.length > 0 && proposals.every((proposal) => this.canBeMade(proposal))) return proposals.map(toFix);
    }
    const { isFollower, endsWithItsApply } = CAUSE_TRAITS[symptom.cause];
    const isTrouble = !isFollower && (symptom.survived || !endsWithItsApply);
    return attribute.drives && isTrouble ? [toFix(manual(symptom.cause, this.adviceFor(symptom)))] : [];
  }

  forArguments(subject: Subject): Fix[] {
    const proposals = volatileArguments(subject, this.workspace).filter((proposal) => this.canBeMade(proposal));
    return proposals.map((proposal) => this.fixFrom(proposal, subject, []));
  }

  forCreation(subject: Subject): Fix[] {
    const proposal = recreatedRival(subject, this.workspace);
    const { cause, why, fix } = subject.diagnosis;
    return [
      this.fixFrom(proposal && this.canBeMade(proposal) ? proposal : manual(cause, `${why} ${fix}`), subject, []),
    ];
  }

  /** `others` are the fixes of the plan's other changes. */
  forRead(subject: Subject, diagnoses: readonly Diagnosis[], others: readonly Fix[]): Fix[] {
    const { address } = subject.change;
    const followers = diagnoses.filter(({ chain, action }) => action !== 'read' && chain?.includes(address));
    const fixesOf = (blocker: { address: string }): Fix[] =>
      others.filter(({ addresses }) => addresses.includes(blocker.address));
    const recurs = ({ blockers }: Deferral): boolean =>
      [subject.diagnosis, ...followers].some((diagnosis) => this.survived(diagnosis)) ||
      blockers.every((blocker) =>
        fixesOf(blocker).some(({ cause, safety }) => cause === 'volatile-input' || safety !== 'manual'),
      );
    return deferredRead(subject, this.workspace)
      .filter(recurs)
      .map((deferral) => {
        const endsAnyway = deferral.blockers.every((blocker) => {
          const fixes = fixesOf(blocker);
          return fixes.length > 0 && fixes.every(({ safety, init }) => safety !== 'manual' && !init);
        });
        const outcome = endsAnyway ? 'The patch for that change ends this too.' : 'This file cannot be patched.';
        const proposal =
          !endsAnyway && this.canBeMade(deferral)
            ? deferral
            : manual('deferred-read', `${deferral.why} ${outcome}`, deferral.trail);
        const fix = this.fixFrom(proposal, subject, []);
        return { ...fix, addresses: [...followers.map((follower) => follower.address), address] };
      });
  }

  private adviceFor(symptom: Symptom): string {
    const { attribute, origin, instance } = symptom;
    if (differsFromCode(symptom))
      return `${attribute.why} The code does not give the planned value. Name the \`--var-file\` that it was planned with, or plan again if it has changed.`;
    const isOwn = instance.block.type !== 'module' && this.workspace.isWritable(instance.block);
    // Advice that was made without the code may say to remove what is not there.
    const isAbsent = origin.isUnset && symptom.difference.after !== null && isOwn;
    const what = isAbsent
      ? `The code does not set ${code(attribute.path)}: the value is the provider's own. Set the one that is returned, or look for a newer provider.`
      : attribute.fix;
    const where = isOwn
      ? ''
      : ' The resource is in a downloaded or generated file: change its inputs, its version, or its source.';
    const when = isProved(symptom)
      ? ''
      : ' One plan cannot tell this from an edit: if it comes back, run this again with `--after-apply` or `--stack`.';
    return `${attribute.why} ${what}${where}${when}`;
  }

  private canBeMade(proposal: Proposal): boolean {
    const key = proposal.edits.map(keyOf).join();
    if (!this.validity.has(key)) {
      const isWritable = proposal.edits.every((edit) => this.workspace.isWritable(edit));
      this.validity.set(
        key,
        isWritable && applyFixes([proposal], this.workspace.root.configuration.parser).applied.length === 1,
      );
    }
    return this.validity.get(key) === true && (proposal.safety === 'manual' || proposal.edits.length > 0);
  }

  private fixFrom({ trail: own, ...proposal }: Proposal, { instance, change }: Subject, usual: readonly Range[]): Fix {
    const trail = own ?? usual;
    const source = lastOwnPlace(instance, trail);
    const way = trail.slice(0, Math.max(trail.lastIndexOf(source), 0)).reverse();
    const lines = new Map([source, ...way].map((place) => [lineKey(place), place]));
    lines.delete(lineKey(source));
    const needsLook = proposal.safety === 'safe' && proposal.edits.some(isShared);
    return {
      ...proposal,
      safety: needsLook ? 'review' : proposal.safety,
      why: needsLook ? `${proposal.why} Other stacks may use this file too.` : proposal.why,
      addresses: [change.address],
      attributes: [],
      source,
      via: [...lines.values()],
    };
  }
}

const lineKey = (place: Range): string => Object.values(locationOf(place)).join(':');

/** One fix for each patch, or for each place and cause that has none. */
function merged(fixes: readonly Fix[]): Fix[] {
  const groups = groupBy(fixes, ({ edits, cause, source }) => edits.map(keyOf).join() || `${cause} ${lineKey(source)}`);
  const order = ['safe', 'review', 'manual'];
  return [...groups.values()]
    .map((group) => ({
      ...(group[0] as Fix),
      addresses: [...new Set(group.flatMap(({ addresses }) => addresses))],
      attributes: [
        ...groupBy(
          group.flatMap(({ attributes }) => attributes),
          ({ path }) => path,
        ).values(),
      ].flatMap((same) => same.slice(0, 1)),
    }))
    .sort(
      (one, other) =>
        order.indexOf(one.safety) - order.indexOf(other.safety) ||
        one.source.file.path.localeCompare(other.source.file.path) ||
        one.source.start - other.source.start,
    );
}
