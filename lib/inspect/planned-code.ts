import type { Knowledge } from '../knowledge/knowledge.js';
import { parseAddress } from '../plan/address.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import type { Value } from '../plan/value.js';
import type { ModuleTree } from '../source/readers/module-tree.js';
import type { Instance, Scope } from '../source/scope.js';
import type { Range } from '../source/syntax/tree.js';
import type { EvalContext } from '../source/traced.js';
import { ANY_KEY } from '../source/traced.js';
import { Uses } from '../source/uses.js';
import { groupBy } from '../util/group-by.js';

/** The user's code beside its plan. */
export class PlannedCode {
  readonly root: Scope;
  readonly plan: Plan;
  readonly knowledge: Knowledge;
  readonly uses: Uses;
  private readonly changes: ReadonlyMap<string, ResourceChange[]>;
  private readonly results = new Map<string, unknown>();

  constructor(root: Scope, plan: Plan, knowledge: Knowledge) {
    this.root = root;
    this.plan = plan;
    this.knowledge = knowledge;
    this.uses = new Uses(root);
    this.changes = groupBy(plan.changes, ({ address }) => indexKeysOf(address));
  }

  get tree(): ModuleTree {
    return this.uses.tree;
  }

  /** All instances of its block, in all instances of its module. */
  siblingsOf({ scope, block }: Instance): readonly Instance[] {
    return this.uses.instancesOf(scope.module, block);
  }

  resourcesOf(type: string): readonly Instance[] {
    return this.once(`resources of ${type}`, [], () =>
      this.tree.modules.flatMap((module) =>
        [...module.blocks.values()]
          .filter((block) => block.type === 'resource' && block.labels[0] === type)
          .flatMap((block) => this.uses.instancesOf(module, block)),
      ),
    );
  }

  changesOf(instance: Instance): readonly ResourceChange[] {
    return this.changes.get(indexKeyOf(instance)) ?? [];
  }

  /** The state of each unchanged resource that an instance stands for: of all its block's, if its key is unknown. */
  unchangedStatesOf(instance: Instance): Value[] {
    const unchanged = this.once('unchanged', [], () =>
      groupBy(
        [...(this.plan.state ?? [])].filter(([address]) => !this.changes.has(address)),
        ([address]) => indexKeysOf(address),
      ),
    );
    return (unchanged.get(indexKeyOf(instance)) ?? []).map(([, state]) => state);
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
}

export const hasUnknownKey = ({ address }: Instance): boolean => address.includes(`[${ANY_KEY}]`);

/** An address is filed under its block too, for instances whose keys the code does not tell. */
export const indexKeysOf = (address: string): string[] => [...new Set([address, parseAddress(address).block])];

export const indexKeyOf = (instance: Instance): string =>
  hasUnknownKey(instance) ? parseAddress(instance.address).block : instance.address;

/** Defaults and variable files take constants only. Terragrunt files and templates cannot refer to resources. */
export const isInModuleCode = ({
  expression,
  context,
}: {
  expression: Pick<Range, 'file'>;
  context: EvalContext;
}): boolean => context !== context.scope.constants && /\.(?:tf|tofu)(?:\.json)?$/.test(expression.file.path);
