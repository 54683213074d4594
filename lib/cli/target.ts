import { callerConfig } from '../adapters/aws/caller-config.js';
import { deployedContext } from '../adapters/aws/clients.js';
import { findDeployment } from '../adapters/aws/deployment.js';
import { deployedChannels } from '../adapters/deployed-channels.js';
import { targetFlags } from '../report/commands.js';
import { requestProblemText } from '../report/errors/requests.js';
import type { Context } from '../service/context.js';
import { RequestError } from '../service/errors.js';
import type { Channel } from '../service/ports.js';
import { type LoadedStack, loadFleet } from '../service/stacks/load-stacks.js';
import { readConfigFile } from '../settings/config-file.js';
import { DEFAULT_STACK_NAME, type Wiring } from '../wiring/names.js';
import { localChannels, withLocalService } from './local.js';

export interface TargetOptions {
  readonly config?: string;
  readonly state?: string;
  readonly deployment?: string;
}

export interface Target {
  readonly context: Context;
  readonly channels: ReadonlyMap<string, Channel>;
  /** Only for a deployment. */
  readonly wiring?: Wiring;
  fleet(): Promise<LoadedStack[]>;
}

/** Runs a command on a state folder, or on a deployed stack with the settings that it was deployed with. */
export async function withTarget(options: TargetOptions, work: (target: Target) => Promise<void>): Promise<void> {
  try {
    await onTarget(options, work);
  } catch (error) {
    // The service does not know how it was reached, and its advice may name another command.
    if (!(error instanceof RequestError && error.problem)) throw error;
    throw new RequestError(requestProblemText(error.problem, targetFlags(options)));
  }
}

async function onTarget(
  { config, state, deployment }: TargetOptions,
  work: (target: Target) => Promise<void>,
): Promise<void> {
  const { settings, deploy } = readConfigFile(config);
  if (state === undefined) {
    const wiring = await findDeployment(deployment ?? deploy.stackName ?? DEFAULT_STACK_NAME);
    const clients = await callerConfig();
    const context = await deployedContext(wiring, clients);
    return work({ context, wiring, channels: deployedChannels(wiring, clients), fleet: () => loadFleet(context) });
  }
  return withLocalService(state, 'guest', settings, (context) =>
    work({ context, channels: localChannels(state), fleet: () => loadFleet(context) }),
  );
}

/** The name that routes are looked up under: none has the empty one, which therefore gets everything. */
export function chosenChannel({ context, channels }: Target, name: string | undefined): string {
  const known = [...new Set([...channels.keys(), ...context.settings.routes.map(({ channel }) => channel)])];
  if (name !== undefined && !known.includes(name))
    throw new RequestError(
      `There is no channel ${name}. ${known.length > 0 ? `There are: ${known.join(', ')}` : 'Set DRIFTWATCH_SLACK_WEBHOOK_URL, or leave --channel out'}.`,
    );
  return name ?? '';
}
