import type { Survival } from '../../analysis/diagnose.js';
import type { SideFiles } from '../../diagnose/annotate.js';
import type { FixOptions } from '../../fix/propose.js';
import type { Kind, StuckAttribute } from '../../history/findings/finding.js';
import type { ShownChange } from '../../mask/masked.js';
import { mergeEnvironments } from '../../plan/model.js';
import { withoutIndexes } from '../../plan/path.js';
import { targetFlags } from '../../report/commands.js';
import { RequestError } from '../../service/errors.js';
import type { LoadedStack } from '../../service/stacks/load-stacks.js';
import { loadStack } from '../../service/stacks/load-stacks.js';
import { type TargetOptions, withTarget } from '../target.js';

/** A `repeating` diff may never have been applied, and a `failing` one was not. */
const CAME_BACK: readonly Kind[] = ['perpetual', 'flapping', 'churning'];

/** A new planned value is someone's edit, even of an attribute that was stuck. */
function isStuckOn({ kind, attribute }: StuckAttribute, { path, after }: ShownChange): boolean {
  const isSameValue = kind === 'churning' || attribute?.after === after;
  return isSameValue && withoutIndexes(attribute?.path ?? '') === withoutIndexes(path);
}

/** What a stack's history proves to have come back, what its rules ignore, and its providers' versions. */
export async function historyOf(
  stack: string,
  sideFiles: SideFiles,
  options: TargetOptions,
): Promise<Partial<FixOptions>> {
  let loaded: LoadedStack | undefined;
  await withTarget(options, async ({ context }) => {
    loaded = await loadStack(context, stack);
  });
  if (!loaded)
    throw new RequestError(
      `There is no stack ${stack}. \`driftwatch findings${targetFlags(options)}\` lists those with findings.`,
    );
  return provedBy(loaded, sideFiles);
}

export function provedBy(loaded: LoadedStack, sideFiles: SideFiles): Partial<FixOptions> {
  const findings = new Map(loaded.findings.filter(({ status }) => status === 'open').map((one) => [one.address, one]));

  const survived: Survival = ({ address, action }, attribute) => {
    const finding = findings.get(address);
    const cameBack = finding?.stuck.filter(({ kind }) => CAME_BACK.includes(kind)) ?? [];
    return cameBack.some((stuck) => (attribute ? isStuckOn(stuck, attribute) : finding?.action === action));
  };
  return {
    survived,
    isIgnored: (address) => findings.get(address)?.ignored !== undefined,
    sideFiles: { ...sideFiles, ...mergeEnvironments([loaded.record.present.environment, sideFiles]) },
  };
}
