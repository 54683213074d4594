import { checkDeployment, probe } from '../../adapters/aws/doctor.js';
import { targetFlags } from '../../report/commands.js';
import { deploymentCheck } from '../../report/deployment-checks.js';
import { doctorMessage, fleetChecks } from '../../report/doctor.js';
import { isReporting, untrackedStacks } from '../../service/stacks/load-stacks.js';
import { EXIT, print, remark } from '../output.js';
import { type TargetOptions, withTarget } from '../target.js';

export const run = (options: TargetOptions & { probe: boolean; wait: number }): Promise<void> =>
  withTarget(options, async ({ context, wiring, fleet }) => {
    if (wiring && options.probe)
      remark('Sending a probe through the whole path. It waits in the queue as an alert does.');
    const stacks = await fleet();
    const checks = [
      ...(wiring && options.probe ? await probe(context, wiring, options.wait) : []).map(deploymentCheck),
      ...(wiring ? await checkDeployment(context, wiring) : []).map(deploymentCheck),
      ...fleetChecks(stacks.filter(isReporting), untrackedStacks(stacks), targetFlags(options)),
    ];
    print(doctorMessage(checks));
    if (checks.some(({ problem }) => problem)) process.exitCode = EXIT.failed;
  });
