import { DAY } from '../../util/time.js';
import { PROBE_FOLDER } from '../../wiring/names.js';
import type { Context } from '../context.js';
import type { Outbox } from '../ports.js';
import { type AnalyzeOptions, analyze, type StackFile, type Upload } from './analyze.js';
import { ingest } from './ingest.js';

export interface ReceiveOptions extends AnalyzeOptions {
  readonly outbox: Outbox;
  readonly channels: readonly string[];
}

export const PROBE_READ = '#read';

/** Takes in one upload, and queues a job for each channel if there may be news. */
export async function receive(context: Context, upload: Upload, options: ReceiveOptions): Promise<StackFile[]> {
  const { outbox, channels } = options;
  if (upload.path.startsWith(PROBE_FOLDER)) {
    const [stackFile] = await analyze(upload, { ...options, keyPattern: '{stack}/{file}' });
    const probe = stackFile?.file.run ?? '';
    await context.repository
      .probe(probe, PROBE_READ)
      .write({ error: stackFile?.file.refusal?.message }, 0, context.now() + DAY);
    for (const channel of channels) await outbox.enqueue({ probe, channel });
    return [];
  }
  const stackFiles = await analyze(upload, options);
  for (const stack of await ingest(context, stackFiles))
    for (const channel of channels) await outbox.enqueue({ stack, channel });
  return stackFiles;
}
