import { setFlagsFromString } from 'node:v8';

/**
 * With tens of thousands of findings, V8's heap would outgrow a small function, and nearly all of it would be garbage.
 * Call this once, where a process starts.
 */
export function keepHeapSmall(): void {
  // V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=10');
  // The space for new objects grows to 128 MiB under Lambda's flags. Its limit is fixed by now, but its growth is not.
  setFlagsFromString('--semi-space-growth-factor=1');
}
