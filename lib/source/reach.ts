import { groupBy } from '../util/group-by.js';
import { type Module, nameOf } from './module.js';
import type { Instance, Scope } from './scope.js';
import { allWithin, argumentsWithin, type Expression, namesIn } from './syntax/tree.js';

/** A trail ends at a resource's attribute, so only these hand a value on. */
const HANDING_ON = new Set(['local', 'var', 'module']);

/** Who refers to what in one module. Locals and blocks go by names such as `local.a` and `module.b`. */
interface Wiring {
  readonly holders: ReadonlyMap<Expression, string>;
  readonly referrers: ReadonlyMap<string, readonly { readonly holder: string }[]>;
}

function wiringOf({ locals, blocks }: Module): Wiring {
  const values = [
    ...[...locals].map(([name, { value }]) => ({ holder: `local.${name}`, value })),
    ...[...blocks].flatMap(([holder, block]) => argumentsWithin(block).map(({ value }) => ({ holder, value }))),
  ];
  const parts = values.flatMap(({ holder, value }) => allWithin(value).map((part) => ({ holder, part })));
  return {
    holders: new Map(parts.map(({ holder, part }) => [part, holder])),
    referrers: groupBy(parts, ({ part }) => {
      const [first = '', name] = namesIn(part);
      return HANDING_ON.has(first) ? `${first}.${name}` : [];
    }),
  };
}

/** Tells from references alone, with nothing evaluated, which modules a value may get into. It errs towards more. */
export class Reach {
  private readonly scopes: readonly Scope[];
  private readonly byFile: ReadonlyMap<string, Scope[]>;
  private readonly byCaller: ReadonlyMap<string, Scope[]>;
  private readonly wirings = new Map<Module, Wiring>();

  constructor(scopes: readonly Scope[]) {
    this.scopes = scopes;
    this.byFile = groupBy(scopes, ({ module }) => module.files.map(({ file }) => file.path));
    this.byCaller = groupBy(scopes, ({ caller }) => caller?.scope.prefix ?? []);
  }

  of(expression: Expression): readonly Scope[] {
    const homes = this.byFile.get(expression.file.path) ?? [];
    const holders = homes.map(({ module }) => this.wiring(module).holders.get(expression));
    // What is in a variable file, a template or a Terragrunt file may get anywhere.
    if (homes.length === 0 || holders.includes(undefined)) return this.scopes;

    const named = new Map<Scope, Set<string>>();
    const spread = (scope: Scope, start: string): void => {
      const seen = named.get(scope) ?? new Set();
      named.set(scope, seen);
      const names = new Set(seen.has(start) ? [] : [start]);
      for (const name of names) {
        seen.add(name);
        for (const { holder } of this.wiring(scope.module).referrers.get(name) ?? [])
          if (!seen.has(holder)) names.add(holder);
        if (name.startsWith('output.') && scope.caller) spread(scope.caller.scope, callOf(scope));
      }
    };
    for (const [at, scope] of homes.entries()) spread(scope, holders[at] as string);
    const given = [...named].flatMap(([scope, names]) => this.calledBy(scope).filter((one) => names.has(callOf(one))));
    return [...named.keys(), ...given.flatMap((scope) => this.allOf(scope))];
  }

  private calledBy({ prefix }: Scope): Scope[] {
    return this.byCaller.get(prefix) ?? [];
  }

  private allOf(scope: Scope): Scope[] {
    return [scope, ...this.calledBy(scope).flatMap((inner) => this.allOf(inner))];
  }

  private wiring(module: Module): Wiring {
    const wiring = this.wirings.get(module) ?? wiringOf(module);
    this.wirings.set(module, wiring);
    return wiring;
  }
}

const callOf = ({ caller }: Scope): string => nameOf((caller as Instance).block);
