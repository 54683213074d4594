import type { Stack } from '../../check/stack.js';
import type { SideFiles } from '../../diagnose/annotate.js';
import type { FixOptions } from '../../fix/propose.js';
import { loadStack } from '../../service/stacks/load-stacks.js';
import { provedBy } from '../fix/from-history.js';
import { withTarget } from '../target.js';
import type { CheckOptions } from './options.js';
import type { Survey } from './survey.js';

/** What a stack's history proves to have come back. Nothing, for a stack that has none. */
export type HistoryOf = (stack: Stack, sideFiles: SideFiles) => Promise<Partial<FixOptions>>;

export const withHistory = (
  { configFile: config, watchedAs }: Survey,
  { deployment }: CheckOptions,
  work: (historyOf: HistoryOf) => Promise<void>,
): Promise<void> =>
  withTarget({ config, deployment }, ({ context }) =>
    work(async (stack, sideFiles) => {
      const loaded = await loadStack(context, watchedAs(stack));
      return loaded ? provedBy(loaded, sideFiles) : {};
    }),
  );
