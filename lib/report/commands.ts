import { shellWord } from '../util/shell-word.js';

/** What a command that is printed needs at its end, to find the same findings. */
export function targetFlags({ state, deployment }: { readonly state?: string; readonly deployment?: string }): string {
  if (state !== undefined) return ` --state ${shellWord(state)}`;
  return deployment === undefined ? '' : ` --deployment ${shellWord(deployment)}`;
}
