// A process of its own, so that its peak memory is this work's alone.
import { keepHeapSmall } from '../lib/util/heap.js';
import { HOUR } from '../lib/util/time.js';
import { GROWING } from './inputs.js';
import { BenchService } from './service.js';

// As the functions and `scan` do.
keepHeapSmall();
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
const [stuck = 0, runs = 0] = process.argv.slice(2).map(Number);
const plan = Buffer.from([...(GROWING['changed resources, text']?.(stuck) ?? [])].join(''));
const service = await BenchService.start();
for (let run = 1; run <= runs; run++) {
  service.time += HOUR;
  await service.drop('heavy', run, plan);
}
await service.close();
