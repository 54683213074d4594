import type { CodePatch } from '../../adapters/terraform/code-fixes.js';
import { diagnose } from '../../diagnose/diagnose.js';
import type { Diagnosis } from '../../diagnose/model.js';
import type { ReviewedPlan } from '../../report/review.js';
import type { KnownChange } from '../../review/authorship.js';
import type { ExplainedFile } from '../explain-files.js';

/** The patch that ends each change, where the code or the history proves that it comes back. */
export async function patchesFor(
  { plan, changes, knowledge }: ExplainedFile,
  known: readonly KnownChange[],
  directory: string,
  base: string | undefined,
): Promise<ReviewedPlan['patchOf']> {
  // A diff that only repeats may never have been applied, and one that fails was not.
  const cameBack = known.filter(
    ({ verdict: { diff } }) => diff?.kind && diff.kind !== 'repeating' && diff.kind !== 'failing',
  );
  const addresses = new Set(cameBack.map(({ change }) => change.address));
  const survived = ({ address }: Diagnosis): boolean => addresses.has(address);
  const afterApply = addresses.size > 0 ? diagnose(plan, undefined, { afterApply: true, knowledge }).changes : [];
  const diagnoses = changes.map((change, at) => (survived(change) ? (afterApply[at] ?? change) : change));

  const { codePatches } = await import('../../adapters/terraform/code-fixes.js');
  const patches = await codePatches({ plan, diagnoses, survived, knowledge }, directory, base);
  const byAddress = new Map(
    patches.flatMap((patch) => patch.addresses.map((address): [string, CodePatch] => [address, patch])),
  );
  return (address) => byAddress.get(address);
}
