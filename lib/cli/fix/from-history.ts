import { diagnose } from '../../diagnose/diagnose.js';
import type { Attribute, Diagnosis } from '../../diagnose/model.js';
import type { Survival } from '../../fix/propose.js';
import type { Kind, StuckAttribute } from '../../history/findings/finding.js';
import type { FindingView } from '../../history/news/view-model.js';
import { RequestError } from '../../service/errors.js';
import { loadStack } from '../../service/stacks/load-stacks.js';
import type { ExplainedFile } from '../explain-files.js';
import { type TargetOptions, withTarget } from '../target.js';

/** A `repeating` diff may never have been applied, and a `failing` one was not. */
const CAME_BACK: readonly Kind[] = ['perpetual', 'flapping', 'churning'];

const withoutIndexes = (path: string): string => path.replace(/\[\d+\]/g, '');

/** A new planned value is someone's edit, even of an attribute that was stuck. */
function isStuckOn({ kind, attribute }: StuckAttribute, { path, after }: Attribute): boolean {
  const isSameValue = kind === 'churning' || attribute?.after === after;
  return isSameValue && withoutIndexes(attribute?.path ?? '') === withoutIndexes(path);
}

/** Diagnoses a plan again, with what a stack's history proves to have come back. What its rules ignore is left out. */
export async function withHistory(
  { plan, changes, knowledge }: ExplainedFile,
  stack: string,
  options: TargetOptions,
): Promise<{ diagnoses: Diagnosis[]; survived: Survival }> {
  const findings = new Map<string, FindingView>();
  await withTarget(options, async ({ context }) => {
    const loaded = await loadStack(context, stack);
    if (!loaded)
      throw new RequestError(`There is no stack ${stack}. \`driftwatch findings\` lists those with findings.`);
    for (const finding of loaded.findings) if (finding.status === 'open') findings.set(finding.address, finding);
  });
  const survived: Survival = ({ address, action }, attribute) =>
    (findings.get(address)?.stuck ?? []).some(
      (stuck) =>
        CAME_BACK.includes(stuck.kind) &&
        (attribute ? isStuckOn(stuck, attribute) : findings.get(address)?.action === action),
    );

  const again = diagnose(plan, undefined, { afterApply: true, knowledge }).changes;
  const diagnoses = changes.flatMap((change, at) => {
    const finding = findings.get(change.address);
    if (!finding || finding.ignored !== undefined) return finding ? [] : [change];
    const returned = again[at]?.attributes ?? [];
    const attributes = change.attributes.map((attribute) => {
      const sharper = returned.find(({ path, before }) => path === attribute.path && before === attribute.before);
      return sharper && survived(change, attribute) ? sharper : attribute;
    });
    return [{ ...change, attributes, upgrade: finding.upgrade }];
  });
  return { diagnoses, survived };
}
