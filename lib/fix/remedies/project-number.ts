import { isInModuleCode } from '../../inspect/planned-code.js';
import { quoted } from '../../plan/hcl.js';
import { unmarked } from '../../plan/value.js';
import { nameOf } from '../../source/module.js';
import { callsAround } from '../../source/places.js';
import { argumentOf, type Expression, type Range, referencesIn, sourceOf, stringOf } from '../../source/syntax/tree.js';
import { birthOf } from '../../source/traced.js';
import { addTopLevelBlock, replace } from '../editing/edits.js';
import { blockText } from '../editing/hcl.js';
import type { Proposal } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

const PREFIX = 'projects/';

/** Takes a project's number from a data source, where a name such as `projects/${var.project}/…` has its ID. */
export function withProjectNumber(
  { instance, origin, difference }: Symptom,
  workspace: Workspace,
): Proposal | undefined {
  const birth = origin.rest.length === 0 ? birthOf(origin.traced) : undefined;
  if (!birth?.whole || !isInModuleCode(birth) || birth.expression.file.dialect !== 'hcl') return undefined;
  const { expression, context } = birth;
  const { module } = context.scope;
  const id = projectIn(expression, String(unmarked(difference.after)));
  if (!id || id.code.endsWith('.number') || id.references.some(({ base }) => context.bindings.has(String(base))))
    return undefined;
  // Behind a `depends_on`, the number would be unknown in some plans, which replaces what has it.
  const calls = [...callsAround(instance), ...(context.scope.caller ? [context.scope.caller] : [])];
  if (calls.some(({ block }) => argumentOf(block, 'depends_on'))) return undefined;
  const isOwn = workspace.servesOnly(expression, {
    key: 'project number',
    isOf: (use) => use.instance.block === instance.block && use.path[0] === difference.path[0],
  });
  if (!isOwn) return undefined;

  const known = [...module.blocks.values()].find(
    (block) =>
      nameOf(block).startsWith('data.google_project.') &&
      block.attributes.length === 1 &&
      sourceOf(argumentOf(block, 'project_id')?.value ?? block) === id.code,
  );
  const name =
    known?.labels[1] ?? workspace.nameFor(module, 'data.google_project', instance.block.labels[1] ?? '', expression);
  const number = `data.google_project.${name}.number`;
  const added = addTopLevelBlock(
    module,
    blockText(`data "google_project" "${name}"`, [`project_id = ${id.code}`]),
    expression,
  );
  const edits = [replace(id.place, id.isText ? `\${${number}}` : number), ...(known ? [] : [added])];
  return { way: 'in-place', edits, doubts: ['reads-project'] };
}

interface ProjectId {
  readonly place: Range;
  /** As an expression of its own. */
  readonly code: string;
  readonly references: ReturnType<typeof referencesIn>;
  /** It is written out in the text, and is no interpolation. */
  readonly isText?: boolean;
}

function projectIn(name: Expression, planned: string): ProjectId | undefined {
  const id = /(?:^|\/)projects\/([^/]+)/.exec(planned)?.[1];
  const at = sourceOf(name).indexOf(PREFIX + id);
  if (id && at >= 0 && /^["/]/.test(sourceOf(name).slice(at + PREFIX.length + id.length))) {
    const start = name.start + at + PREFIX.length;
    return {
      place: { file: name.file, start, end: start + id.length },
      code: quoted(id),
      references: [],
      isText: true,
    };
  }
  const parts = name.kind === 'template' && !name.hasDirectives ? name.parts : [];
  const lead = parts.findIndex((part) => stringOf(part)?.endsWith(PREFIX));
  const [part, next] = lead < 0 ? [] : parts.slice(lead + 1);
  if (!part || (next && !stringOf(next)?.startsWith('/'))) return undefined;
  return { place: part, code: sourceOf(part), references: referencesIn(part) };
}
