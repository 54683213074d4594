import type { Removal } from '../../diagnose/loss.js';
import { removalOf } from '../../diagnose/loss.js';
import type { Basis } from '../../diagnose/model.js';
import type { ShownChange } from '../../mask/masked.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import type { Difference } from '../../plan/diff/differences.js';
import { parsePath } from '../../plan/path.js';
import type { Value } from '../../plan/value.js';
import { list } from '../../plan/value.js';

/** Format 1 stored sentences in place of a reason and a remedy. 0.1.0 stored no basis. */
export interface OldAdvice extends Pick<ShownVerdict, 'cause' | 'noise' | 'likely' | 'bug' | 'rivalAddress'> {
  readonly basis?: Basis;
  readonly grounds?: string;
  readonly why: string;
  readonly fix: string;
  readonly hcl?: string;
}

/** Its words stay, as a remedy that is only text. The next plan of the stack replaces them. */
export function migrateAdvice(old: OldAdvice): ShownVerdict {
  const {
    cause,
    noise,
    likely,
    basis = likely ? 'name' : 'structure',
    grounds,
    why,
    fix,
    hcl,
    bug,
    rivalAddress,
  } = old;
  const remedy = { kind: 'text', wording: fix, hcl } as const;
  return { cause, noise, likely, basis, reason: { kind: 'text', why, grounds }, remedy, bug, rivalAddress };
}

/** The fields of a change or an attribute that are no advice. */
export function withoutAdvice<Holder extends OldAdvice>(
  holder: Holder,
): Omit<Holder, 'why' | 'fix' | 'hcl' | 'grounds'> {
  const { why: _why, fix: _fix, hcl: _hcl, grounds: _grounds, ...rest } = holder;
  return rest;
}

/** Format 1 has only the shown values, whose first character tells a list or a block from a word. */
export function removalIn(attribute: ShownChange & { readonly inside?: readonly ShownChange[] }): Removal | undefined {
  const outline = (shown: string): Value => {
    if (shown === 'null' || shown === '""') return null;
    if (shown === '[]' || shown === '{}') return list([]);
    return /^[[{]/.test(shown) ? list([shown]) : shown;
  };
  const editOf = ({ path, before, after }: ShownChange): Pick<Difference, 'path' | 'before' | 'after'> => ({
    path: parsePath(path),
    before: outline(before),
    after: outline(after),
  });
  return removalOf(editOf(attribute), attribute.inside?.map(editOf));
}
