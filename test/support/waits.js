import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';

/** Ends each wait of the code under test at once, for this test. Returns the milliseconds that were asked for. */
export function skipWaits() {
  const asked = [];
  const spy = vi.spyOn(timers, 'setTimeout').mockImplementation(async (length) => void asked.push(length));
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return asked;
}
