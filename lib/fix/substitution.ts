import { isInModuleCode } from '../inspect/planned-code.js';
import { type Expression, encloses, type Range, referencesIn, sourceOf } from '../source/syntax/tree.js';
import { birthOf, type Hop, type Traced } from '../source/traced.js';
import { replace } from './editing/edits.js';
import { withReplaced } from './editing/hcl.js';
import type { Edit } from './fix.js';

/** A place where an edit has its effect, and the edit, once the new text is known. */
export interface EditSite {
  readonly hop: Hop;
  edit(text: string): Edit;
}

/** Code that can stand in for a reference to it, with an edit made inside it. */
interface Copy {
  readonly hop: Hop;
  readonly edit: EditSite['edit'];
  /** Where the references that it keeps mean the same. */
  readonly fits: 'anywhere' | 'in its module' | 'in its loop';
}

/**
 * The places where `target`, a part of the last value of a route, can be replaced: where it stands, and then ever
 * nearer to the resource, by writing there what the locals in between stand for. That leaves a shared local as it is.
 */
export function* sitesAlong(route: readonly Traced[], target: Range): Generator<EditSite> {
  let edit: EditSite['edit'] = (text) => replace(target, text);
  let edited = target;
  let copy: Copy | undefined;
  // The trail of a member leads through its collection already.
  for (const traced of route.filter(({ members }) => !members).reverse()) {
    const birth = birthOf(traced);
    if (!birth?.whole || !encloses(birth.expression, edited)) return;
    if (isInModuleCode(birth)) yield { hop: birth, edit };
    for (const hop of traced.trail.toReversed()) {
      // A condition or a `try(…)` around what was just tried is no nearer, but must go along with it.
      if (hop.whole && encloses(hop.expression, edited)) {
        copy = { hop, edit, fits: fitOf(hop, edited, copy) };
        continue;
      }
      if (mayGiveAnother(hop)) return;
      if (!hop.whole) continue;
      if (!copy || !canStandFor(copy, hop)) return;
      const { hop: copied, edit: editInside } = copy;
      edit = (text) =>
        replace(hop.expression, grouped(copied.expression, withReplaced(copied.expression, [editInside(text)])));
      edited = hop.expression;
      if (isInModuleCode(hop)) yield { hop, edit };
    }
  }
}

function fitOf({ expression, context }: Hop, edited: Range, inner: Copy | undefined): Copy['fits'] {
  const staying = referencesIn(expression).filter((reference) => !encloses(edited, reference));
  if (inner?.fits === 'in its loop' || staying.some(({ base }) => context.bindings.has(base as string)))
    return 'in its loop';
  return staying.length > 0 ? 'in its module' : (inner?.fits ?? 'anywhere');
}

function canStandFor({ hop: copied, fits }: Copy, { expression, context }: Hop): boolean {
  if (copied.expression.file.dialect !== 'hcl' || expression.file.dialect !== 'hcl') return false;
  if (fits === 'in its loop') return context === copied.context;
  return fits === 'anywhere' || context.scope === copied.context.scope;
}

/** In another turn of a loop, instance, call or workspace, it may stand for another value than the one that was followed. */
export function mayGiveAnother({ expression, context }: Hop): boolean {
  if (expression.kind !== 'traversal') return expression.kind !== 'object' && expression.kind !== 'tuple';
  const { base, steps } = expression;
  if (typeof base !== 'string' || base === 'var' || context.bindings.has(base)) return true;
  return steps.some(({ key }) => key?.kind !== 'literal');
}

const grouped = (expression: Expression, text: string): string =>
  expression.kind === 'conditional' || expression.kind === 'operation' ? `(${text})` : text;

/** The name of the argument, key or local whose value a hop is. */
export const holderName = ({ holder }: Hop): string | undefined =>
  holder && /^"?([^\s"=:]+)/.exec(sourceOf(holder))?.[1];
