import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { tuneForShortRun } from './short-run.js';

// Compiling `explain` takes a third of its run on a small plan, so the build saves the bytecode. Node's own compile
// cache does not replace this: it starts with Node 22, and is empty on a fresh CI runner.

/** Bytecode is of use only to the V8 that made it. */
export const cacheFileOf = (bundle: string): string => `${bundle}.${process.arch}-${process.versions.v8}.cache`;

/** Runs a CommonJS bundle as `require` would. `require` must resolve from the bundle's folder. */
export function runBundle<Exports>(
  bundle: string,
  require: NodeJS.Require,
  cachedData?: Buffer,
): { exports: Exports; script: Script } {
  const source = `(function (require, module, __filename) {${readFileSync(bundle, 'utf8')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  const module = { exports: {} as Exports };
  script.runInThisContext()(require, module, bundle);
  return { exports: module.exports, script };
}

/** Like `require(bundle)`, but from its bytecode if the build saved some for this Node. */
export function requireCached<Exports>(bundle: string, require: NodeJS.Require): Exports {
  const cache = cacheFileOf(bundle);
  if (!existsSync(cache)) return require(bundle);
  const { exports } = runBundle<Exports>(bundle, require, readFileSync(cache));
  // Not in the other case, where it would spoil Node's own compile cache.
  tuneForShortRun();
  return exports;
}
