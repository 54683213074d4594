import type { Analysed, DiagnoseOptions } from '../analysis/diagnose.js';
import { analyse } from '../analysis/diagnose.js';
import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import { queryOf } from '../analysis/diagnosis.js';
import type { Annotations, SideFiles } from '../diagnose/annotate.js';
import { annotate } from '../diagnose/annotate.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { JudgedChange } from '../diagnose/judge-change.js';
import { verdictIn } from '../diagnose/verdict.js';
import { CodeReader } from '../inspect/code-reader.js';
import { isCodeEvidence } from '../inspect/evidence.js';
import { PlannedCode } from '../inspect/planned-code.js';
import { contestOverCreation } from '../inspect/rivals.js';
import { pathInCode } from '../inspect/traced-attribute.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { type Mask, masksFor } from '../mask/masker.js';
import type { Plan } from '../plan/model.js';
import { originOf, trailOf } from '../source/origin.js';
import { lastOwnPlace, needsBlock } from '../source/places.js';
import type { Scope } from '../source/scope.js';
import { encloses, type Range } from '../source/syntax/tree.js';
import { groupBy } from '../util/group-by.js';
import { adoptions } from './adopt/adopt.js';
import type { Case } from './deferred-reads.js';
import { fixesForReads } from './deferred-reads.js';
import { fixFrom, merged } from './entries.js';
import type { Attempt, Fix } from './fix.js';
import { declined } from './fix.js';
import { withOtherRoots } from './other-root.js';
import { perform } from './perform.js';
import { oneOwner } from './remedies/keep-one-owner.js';
import { passwordsBehind } from './remedies/pin.js';
import { raiseConstraint } from './remedies/upgrade.js';
import { withoutFile } from './remedies/without-file.js';
import { checked } from './safety.js';
import { SourceMask } from './source-mask.js';
import type { Symptom } from './symptom.js';
import { isProved } from './symptom.js';
import { Workspace } from './workspace.js';

export interface FixOptions extends DiagnoseOptions {
  readonly knowledge: Knowledge;
  readonly sideFiles?: SideFiles;
  /** Resources that get no entry. */
  isIgnored?(address: string): boolean;
  /** The addresses whose live values are to be written into the code. Nothing else is then patched. */
  readonly adopt?: readonly string[];
}

/** A change as the plan and the code together explain it. Where a remedy has a `way`, that is how it is patched. */
export interface ChangeInCode extends Diagnosis, Annotations {
  /** Where the resource is declared, and where each attribute that was followed is born. */
  readonly places: readonly { readonly attribute?: Attribute; readonly place: Range }[];
}

export interface Fixes {
  /** The safe ones first. */
  readonly fixes: readonly Fix[];
  readonly changes: readonly ChangeInCode[];
  /** Changed resources that this code does not declare. */
  readonly undeclared: readonly string[];
  readonly mask: SourceMask;
}

const NO_SIDE_FILES: SideFiles = { versions: {}, triggers: {} };

/** Diagnoses a plan with the code under `root`, and performs each remedy where that is sure to do no harm. */
export function proposeFixes(root: Scope, plan: Plan, options: FixOptions): Fixes {
  const { knowledge, sideFiles = NO_SIDE_FILES, adopt } = options;
  const { reader, analysed, all, cases, symptoms, workspace } = examine(root, plan, options);
  const ownEntries = (found: Pick<Examined, 'cases' | 'workspace'>): Fix[] =>
    found.cases.flatMap((one) => fixesFor(one, sideFiles, found.workspace));
  const own = adopt
    ? []
    : withOtherRoots(ownEntries({ cases, workspace }), symptoms, workspace, (other) =>
        ownEntries(examine(other, plan, options)),
      );
  const entries = adopt
    ? adoptions(
        cases.filter(({ change }) => adopt.includes(change.address) && !change.deposed),
        reader.code,
      )
    : [...own, ...fixesForReads(cases, own, workspace).filter(outlives(own))];
  const entriesOf = groupBy(entries, ({ addresses }) => addresses);
  const changes = analysed.map(({ diagnosis, judged }, at) => {
    const changed = withRemedies(diagnosis, (!diagnosis.deposed && entriesOf.get(diagnosis.address)) || []);
    const annotated =
      changed.remedy.kind === 'upgrade'
        ? changed
        : annotate(changed, queryOf(changed, judged.survived, knowledge), sideFiles);
    return { ...annotated, places: placesIn(all[at], judged, changed) };
  });

  const undeclared = plan.changes.filter((change) => needsBlock(change) && !reader.tracedChange(change));
  const shown = cases.map(({ change }) => change).filter(({ address }) => entriesOf.has(address));
  const markedOf = masksFor(plan, { knowledge, showValues: true });
  return {
    fixes: merged(entries),
    changes,
    undeclared: undeclared.map(({ address }) => address),
    mask: new SourceMask([...new Set(shown.map(markedOf))], new Set(symptoms.flatMap(passwordsBehind))),
  };
}

interface Examined {
  readonly reader: CodeReader;
  readonly analysed: readonly Analysed[];
  /** One for each of `analysed`, if the code declares it. */
  readonly all: readonly (Case | undefined)[];
  /** Those that are not ignored. */
  readonly cases: readonly Case[];
  readonly symptoms: readonly Symptom[];
  readonly workspace: Workspace;
}

function examine(root: Scope, plan: Plan, options: FixOptions): Examined {
  const { knowledge, isIgnored } = options;
  const reader = new CodeReader(new PlannedCode(root, plan, knowledge));
  const analysed = [...analyse(plan, undefined, { ...options, code: reader })];
  // What may be written into the code does not depend on what the user has asked to see.
  const maskOf = masksFor(plan, { knowledge });
  const all = analysed.map((one) => caseOf(one, reader, maskOf(one.judged.node.change)));
  const cases = all.filter((one) => one !== undefined).filter(({ change }) => !isIgnored?.(change.address));
  const symptoms = cases.flatMap((one) => one.symptoms);
  return { reader, analysed, all, cases, symptoms, workspace: new Workspace(reader.code, symptoms) };
}

function caseOf({ judged, diagnosis }: Analysed, reader: CodeReader, mask: Mask): Case | undefined {
  const traced = reader.tracedChange(judged.node.change);
  if (!traced) return undefined;
  const symptoms = judged.attributes.flatMap((one, at): Symptom[] => {
    const found = reader.tracedAttribute(one);
    return found ? [{ ...found, diagnosis, mask, attribute: diagnosis.attributes[at] as Attribute }] : [];
  });
  return { ...traced, diagnosis, mask, symptoms, survived: judged.survived };
}

function fixesFor(subject: Case, sideFiles: SideFiles, workspace: Workspace): Fix[] {
  const { diagnosis, change, survived } = subject;
  const fixes = subject.symptoms.flatMap((symptom) => {
    const attempts = perform(symptom, workspace).filter((one) => !('declined' in one) || isTrouble(symptom));
    const isMain = symptom.drives && symptom.attribute === diagnosis.attributes[0];
    return attempts.map((attempt) => {
      const fix = fixFrom(attempt, symptom, verdictIn(symptom.attribute));
      return isMain
        ? withUpgrade(
            fix,
            symptom,
            annotate(fix.verdict, queryOf(diagnosis, survived, subject.knowledge), sideFiles),
            workspace,
          )
        : fix;
    });
  });
  if (change.action !== 'create' || !(survived || diagnosis.remedy.kind === 'keep-one-owner')) return fixes;
  const attempt = checked(againstCreation(subject, workspace) ?? declined('not-an-edit'), subject, workspace);
  const own = fixFrom(attempt, subject, verdictIn(diagnosis));
  // A patch that takes the whole block away leaves nothing in it to mend.
  return own.edits.some((edit) => encloses(edit, subject.instance.block)) ? [own] : [...fixes, own];
}

/** A data source that only reads a file back goes with that file, and so needs no entry of its own. */
function outlives(fixes: readonly Fix[]): (fix: Fix) => boolean {
  const edits = fixes.flatMap(({ verdict, edits }) => (verdict.remedy.kind === 'do-without-file' ? edits : []));
  return ({ source }) => !edits.some((edit) => encloses(edit, source));
}

/** For a resource that each plan makes again. */
function againstCreation(subject: Case, workspace: Workspace): Attempt | undefined {
  const { kind } = subject.diagnosis.remedy;
  if (kind === 'do-without-file') return withoutFile(subject, workspace) ?? declined('no-safe-edit');
  const contest = kind === 'keep-one-owner' ? contestOverCreation(subject, workspace) : undefined;
  return contest && oneOwner(contest, workspace);
}

/** A diff without a patch is listed only if it would come back: not someone's edit, and not a follower. */
function isTrouble({ verdict, drives, survived, isDefaultTag }: Symptom): boolean {
  if (isCodeEvidence(verdict.reason) && verdict.basis === 'source') return true;
  const { isFollower, endsWithItsApply } = CAUSE_TRAITS[verdict.cause];
  return drives && !isDefaultTag && !isFollower && (survived === true || !endsWithItsApply);
}

/** A release is the remedy where the user's own code has none. */
function withUpgrade(fix: Fix, symptom: Symptom, verdict: Fix['verdict'], workspace: Workspace): Fix {
  const isDue = verdict.remedy.kind === 'upgrade' && verdict.upgrade && isProved(symptom);
  const proposal = isDue && verdict.upgrade && raiseConstraint(verdict.upgrade, symptom.instance, workspace);
  return proposal ? fixFrom(checked(proposal, symptom, workspace), symptom, verdict) : { ...fix, verdict };
}

/** The diagnosis with the very remedies that its entries perform, so that its advice is their patch. */
function withRemedies(diagnosis: Diagnosis, entries: readonly Fix[]): Diagnosis & Annotations {
  const patched = entries.filter(({ edits }) => edits.length > 0);
  const attributes = diagnosis.attributes.map((attribute) => {
    const remedy = patched.find((fix) => fix.attributes[0] === attribute)?.verdict.remedy;
    return remedy && remedy.kind !== 'upgrade' ? { ...attribute, remedy } : attribute;
  });
  const main = diagnosis.attributes.find(({ drives }) => drives);
  const isOfWhole = ({ attributes: own, verdict }: Fix): boolean =>
    own.length === 0 && verdict.cause === diagnosis.cause;
  const { remedy = diagnosis.remedy, upgrade } =
    patched.find((fix) => (main && fix.attributes[0] === main) || isOfWhole(fix))?.verdict ?? {};
  return { ...diagnosis, attributes, remedy, upgrade };
}

function placesIn(found: Case | undefined, judged: JudgedChange, changed: Diagnosis): ChangeInCode['places'] {
  if (!found) return [];
  const { instance, change } = found;
  const declared = { place: lastOwnPlace(instance, []) };
  if (instance.block.type === 'module') return [declared];
  const births = judged.attributes.flatMap(({ difference, drives, verdict }, at) => {
    if (!drives && verdict.cause === 'computed-unknown') return [];
    const origin = originOf(instance, pathInCode(difference), change.after);
    return { attribute: changed.attributes[at], place: lastOwnPlace(instance, trailOf(origin, difference.after)) };
  });
  return [declared, ...births];
}
