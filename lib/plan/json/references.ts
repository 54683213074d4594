import { stepsOf } from '../address.js';
import { type Configured, type InheritedReference, OUTPUT, type Reference } from '../model.js';
import { arrayIn, isObject, type Json, type JsonObject, objectIn, stringIn } from './lossless.js';

interface ModuleConfiguration {
  readonly prefix: string;
  readonly module: JsonObject;
  readonly caller?: { readonly scope: ModuleConfiguration; readonly call: JsonObject };
}

const NO_SOURCE = new Set(['path', 'terraform', 'count', 'self']);

/** Reads `configuration.root_module`, following variables and outputs across modules to the resources behind them. */
export function readConfiguration(root: JsonObject): Map<string, Configured> {
  const blocks = new Map<string, Configured>();
  const visit = (scope: ModuleConfiguration, inherited: readonly InheritedReference[]): void => {
    for (const resource of arrayIn(scope.module.resources).map(objectIn)) {
      const settings = Object.entries(objectIn(resource.expressions)).map(
        ([name, expression]) => [name, isConstant(expression) ? null : resolveAll(expression, scope)] as const,
      );
      blocks.set(scope.prefix + resource.address, {
        arguments: new Map(settings),
        dependsOn: dependenciesOf(resource, scope),
        inherited,
      });
    }
    for (const [name, call] of Object.entries(objectIn(scope.module.module_calls))) {
      const caller = `${scope.prefix}module.${name}`;
      const own = dependenciesOf(objectIn(call), scope).map((reference) => ({ ...reference, caller }));
      visit(enter(scope, name), [...inherited, ...own]);
    }
  };
  const top = { prefix: '', module: root };
  visit(top, []);
  for (const [name, output] of Object.entries(objectIn(root.outputs))) {
    const { expression } = objectIn(output);
    const value = isConstant(expression) ? null : resolveAll(expression, top);
    blocks.set(`${OUTPUT}.${name}`, { arguments: new Map([['value', value]]), dependsOn: [], inherited: [] });
  }
  return blocks;
}

function enter(scope: ModuleConfiguration, name: string): ModuleConfiguration {
  const call = objectIn(objectIn(scope.module.module_calls)[name]);
  return { prefix: `${scope.prefix}module.${name}.`, module: objectIn(call.module), caller: { scope, call } };
}

const dependenciesOf = (block: JsonObject, scope: ModuleConfiguration): Reference[] =>
  arrayIn(block.depends_on).flatMap((target) => {
    const [first, second] = stepsOf(stringIn(target) ?? '');
    if (first?.name === 'module') return [{ to: 'module', block: `${scope.prefix}module.${second?.name}` } as const];
    return resolve(stringIn(target) ?? '', scope, new Set());
  });

/** An expression that only calls a function, as `timestamp()` does, is an empty object. */
function isConstant(expression: Json | undefined): boolean {
  if (Array.isArray(expression)) return expression.every((block) => Object.values(objectIn(block)).every(isConstant));
  if (!isObject(expression) || 'references' in expression) return false;
  const parts = Object.values(expression);
  return 'constant_value' in expression || (parts.length > 0 && parts.every(isConstant));
}

function referencesIn(expression: Json | undefined): string[] {
  if (typeof expression !== 'object' || expression === null) return [];
  if (!isObject(expression) || !Array.isArray(expression.references)) {
    return Object.values(expression).flatMap(referencesIn);
  }
  // Each reference is followed by its own prefixes: `a.b.c`, then `a.b`.
  const all = expression.references.filter((reference) => typeof reference === 'string');
  return all.filter((one, at) => !all[at - 1]?.startsWith(`${one}.`) && !all[at - 1]?.startsWith(`${one}[`));
}

const resolveAll = (expression: Json | undefined, scope: ModuleConfiguration, seen = new Set<string>()): Reference[] =>
  referencesIn(expression).flatMap((reference) => resolve(reference, scope, seen));

function resolve(reference: string, scope: ModuleConfiguration, seen: Set<string>): Reference[] {
  if (seen.has(scope.prefix + reference)) return [];
  seen.add(scope.prefix + reference);
  const names = stepsOf(reference).map(({ name }) => name);
  const [first = '', second = '', third] = names;
  if (NO_SOURCE.has(first)) return [];
  if (first === 'local' || first === 'each') return [{ to: 'local' }];
  if (first === 'var') {
    return scope.caller ? resolveAll(objectIn(scope.caller.call.expressions)[second], scope.caller.scope, seen) : [];
  }
  if (first === 'module') {
    const inner = enter(scope, second);
    const outputs = objectIn(inner.module.outputs);
    return resolveAll(third === undefined ? outputs : outputs[third], inner, seen);
  }
  const length = first === 'data' ? 3 : 2;
  return [{ to: 'resource', block: scope.prefix + names.slice(0, length).join('.'), attribute: names[length] }];
}
