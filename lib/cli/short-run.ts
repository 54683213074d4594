import { setFlagsFromString } from 'node:v8';

/** Keeps V8 from compiling for a long life, in a process that is over within a second. */
export function tuneForShortRun(): void {
  // Saved bytecode, Node's own too, is refused once a flag has changed. So what the output needs is loaded first.
  void process.stdout;
  // A pattern is compiled to bytecode for its first use, and again to machine code for its second. Most are used twice.
  setFlagsFromString('--regexp-tier-up-ticks=0');
  // Node 20 optimises a function so early that it takes a quarter of a large plan's run. Later ones lack this flag.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=2000000');
}
