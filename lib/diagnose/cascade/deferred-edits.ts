// A value that is built on a deferred read is unknown, which hides every edit to the data source. The plan still has
// the data source's arguments, so they can be compared with the old value.

import type { Difference } from '../../plan/diff/differences.js';
import { documentIn } from '../../plan/json/lossless.js';
import type { ResourceChange } from '../../plan/model.js';
import type { Path } from '../../plan/path.js';
import { childrenOf, contains, entryOf, is, isBlank, list, scalarText, type Value } from '../../plan/value.js';
import { isPolicy } from '../equivalence/policy.js';

/** The known values of one part of a statement, by what they mean, and whether it has more that are not known. */
interface StatementPart {
  readonly values: ReadonlyMap<string, string>;
  readonly isOpen: boolean;
}

const PARTS = [
  'Effect',
  'Action',
  'NotAction',
  'Resource',
  'NotResource',
  'Principal',
  'NotPrincipal',
  'Condition',
] as const;
type Statement = Readonly<Record<(typeof PARTS)[number], StatementPart>>;

/** Pairing statements compares each with each. */
const MOST_STATEMENTS = 100;
const MOST_VALUES = 200;

const isUnreadable = (value: Value): boolean =>
  contains(value, 'unknown') || contains(value, 'withheld') || contains(value, 'sensitive');

const itemsOf = (value: Value): readonly Value[] => (is(value, 'list') ? value.items : isBlank(value) ? [] : [value]);
const entriesOf = (value: Value): [string, Value][] => (is(value, 'mapping') ? [...value.entries] : []);
const textsIn = (value: Value): string[] => itemsOf(value).flatMap((item) => scalarText(item) ?? []);

/** An account is its root ARN, and the data source writes `&{…}` for a policy's `${…}`. */
const meaningOf = (text: string): string =>
  text.replace(/^arn:aws[\w-]*:iam::(\d{12}):root$/, '$1').replaceAll('&{', '${');

const partOf = (texts: readonly string[], source: Value, key = meaningOf): StatementPart => ({
  values: new Map(texts.map((text) => [key(text), text])),
  isOpen: isUnreadable(source),
});
const plainPart = (value: Value): StatementPart => partOf(textsIn(value), value);
const actionsPart = (value: Value): StatementPart => partOf(textsIn(value), value, (action) => action.toLowerCase());

function oldStatement(statement: Value): Statement {
  const at = (key: string): Value => entryOf(statement, key);
  const principals = (value: Value): StatementPart =>
    partOf(is(value, 'mapping') ? [...childrenOf(value)].flatMap(textsIn) : textsIn(value), value);
  const conditions = entriesOf(at('Condition')).flatMap(([test, variables]) =>
    entriesOf(variables).flatMap(([variable, values]) => textsIn(values).map((text) => `${test} ${variable} ${text}`)),
  );
  return {
    Effect: plainPart(at('Effect')),
    Action: actionsPart(at('Action')),
    NotAction: actionsPart(at('NotAction')),
    Resource: plainPart(at('Resource')),
    NotResource: plainPart(at('NotResource')),
    Principal: principals(at('Principal')),
    NotPrincipal: principals(at('NotPrincipal')),
    Condition: partOf(conditions, at('Condition')),
  };
}

/** From a `statement` block of `aws_iam_policy_document`. */
function plannedStatement(block: Value): Statement {
  const at = (key: string): Value => entryOf(block, key);
  const principals = (blocks: Value): StatementPart =>
    partOf(
      itemsOf(blocks).flatMap((one) => textsIn(entryOf(one, 'identifiers'))),
      blocks,
    );
  const conditions = itemsOf(at('condition')).flatMap((one) => {
    const [test, variable] = ['test', 'variable'].map((key) => scalarText(entryOf(one, key)));
    return test && variable ? textsIn(entryOf(one, 'values')).map((text) => `${test} ${variable} ${text}`) : [];
  });
  return {
    Effect: plainPart(at('effect') || 'Allow'),
    Action: actionsPart(at('actions')),
    NotAction: actionsPart(at('not_actions')),
    Resource: plainPart(at('resources')),
    NotResource: plainPart(at('not_resources')),
    Principal: principals(at('principals')),
    NotPrincipal: principals(at('not_principals')),
    Condition: partOf(conditions, at('condition')),
  };
}

const NO_STATEMENT = oldStatement(null);

const onlyIn = (one: StatementPart, other: StatementPart): string[] =>
  [...one.values].filter(([key]) => !other.values.has(key)).map(([, text]) => text);

function edit(path: Path, removed: readonly string[], added: readonly string[]): Difference[] {
  if (removed.length + added.length === 0) return [];
  const [before = null, after = null] = [removed, added].map((texts) =>
    texts.length > 1 ? list(texts) : (texts[0] ?? null),
  );
  return [{ path, before, after, shape: 'value', labels: [], neighbours: '', reordered: [] }];
}

const editsOf = (old: Statement, planned: Statement, index: number): Difference[] =>
  PARTS.flatMap((name) => {
    // What is unknown now may be any of the old values.
    const removed = planned[name].isOpen ? [] : onlyIn(old[name], planned[name]);
    const added = old[name].isOpen ? [] : onlyIn(planned[name], old[name]);
    return edit(['Statement', index, name], removed, added);
  });

/** The data source adds statements that the plan does not spell out. */
const hasMoreStatements = ({ after }: ResourceChange): boolean =>
  !is(entryOf(after, 'statement'), 'list') ||
  entriesOf(after).some(([key, value]) => /^(?:source|override)_/.test(key) && !isBlank(value));

function policyEdits(policy: Value, reads: readonly ResourceChange[]): Difference[] {
  const old = itemsOf(entryOf(policy, 'Statement')).map(oldStatement);
  const blocks = reads.flatMap(({ after }) => itemsOf(entryOf(after, 'statement')));
  const planned = blocks.filter((block) => is(block, 'mapping')).map(plannedStatement);
  if (Math.max(old.length, planned.length) > MOST_STATEMENTS) return [];

  // The pairs with the fewest edits come first, so that a statement that only moves is no edit.
  const pairs = planned
    .flatMap((statement, index) => old.map((from) => ({ from, index, edits: editsOf(from, statement, index) })))
    .sort((one, other) => one.edits.length - other.edits.length);
  const [pairedOld, edits] = [new Set<Statement>(), new Map<number, Difference[]>()];
  for (const { from, index, edits: found } of pairs) {
    if (pairedOld.has(from) || edits.has(index)) continue;
    pairedOld.add(from);
    edits.set(index, found);
  }
  const isWhole = planned.length === blocks.length && !reads.some(hasMoreStatements);
  return [
    ...planned.flatMap((statement, index) => edits.get(index) ?? editsOf(NO_STATEMENT, statement, index)),
    ...old.flatMap((statement, index) =>
      isWhole && !pairedOld.has(statement) ? editsOf(statement, NO_STATEMENT, index) : [],
    ),
  ];
}

function knownTexts(value: Value, path: Path): [Path, string][] {
  if (typeof value === 'string') return value.trim() ? [[path, value]] : [];
  if (is(value, 'list')) return value.items.flatMap((item, index) => knownTexts(item, [...path, index]));
  return entriesOf(value).flatMap(([key, entry]) => knownTexts(entry, [...path, key]));
}

/** For a data source that repeats its arguments in its result, as `google_iam_policy` does: those that are new. */
function newArguments(document: Value, { after }: ResourceChange): Difference[] {
  const old = new Set(knownTexts(document, []).map(([, text]) => text));
  const given = knownTexts(after, []).slice(0, MOST_VALUES);
  const added = given.filter(([, text]) => !old.has(text));
  return added.length * 2 <= given.length ? added.flatMap(([path, text]) => edit(path, [], [text])) : [];
}

/** What the data sources, the nearest first, now say that the old value does not. The values are not masked. */
export function editsInsideReads(before: Value, reads: readonly ResourceChange[]): Difference[] {
  const document = documentIn(before);
  const [nearest] = reads;
  if (document === undefined || !nearest) return [];
  const policies = reads.filter(({ type }) => type === 'aws_iam_policy_document');
  if (policies[0] !== nearest) return newArguments(document, nearest);
  // One that only feeds an argument of the nearest is no part of its statements.
  return isPolicy(document) ? policyEdits(document, hasMoreStatements(nearest) ? policies : [nearest]) : [];
}
