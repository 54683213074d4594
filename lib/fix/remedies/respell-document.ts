import { documentIn } from '../../plan/json/lossless.js';
import { contains, unmarked, type Value } from '../../plan/value.js';
import { trace } from '../../source/evaluate.js';
import { fileIn } from '../../source/functions.js';
import { type Expression, encloses, type Range, sourceOf } from '../../source/syntax/tree.js';
import { birthOf, bornAs, type Traced } from '../../source/traced.js';
import { replace } from '../editing/edits.js';
import { isHeredoc, jsonOf, withReplaced } from '../editing/hcl.js';
import type { Edit } from '../fix.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';
import { COMPACT_JSON } from '../wrapper.js';

/** For a document that comes back spelled otherwise, or with the service's defaults filled in. */
export function respelledDocument(symptom: Symptom, workspace: Workspace): Edit[] | undefined {
  const { origin, difference } = symptom;
  const [returned, planned] = [unmarked(difference.before), unmarked(difference.after)];
  if (origin.rest.length > 0 || contains(planned, 'withheld')) return undefined;
  return editsFor(new Respelling(symptom, workspace), origin.traced, planned, returned, workspace);
}

function editsFor(
  respelling: Respelling,
  traced: Traced,
  planned: Value,
  returned: Value,
  workspace: Workspace,
): Edit[] | undefined {
  const [old, wanted] = [documentIn(planned), documentIn(returned)];
  if (old === undefined || wanted === undefined) return respelling.edits(traced, planned, returned);
  const birth = birthOf(traced);
  if (!birth?.whole) return undefined;
  const { expression, context } = birth;
  const editsInside = (content: Traced | undefined): Edit[] | undefined =>
    jsonOf(old) === jsonOf(wanted) ? [] : content && respelling.edits(content, old, wanted);
  if (expression.kind === 'call' && expression.name === 'jsonencode') return editsInside(traced.inputs?.()[0]);

  // JSON is also an expression of HCL, interpolations and all, so it can be edited as one.
  const json = respelling.isOwn(expression) ? jsonTextOf(traced, workspace) : undefined;
  const content = json && context.scope.configuration.parser.expression(json.file, sourceOf(json), json.start);
  const proposed = editsInside(content && trace(content, context));
  const inside = proposed && (!json || staysJson(json, proposed)) ? proposed : undefined;
  if (inside && returned === jsonOf(wanted)) {
    const encoding = respelling.wrapping(traced, COMPACT_JSON);
    if (encoding) return [...inside, ...encoding];
  }
  // A provider that has not normalised the text may compare it letter by letter. Then only that very text will do.
  const isConstant =
    traced.value === planned && expression.kind === 'literal' && expression.file.dialect !== 'template';
  const text = isConstant && respelling.isOwn(expression) ? respelling.written(returned, birth) : undefined;
  const isExact = json && inside && withReplaced(json, inside).trim() === String(returned).trim();
  if (text !== undefined && !isExact) return [replace(expression, text)];
  return inside?.length ? inside : undefined;
}

/** Where a document is written out: in a heredoc, in a template, or in a file. */
function jsonTextOf(traced: Traced, workspace: Workspace): Range | undefined {
  const expression = bornAs(traced) as Expression;
  if (expression.file.dialect === 'template') return expression;
  if (isHeredoc(expression)) {
    const { file, start } = expression;
    const text = sourceOf(expression);
    return { file, start: start + text.indexOf('\n') + 1, end: start + text.lastIndexOf('\n') };
  }
  const path = expression.kind === 'call' && expression.name === 'file' ? fileIn(traced.inputs?.()[0]) : undefined;
  const text = path && workspace.root.configuration.files.read(path);
  return path && text ? { file: { path, text, dialect: 'json' }, start: 0, end: text.length } : undefined;
}

/** Nothing checks the inside of a heredoc or a template before the apply does. */
function staysJson(json: Range, edits: readonly Edit[]): boolean {
  const patched = withReplaced(
    json,
    edits.filter((edit) => encloses(json, edit)),
  );
  return documentIn(patched.replace(/\$\{[^{}]{0,500}\}/g, '0')) !== undefined;
}
