import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { parseAddress } from '../plan/address.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { overlaps } from '../plan/path.js';
import type { Value } from '../plan/value.js';
import type { Module } from '../source/module.js';
import type { Instance, Scope } from '../source/scope.js';
import {
  argumentOf,
  blocksOf,
  type Expression,
  namesIn,
  type Range,
  sourceOf,
  stringOf,
} from '../source/syntax/tree.js';
import { ANY_KEY, type Hop } from '../source/traced.js';
import { instancesUnder, isValueOfForEach, type Use, Uses } from '../source/uses.js';
import { groupBy } from '../util/group-by.js';
import { allowsVersionFrom } from './constraints.js';
import type { Proposal } from './fix.js';
import type { Symptom } from './symptom.js';

/** Proposes what ends a symptom, or leaves it to the next remedy. */
export type Remedy = (symptom: Symptom, workspace: Workspace) => Proposal | readonly Proposal[] | undefined;

/** All that a remedy may ask about the rest of the plan and of the code. */
export class Workspace {
  readonly root: Scope;
  readonly plan: Plan;
  readonly knowledge: Knowledge;
  /** Texts in the code that turned out to be secrets, though the plan does not hold them. */
  readonly secrets = new Set<string>();
  /** Something is replaced only because a value that it takes from another resource is unknown. */
  readonly replacesAFollower: boolean;
  private readonly symptoms: ReadonlyMap<string, Symptom[]>;
  private readonly changes: ReadonlyMap<string, ResourceChange[]>;
  private readonly names = new Map<string, string>();

  private readonly results = new Map<string, unknown>();

  constructor(root: Scope, plan: Plan, knowledge: Knowledge, symptoms: readonly Symptom[]) {
    this.root = root;
    this.plan = plan;
    this.knowledge = knowledge;
    this.replacesAFollower = symptoms.some(
      ({ cause, attribute }) => CAUSE_TRAITS[cause].isFollower && attribute.forcesReplacement,
    );
    this.symptoms = groupBy(symptoms, ({ change }) => keysOf(change.address));
    this.changes = groupBy(plan.changes, ({ address }) => keysOf(address));
  }

  /** Reads all of the configuration. */
  get instances(): readonly Instance[] {
    return this.once('instances', [], () => instancesUnder(this.root));
  }

  resourcesOf(type: string): readonly Instance[] {
    const byType = this.once('types', [], () =>
      groupBy(this.instances, ({ block }) => (block.type === 'resource' ? (block.labels[0] ?? []) : [])),
    );
    return byType.get(type) ?? [];
  }

  changesOf(instance: Instance): readonly ResourceChange[] {
    return this.changes.get(keyOf(instance)) ?? [];
  }

  symptomsOf(instance: Instance): readonly Symptom[] {
    return this.symptoms.get(keyOf(instance)) ?? [];
  }

  /** The state of each unchanged resource that an instance stands for: of all its block's, if its key is unknown. */
  unchangedStatesOf(instance: Instance): Value[] {
    const unchanged = this.once('unchanged', [], () =>
      groupBy(
        [...(this.plan.state ?? [])].filter(([address]) => !this.changes.has(address)),
        ([address]) => keysOf(address),
      ),
    );
    return (unchanged.get(keyOf(instance)) ?? []).map(([, state]) => state);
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

  /** For work that hundreds of symptoms would each repeat. It is known by its name and the places that it is about. */
  once<Result>(name: string, places: readonly Range[], compute: () => Result): Result {
    const key = [name, ...places.map(({ file, start, end }) => `${file.path}:${start}-${end}`)].join(' ');
    if (!this.results.has(key)) this.results.set(key, compute());
    return this.results.get(key) as Result;
  }

  isWritable({ file }: Range): boolean {
    return this.root.configuration.files.isWritable(file.path);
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

export const hasUnknownKey = ({ address }: Instance): boolean => address.includes(`[${ANY_KEY}]`);

/** An address is filed under its block too, for instances whose keys the code does not tell. */
const keysOf = (address: string): string[] => [...new Set([address, parseAddress(address).block])];

const keyOf = (instance: Instance): string =>
  hasUnknownKey(instance) ? parseAddress(instance.address).block : instance.address;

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

/** Defaults and variable files take constants only. Terragrunt files and templates cannot refer to resources. */
export const isInModuleCode = ({ expression, context }: Hop): boolean =>
  context !== context.scope.constants && /\.(?:tf|tofu)(?:\.json)?$/.test(expression.file.path);
