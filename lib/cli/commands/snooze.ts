import { minute } from '../../report/words.js';
import { RequestError } from '../../service/errors.js';
import { snooze } from '../../service/stacks/triage.js';
import { print } from '../output.js';
import { type TargetOptions, withTarget } from '../target.js';

export const run = (id: string, options: TargetOptions & { for: number; reason?: string }): Promise<void> =>
  withTarget(options, async ({ context }) => {
    const reason = options.reason?.trim() ?? '';
    if (options.for > 0 && !reason) throw new RequestError('Give a --reason, for whoever reads the digest.');
    const finding = await snooze(context, id, options.for, reason);
    const state = finding.snooze
      ? `snoozed until ${minute(finding.snooze.until)}, or until more of it gets stuck`
      : 'not snoozed';
    print({ title: [{ code: finding.address }, ' in ', { code: finding.stack }, ` is ${state}.`], cards: [] });
  });
