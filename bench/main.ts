// npm run bench [-- PART…]
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkMemory, checkTime } from './check.js';
import { code } from './code.js';
import { fixes } from './fixes.js';
import { fleet } from './fleet.js';
import { heavyStacks } from './heavy.js';
import { largeFleet } from './large-fleet.js';
import { bigPlans, type Figure, manyChanges, start } from './processes.js';
import { report } from './report.js';

const PARTS: Readonly<Record<string, (folder: string) => Figure[] | Promise<Figure[]>>> = {
  start,
  big: bigPlans,
  many: manyChanges,
  heavy: (folder) => heavyStacks(folder, 10_000, '300 MiB'),
  heaviest: (folder) => heavyStacks(folder, 50_000, '900 MiB'),
  fleet,
  large: largeFleet,
  code,
  fixes,
  report,
  check: checkTime,
  'check-memory': checkMemory,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const parts = chosen.map((name) => {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no part ${name}. There are: ${Object.keys(PARTS).join(', ')}.`);
  return { name, part };
});

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
const folder = mkdtempSync(join(tmpdir(), 'driftwatch-bench-'));
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n\n| part | figure | measured | aim |\n| --- | --- | --- | --- |`,
);
try {
  for (const { name, part } of parts)
    for (const { figure, measured, aim = '' } of await part(folder))
      console.log(`| ${name} | ${figure} | ${measured} | ${aim} |`);
} finally {
  rmSync(folder, { recursive: true });
}
