import { expect } from 'vitest';

/** Far above what any input here takes, so that only a stall reaches it. */
const MOST_CPU_SECONDS = 10;

export function withinCap(work) {
  const start = process.cpuUsage();
  const result = work();
  expect(process.cpuUsage(start).user / 1e6).toBeLessThan(MOST_CPU_SECONDS);
  return result;
}
