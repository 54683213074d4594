import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

// Compiling `explain` is over a quarter of its run on a small plan, and a tenth on one of 100 MB, so the build saves the
// bytecode. Node's own compile cache starts with Node 22, and is empty on a fresh CI runner.

/** Bytecode is of use only to the V8 that made it. Any other compiles the bundle. */
export const bytecodeFileOf = (bundle: string): string => `${bundle}.${process.arch}-${process.versions.v8}.cache`;

/** A CommonJS bundle as one function, in ASCII, which is quicker to read. A script cannot import a module itself. */
export const asScript = (bundle: string): string =>
  `(function (require, load, module, __filename) {${bundle}\n})`
    .replaceAll('import("./', 'load("./')
    .replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Runs what `asScript` made, which must lie beside this code. */
export function runBundle<Exports>(bundle: string, require: NodeJS.Require): { exports: Exports; script: Script } {
  const saved = bytecodeFileOf(bundle);
  const cachedData = existsSync(saved) ? readFileSync(saved) : undefined;
  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  const module = { exports: {} as Exports };
  script.runInThisContext()(require, (path: string) => import(path), module, bundle);
  return { exports: module.exports, script };
}
