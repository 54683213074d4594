import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { keepHeapSmall } from '../../lib/util/heap.js';

/** In MiB: the most that it takes while many objects survive, with the limit of a function of 1,024 MB. */
function largestNewSpace(setUp) {
  const script = `
    import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
    ${setUp}
    const [kept, sizes, block] = [[], [], Array(1000).fill(0.5)];
    while (kept.push(Array.from({ length: 250 }, () => block.slice())) < 80)
      sizes.push(getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_size);
    console.log(Math.max(...sizes) / 2 ** 20);`;
  // V8 would otherwise learn that these objects live long, and make them among the old ones.
  const flags = ['--max-semi-space-size=51', '--no-allocation-site-pretenuring'];
  return Number(execFileSync(process.execPath, [...flags, '--input-type=module', '--eval', script]));
}

it("the space for new objects stays small under Lambda's limits", () => {
  expect(largestNewSpace('')).toBeGreaterThanOrEqual(64);
  expect(largestNewSpace(`(${keepHeapSmall})();`)).toBeLessThanOrEqual(32);
});
