import { digestEvent } from '../../report/events.js';
import { RequestError } from '../../service/errors.js';
import { digestFor } from '../../service/sweep/weekly-digest.js';
import { terminalChannel } from '../local.js';
import { printJson, reportingAs } from '../output.js';
import { chosenChannel, type TargetOptions, withTarget } from '../target.js';

export const run = (options: TargetOptions & { channel?: string; send?: boolean; json?: boolean }): Promise<void> =>
  withTarget(options, async (target) => {
    const [chosen, fleet] = [chosenChannel(target, options.channel), await target.fleet()];
    const receivers = [...target.channels].filter(([name]) => chosen === '' || name === chosen);
    if (options.send && receivers.length === 0)
      throw new RequestError('There is nowhere to send it. Set DRIFTWATCH_SLACK_WEBHOOK_URL.');

    const digest = digestFor(target.context, fleet, chosen);
    if (options.json) printJson(digestEvent(digest, Number.POSITIVE_INFINITY));
    else await terminalChannel(options.state).sendDigest(digest);
    for (const [name, channel] of options.send ? receivers : []) {
      await reportingAs(name, () => channel.sendDigest(digestFor(target.context, fleet, name)));
    }
  });
