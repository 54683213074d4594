import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import { indexKeyOf, indexKeysOf, PlannedCode } from '../inspect/planned-code.js';
import { overlaps } from '../plan/path.js';
import type { Module } from '../source/module.js';
import type { Reader } from '../source/readers/flow.js';
import type { EditKind } from '../source/readers/position.js';
import type { Instance } from '../source/scope.js';
import { argumentOf, type Expression, namesIn, type Range, sourceOf, stringOf } from '../source/syntax/tree.js';
import type { Hop } from '../source/traced.js';
import type { Readership, Use } from '../source/uses.js';
import { groupBy } from '../util/group-by.js';
import { applyFixes, editKey } from './apply.js';
import { allowsVersionFrom } from './constraints.js';
import type { Attempt, Edit } from './fix.js';
import type { Symptom } from './symptom.js';

/** Performs the remedy of a symptom. Undefined says that no edit is known for code of this shape. */
export type Performer = (symptom: Symptom, workspace: Workspace) => Attempt | readonly Attempt[] | undefined;

/** Which uses need an edit. Needs with the same `key` must give the same answers, which are remembered. */
export interface Need {
  readonly key: string;
  readonly kind?: EditKind;
  readonly isOf: (use: Use) => boolean;
}

/** The code and the plan, with all that a patch may ask about the other diffs. */
export class Workspace extends PlannedCode {
  /** Something is replaced only because a value that it takes from another resource is unknown. */
  readonly replacesAFollower: boolean;
  private readonly symptoms: ReadonlyMap<string, Symptom[]>;
  private readonly names = new Set<string>();
  private readonly lastNumbers = new Map<string, number>();

  constructor({ root, plan, knowledge }: PlannedCode, symptoms: readonly Symptom[]) {
    super(root, plan, knowledge);
    this.replacesAFollower = symptoms.some(
      ({ verdict, forcesReplacement }) => CAUSE_TRAITS[verdict.cause].isFollower && forcesReplacement,
    );
    this.symptoms = groupBy(symptoms, ({ change }) => indexKeysOf(change.address));
  }

  symptomsOf(instance: Instance): readonly Symptom[] {
    return this.symptoms.get(indexKeyOf(instance)) ?? [];
  }

  symptomsAt({ instance, path }: Use): Symptom[] {
    return this.symptomsOf(instance).filter((symptom) => overlaps(symptom.path, path));
  }

  /** All that an edit of the expression may change, in any workspace. Undefined if that cannot be told. */
  readersOf(expression: Expression, kind: EditKind = 'content'): Readership | undefined {
    return this.once(`readers of ${kind}`, [expression], () => this.uses.readersOf(expression, kind));
  }

  /**
   * Whether an expression may be edited: each reference to it in the repository is taken in this plan, and leads to a use
   * that needs the edit. Otherwise the edit belongs nearer to the resource.
   */
  servesOnly(expression: Expression, { key, kind, isOf }: Need): boolean {
    return this.once(`serves only ${kind} ${key}`, [expression], () => {
      const readership = this.isWritable(expression) ? this.readersOf(expression, kind) : undefined;
      if (!readership) return false;
      // A downloaded module cannot be patched at the use. Its variants of one resource would all have the same diff.
      const names = new Set(readership.uses.map(({ path }) => path[0]));
      const isVariant = ({ block, name, as }: Reader): boolean =>
        !this.isWritable(block) && names.has(name) && as === 'itself';
      return readership.others.every(isVariant) && readership.uses.every(isOf);
    });
  }

  /** Whether every instance of a block has a symptom that passes the test. `key` tells tests apart. */
  allSiblingsHave(instance: Instance, key: string, test: (symptom: Symptom) => boolean): boolean {
    return this.once(`all have ${key}`, [instance.block], () =>
      this.siblingsOf(instance).every((sibling) => this.symptomsOf(sibling).some(test)),
    );
  }

  /** Whether these edits are all in the user's own files, and leave valid code. */
  canMake(edits: readonly Edit[]): boolean {
    const isValid = (): boolean => applyFixes([{ edits }], this.root.configuration.parser).applied.length === 1;
    const areWritable = edits.length > 0 && edits.every((edit) => this.isWritable(edit));
    return areWritable && this.once(edits.map(editKey).join(), [], isValid);
  }

  /** A name for a new block or local, such as `time_static.<name>`. The same `owner` gets the same name again. */
  nameFor(module: Module, kind: string, wish: string, owner: Range): string {
    const stem = wish
      .replace(/[^a-z\d]+/gi, '_')
      .replace(/^(?![a-z])/i, 'this_')
      .replace(/_$/, '');
    return this.once(`name ${module.directory} ${kind}.${stem}`, [owner], () => {
      const key = `${module.directory} ${kind}.${stem}`;
      const isTaken = (name: string): boolean =>
        this.names.has(`${module.directory} ${kind}.${name}`) ||
        (kind === 'local' ? module.locals.has(name) : module.blocks.has(`${kind}.${name}`));
      let [name, number] = [stem, this.lastNumbers.get(key) ?? 1];
      while (isTaken(name)) name = `${stem}_${++number}`;
      this.lastNumbers.set(key, number);
      this.names.add(`${module.directory} ${kind}.${name}`);
      return name;
    });
  }

  /** Whether `required_version` admits a Terraform that has a feature, such as `removed` blocks from 1.7. */
  admitsTerraform(version: string): boolean {
    const constraints = this.root.module.settings.map((block) =>
      stringOf(argumentOf(block, 'required_version')?.value),
    );
    return constraints.every((constraint) => constraint === undefined || allowsVersionFrom(constraint, version));
  }
}

/** The type of the variable that a hop refers to, if that has an `object(…)` in it, which fixes the keys. */
export function objectTypeAt({ expression, context }: Hop): string | undefined {
  const [first, name] = namesIn(expression);
  const type = first === 'var' ? argumentOf(context.scope.module.blocks.get(`var.${name}`), 'type') : undefined;
  return type && sourceOf(type).includes('object(') ? sourceOf(type) : undefined;
}
