#!/usr/bin/env node
import Module from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { runBundle } from '../lib/cli/bytecode.js';
import type { main } from '../lib/cli/program.js';

// Node 22 and later can keep compiled code from one run to the next.
(Module as { enableCompileCache?(): unknown }).enableCompileCache?.();

/** `explain` runs once for every plan of a pipeline, so it has a small bundle of its own that starts sooner. */
async function loadExplain(): Promise<{ main: typeof main }> {
  const { exports } = runBundle<{ main: typeof main }>(`${__dirname}/explain.cjs`, require);
  // Node 20 optimises functions so early that this takes a tenth to a third of a large plan's run. Later ones lack the flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=2000000');
  return exports;
}

const program = process.argv[2] === 'explain' ? loadExplain() : import('../lib/cli/program.js');
void program.then(({ main }) => main(process.argv));
