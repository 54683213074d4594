// Writes a block or an argument only where the service keeps it.

import type { SiblingValues } from '../../knowledge/fact.js';
import { SWITCH } from '../../knowledge/hints.js';
import { schemaAt } from '../../knowledge/schema.js';
import { hclOf } from '../../plan/hcl.js';
import { namesOf } from '../../plan/path.js';
import { contains, entryOf, is, type Value } from '../../plan/value.js';
import { trace } from '../../source/evaluate.js';
import { iteratorOf, usesKeyOf } from '../../source/module.js';
import { originOf, valueAt } from '../../source/origin.js';
import { indentOf, textBefore } from '../../source/syntax/lines.js';
import {
  allWithin,
  argumentOf,
  argumentsWithin,
  type Block,
  type Expression,
  encloses,
  type Form,
  namesIn,
  referencesIn,
  sourceOf,
} from '../../source/syntax/tree.js';
import { membersOf, select, type Traced, textIn } from '../../source/traced.js';
import { hopsBehind } from '../../source/variation.js';
import { remove, replace, wrap } from '../editing/edits.js';
import { blockText, copyOf, indented, isHeredoc } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import type { Symptom } from '../symptom.js';
import { defaultBehind, readersOfVariable } from '../variables.js';

/** A condition on one expression, which is given to it as code. */
interface Test {
  readonly on: Expression;
  readonly code: (subject: string) => string;
}

const isNull = (expression: Expression): boolean => expression.kind === 'literal' && expression.value === null;
const isEmptyList = (expression: Expression): boolean => /^(?:\[\]|\{\})$/.test(sourceOf(expression));
const isConstant = (expression: Expression): boolean => referencesIn(expression).length === 0;

/** Terraform refuses a `for_each` that a secret has a part in. */
const mayBeSecret = (traced: Traced): boolean =>
  hopsBehind(traced).some(({ expression, context }) => {
    const [first, name] = namesIn(expression);
    const variable = first === 'var' ? context.scope.module.blocks.get(`var.${name}`) : undefined;
    return argumentOf(variable, 'sensitive') !== undefined || sourceOf(expression).startsWith('sensitive(');
  });

/** For a block that is empty or switched off here, and may not be in another instance or workspace. */
export function onlyWithContent(symptom: Symptom, isSwitch: boolean): Proposal | undefined {
  const { origin, difference, path } = symptom;
  const { traced: body } = origin;
  if (!body.block || contains(difference.after, 'sensitive') || mayBeSecret(body)) return undefined;
  const tests = isSwitch ? switchOf(body.block) : testsFor(body, difference.after, namesOf(path), symptom);
  return tests && (withoutDefault(symptom, isSwitch) ?? blockWhen(body.block, tests, symptom));
}

function switchOf(block: Block): Test[] | undefined {
  const on = block.attributes.find(({ name }) => SWITCH.test(name))?.value;
  // Left null, the switch has its default, which may be on.
  return on && (isConstant(on) ? [] : [{ on, code: (subject) => `${subject} != false` }]);
}

/** One for each argument that may have content elsewhere. Only null, and the very value that it has here, count as none. */
function testsFor(body: Traced, planned: Value, names: readonly string[], symptom: Symptom): Test[] | undefined {
  const block = body.block as Block;
  const own = block.attributes
    .filter(({ value }) => !isConstant(value))
    .map(({ name, value: on }): Test => {
      if (
        on.kind === 'conditional' &&
        isNull(on.no) &&
        select(body, name).value === null &&
        !isPassedOnNull(body, name, on)
      )
        return { on: on.condition, code: (subject) => subject };
      const traced = select(body, name);
      const type = schemaAt({ ...symptom, names: [...names, name] })?.type;
      const here =
        traced.value === undefined ? (entryOf(planned, name) ?? (type === 'string' ? '' : null)) : traced.value;
      if (
        traced.members ||
        type === 'list' ||
        type === 'set' ||
        type === 'map' ||
        is(here, 'list') ||
        is(here, 'mapping')
      )
        return { on, code: (subject) => `try(length(${subject}), 0) > 0` };
      if (here === false) return { on, code: (subject) => `${subject} == true` };
      return { on, code: (subject) => `${subject} != null${here === null ? '' : ` && ${subject} != ${hclOf(here)}`}` };
    });
  const nested = block.blocks.map((inner) => {
    const [only, ...more] = inner.type === 'dynamic' ? [] : membersOf(select(body, inner.type));
    return only && more.length === 0
      ? testsFor(only, valueAt(planned, [inner.type, 0]), [...names, inner.type], symptom)
      : undefined;
  });
  return nested.includes(undefined) ? undefined : [...own, ...(nested as Test[][]).flat()];
}

/** The condition holds, and it is its first branch that gives null. */
const isPassedOnNull = (body: Traced, name: string, { yes }: Form<'conditional'>): boolean =>
  select(body, name).trail.some(({ expression }) => expression === yes);

/** For what the service keeps only while another argument has one of some values. */
export function onlyWhereKept(symptom: Symptom, { argument, values }: SiblingValues): Proposal | undefined {
  const { instance, change, path, origin } = symptom;
  const end = path.findLastIndex((step) => typeof step === 'string');
  const parent = originOf(instance, path.slice(0, end), change.after);
  const on = parent.rest.length === 0 ? argumentOf(parent.traced.block, argument)?.value : undefined;
  const sibling = select(parent.traced, argument);
  if (!on || origin.rest.length > 0 || mayBeSecret(sibling) || values.includes(textIn(sibling) ?? '')) return undefined;

  const literals = values.map((value) => (/^(?:true|false)$/.test(value) ? value : hclOf(value)));
  const code = (subject: string): string =>
    // Left null, a switch has its default, which may be on.
    literals.map((one) => (one === 'true' ? `${subject} != false` : `${subject} == ${one}`)).join(' || ');
  const tests = isConstant(on) ? [] : [{ on, code }];
  const own = argumentOf(parent.traced.block, String(path[end]));
  if (!own) return origin.traced.block && blockWhen(origin.traced.block, tests, symptom);
  if (tests.length === 0) return { way: 'in-place', edits: [remove(own)] };
  const condition = conditionOf(tests);
  const isDone = condition === undefined || sourceOf(own.value).startsWith(`${condition} ? `);
  if (isDone || own.file.dialect !== 'hcl' || isHeredoc(own.value)) return undefined;
  const [open, close] = own.value.kind === 'conditional' ? ['(', ')'] : ['', ''];
  return { way: 'conditional', edits: wrap(own.value, `${condition} ? ${open}`, `${close} : null`) };
}

/** Undefined for one that would not fit on a line. */
function conditionOf(tests: readonly Test[], renames: Readonly<Record<string, string>> = {}): string | undefined {
  const parts = tests.map(({ on, code }) => {
    const isBare = code('') === '' ? on.kind !== 'conditional' : on.kind === 'traversal' || on.kind === 'call';
    return code(isBare ? copyOf(on, renames) : `(${copyOf(on, renames)})`);
  });
  const unique = [...new Set(parts)];
  const text = unique.map((part) => (unique.length > 1 && part.includes(' && ') ? `(${part})` : part)).join(' || ');
  return text.includes('\n') ? undefined : text;
}

const dynamicAround = (holder: Block, content: Block): Block | undefined =>
  holder.blocks.includes(content) ? holder : holder.blocks.map((one) => dynamicAround(one, content)).find(Boolean);

/** With no test, the block is never kept, and goes. */
function blockWhen(block: Block, tests: readonly Test[], { instance }: Symptom): Proposal | undefined {
  if (block.file.dialect !== 'hcl') return undefined;
  const dynamic = block.type === 'content' ? dynamicAround(instance.block, block) : undefined;
  if (tests.length === 0) return dynamic ? undefined : { way: 'in-place', edits: [remove(block)] };
  const forEach = argumentOf(dynamic, 'for_each')?.value;
  const edits = dynamic && forEach ? narrowed(dynamic, forEach, tests) : madeDynamic(block, tests);
  return edits && { way: 'conditional', edits, trail: [forEach ?? block] };
}

function madeDynamic(block: Block, tests: readonly Test[]): Edit[] | undefined {
  const condition = conditionOf(tests);
  const values = argumentsWithin(block).map(({ value }) => value);
  // The iterator takes the block's name, and would hide anything else of that name.
  const isHidden = values.flatMap(referencesIn).some(({ base }) => base === block.type);
  const hasHeredoc = values.flatMap(allWithin).some(isHeredoc);
  if (!condition || isHidden || hasHeredoc || block.labels.length > 0 || textBefore(block).trim() !== '')
    return undefined;
  const indent = indentOf(block);
  const body = block.file.text.slice(block.open, block.end).replaceAll('\r\n', '\n').replaceAll(`\n${indent}`, '\n');
  const text = blockText(`dynamic "${block.type}"`, [`for_each = ${condition} ? [1] : []`, `content ${body}`]);
  return [replace(block, indented(text, indent).trimStart())];
}

function narrowed(dynamic: Block, forEach: Expression, tests: readonly Test[]): Edit[] | undefined {
  const iterator = iteratorOf(dynamic);
  const isOfElement = tests.flatMap(({ on }) => referencesIn(on)).some(({ base }) => base === iterator);
  const isHidden = tests
    .flatMap(({ on }) => referencesIn(on))
    .some(({ base }) => base === 'element' && base !== iterator);
  const condition = isHidden ? undefined : conditionOf(tests, { [`${iterator}.value`]: 'element' });
  if (!condition || sourceOf(forEach).includes(condition)) return undefined;
  // What the content refers to may be there only while the old condition holds, and `&&` would not wait for that.
  if (forEach.kind === 'conditional' && !isOfElement) {
    const [full, empty] = isEmptyList(forEach.no) ? [forEach.yes, forEach.no] : [forEach.no, forEach.yes];
    if (isEmptyList(empty) && full.kind === 'tuple') return wrap(full, `(${condition} ? `, ' : [])');
  }
  // A filter keeps the elements, but not their keys.
  if (usesKeyOf(dynamic)) return undefined;
  const [open, close] = forEach.kind === 'conditional' ? ['(', ')'] : ['', ''];
  return wrap(forEach, `[for element in ${open}`, `${close} : element if try(${condition}, true)]`);
}

/** The `for_each` already makes no block for null, and it is the variable's own default that is empty. */
function withoutDefault({ instance, origin }: Symptom, isSwitch: boolean): Proposal | undefined {
  const content = origin.traced.block as Block;
  const dynamic = content.type === 'content' ? dynamicAround(instance.block, content) : undefined;
  const forEach = argumentOf(dynamic, 'for_each')?.value;
  if (!dynamic || isSwitch || forEach?.kind !== 'conditional' || forEach.condition.kind !== 'operation')
    return undefined;
  const {
    operator,
    operands: [tested, other],
  } = forEach.condition;
  const forNull = operator === '==' ? forEach.yes : operator === '!=' ? forEach.no : undefined;
  if (!tested || !other || !isNull(other) || !forNull || !isEmptyList(forNull)) return undefined;

  const found = defaultBehind(trace(tested, instance.context));
  if (!found || found.use.expression !== tested) return undefined;
  const { variable, fallback } = found;
  // Content from anywhere else would be lost with the block.
  const isFromIt = ({ base, steps }: Form<'traversal'>): boolean =>
    base === iteratorOf(dynamic) || (base === 'var' && sourceOf(steps[0] ?? tested) === `.${variable.labels[0]}`);
  const isAllFromIt = argumentsWithin(dynamic).every(
    ({ name, value }) => name === 'iterator' || referencesIn(value).every(isFromIt),
  );
  const isOnlyReader = readersOfVariable(instance.scope.module, variable).every(({ reference }) =>
    encloses(dynamic, reference),
  );
  if (!isAllFromIt || !isOnlyReader || argumentOf(variable, 'nullable')) return undefined;
  return { way: 'in-place', edits: [replace(fallback, 'null')], trail: [forEach, fallback] };
}
