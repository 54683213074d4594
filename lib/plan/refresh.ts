// Terraform records neither `-refresh=false` nor `-minimal-refresh` in a plan, saved or printed. Such a plan calls a
// resource unchanged without having looked at it. Only the command and the "Refreshing state" lines can show that.
import { parseAddress } from './address.js';
import type { ResourceChange } from './model.js';

const SKIPS_REFRESH = /(?:^|[\s'"])--?(?:refresh=false|minimal-refresh(?:=true)?)(?=$|[\s'"])/;
const PLAN_COMMAND = /\bplan\s/;

export const skipsRefresh = (flags: string): boolean => SKIPS_REFRESH.test(flags);

/** Such as `+ terraform plan -minimal-refresh -out=tfplan`, as a CI system echoes it. */
export const isPlanCommandSkippingRefresh = (line: string): boolean => skipsRefresh(line) && PLAN_COMMAND.test(line);

/** `-minimal-refresh` refreshes a resource only if it is about to change. A full refresh gets to the others too. */
export function refreshedOnlyChanges(
  refreshed: Iterable<string>,
  changes: readonly ResourceChange[],
): true | undefined {
  const changed = new Set(changes.map(({ address }) => address));
  const managed = [...refreshed].filter((address) => !parseAddress(address).data);
  return (managed.length > 0 && managed.every((address) => changed.has(address))) || undefined;
}
