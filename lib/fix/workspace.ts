import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import { indexKeyOf, indexKeysOf, PlannedCode } from '../diagnose/code/planned-code.js';
import { overlaps } from '../plan/path.js';
import type { Module } from '../source/module.js';
import type { Instance } from '../source/scope.js';
import {
  argumentOf,
  blocksOf,
  type Expression,
  namesIn,
  type Range,
  sourceOf,
  stringOf,
} from '../source/syntax/tree.js';
import type { Hop } from '../source/traced.js';
import { isValueOfForEach, type Use, Uses } from '../source/uses.js';
import { groupBy } from '../util/group-by.js';
import { applyFixes, editKey } from './apply.js';
import { allowsVersionFrom } from './constraints.js';
import type { Attempt, Edit } from './fix.js';
import type { Symptom } from './symptom.js';

/** Performs the remedy of a symptom. Undefined says that no edit is known for code of this shape. */
export type Performer = (symptom: Symptom, workspace: Workspace) => Attempt | readonly Attempt[] | undefined;

/** The code and the plan, with all that a patch may ask about the other diffs. */
export class Workspace extends PlannedCode {
  /** Something is replaced only because a value that it takes from another resource is unknown. */
  readonly replacesAFollower: boolean;
  private readonly symptoms: ReadonlyMap<string, Symptom[]>;
  private readonly names = new Map<string, string>();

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

  /** All that an edit of the expression would change. Undefined if that cannot be told. */
  usesOf(expression: Expression): Use[] | undefined {
    const index = this.once('index', [], () => new Uses(this.root, this.instances));
    return this.once('uses', [expression], () => index.of(expression));
  }

  /** Whether the expression may be edited, and serves nothing but uses that want the edit. */
  servesOnly(expression: Expression, wants: (use: Use) => boolean): boolean {
    const uses = this.isWritable(expression) ? this.usesOf(expression) : undefined;
    return uses?.every((use) => isValueOfForEach(use) || wants(use)) ?? false;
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
    const claim = `${owner.file.path}:${owner.start}`;
    for (let attempt = 1; ; attempt++) {
      const name = attempt === 1 ? stem : `${stem}_${attempt}`;
      const key = `${module.directory} ${kind}.${name}`;
      const exists = kind === 'local' ? module.locals.has(name) : module.blocks.has(`${kind}.${name}`);
      if (exists || (this.names.get(key) ?? claim) !== claim) continue;
      this.names.set(key, claim);
      return name;
    }
  }

  /** Whether `required_version` admits a Terraform that has a feature, such as `removed` blocks from 1.7. */
  admitsTerraform(version: string): boolean {
    const constraints = this.root.module.settings.map((block) =>
      stringOf(argumentOf(block, 'required_version')?.value),
    );
    return constraints.every((constraint) => constraint === undefined || allowsVersionFrom(constraint, version));
  }
}

/** Other stacks may use a file outside the root module's folder, and their plans are not at hand. */
export const isShared = ({ file }: Range): boolean => file.path.startsWith('../');

/** The hops at which a value can be given another spelling, the deepest first. A `validation` might refuse it below. */
export function editableHops(trail: readonly Hop[]): Hop[] {
  const validated = trail.findIndex(({ expression, context }) => {
    const [first, name] = namesIn(expression);
    return first === 'var' && blocksOf(context.scope.module.blocks.get(`var.${name}`), 'validation').length > 0;
  });
  return (validated < 0 ? trail : trail.slice(0, validated + 1)).filter(({ whole }) => whole).reverse();
}

/** The type of the variable that a hop refers to, if that has an `object(…)` in it, which fixes the keys. */
export function objectTypeAt({ expression, context }: Hop): string | undefined {
  const [first, name] = namesIn(expression);
  const type = first === 'var' ? argumentOf(context.scope.module.blocks.get(`var.${name}`), 'type') : undefined;
  return type && sourceOf(type).includes('object(') ? sourceOf(type) : undefined;
}
