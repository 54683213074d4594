import { hasUnknownKey, isInModuleCode } from '../inspect/planned-code.js';
import { otherAttribute } from '../inspect/references.js';
import { schemaAt } from '../knowledge/schema.js';
import { isFitForPatch, isWhole, showPath } from '../mask/show.js';
import { exact } from '../plan/diff/canonical.js';
import { keyFor } from '../plan/hcl.js';
import { namesOf } from '../plan/path.js';
import { contains, is, isBlank, type List, type Mapping, scalarText, unmarked, type Value } from '../plan/value.js';
import { isOverride, nameOf } from '../source/module.js';
import { valueAt } from '../source/origin.js';
import type { EditKind } from '../source/readers/position.js';
import { type Expression, namesIn, referencesIn, sourceOf } from '../source/syntax/tree.js';
import { birthOf, bornAs, compare, type Hop, isListed, membersOf, select, type Traced } from '../source/traced.js';
import type { Use } from '../source/uses.js';
import { addMember, permute, remove, replace, wrap } from './editing/edits.js';
import { isHeredoc } from './editing/hcl.js';
import type { Edit } from './fix.js';
import { type Destination, pinsVersion, portableCode } from './portable.js';
import { referringTo } from './remedies/use-attribute.js';
import type { Symptom } from './symptom.js';
import { wantedValueOf } from './wanted-value.js';
import { type Need, objectTypeAt, type Workspace } from './workspace.js';
import { exchanging, isWrappedIn, NORMALISERS, SORTED, type Wrapper, wrapped } from './wrapper.js';

const isSame = (one: Value, other: Value): boolean => exact(one) === exact(other);
const isVariable = ({ expression }: Hop): boolean => namesIn(expression)[0] === 'var';

const AMOUNT = /^(?:P|PT)?\d[\d.A-Za-z]{0,20}$/;

/** All of the edits, or none if one of them cannot be made. */
const all = (parts: readonly (Edit[] | undefined)[]): Edit[] | undefined =>
  parts.includes(undefined) ? undefined : (parts as Edit[][]).flat();

/** Edits the code behind one symptom so that it gives what the service returns, with the least change. */
export class Respelling {
  private readonly symptom: Symptom;
  private readonly workspace: Workspace;

  constructor(symptom: Symptom, workspace: Workspace) {
    this.symptom = symptom;
    this.workspace = workspace;
  }

  /** Undefined if the code does not give `planned`, or cannot be changed without changing something else. */
  edits(traced: Traced, planned: Value, returned: Value): Edit[] | undefined {
    if (isSame(planned, returned)) return [];
    if (compare(traced, planned).different > 0) return undefined;
    if (is(planned, 'mapping') && is(returned, 'mapping')) return this.entries(traced, planned, returned);
    if (is(planned, 'list') && is(returned, 'list')) return this.items(traced, planned, returned);
    if (is(planned, 'list') && planned.items.length === 1 && isSame(planned.items[0] as Value, returned))
      return this.unwrapping(traced);
    if (is(returned, 'list') && returned.items.length === 1 && isSame(returned.items[0] as Value, planned)) {
      const item = this.inPlace(traced);
      return item && wrap(item, '[', ']');
    }
    return this.scalar(traced, planned, returned);
  }

  /** The value as code, unless it may be a secret, or is this one environment's and no reference gives it. */
  written(value: Value, to: Destination, path = this.symptom.difference.path): string | undefined {
    const { difference, mask } = this.symptom;
    const isSecret = contains(difference.before, 'sensitive') || contains(difference.after, 'sensitive');
    // A plan's text shows a document or a long text only roughly.
    const isRough = contains(value, 'decoded') || contains(value, 'withheld');
    if (isSecret || isRough || !isFitForPatch(value, path, mask, difference.after)) return undefined;
    if (to.expression.file.dialect === 'json' && is(value, 'mapping')) return undefined;
    return portableCode(value, namesOf(path).at(-1) ?? '', to, this.symptom, this.workspace);
  }

  private readonly needsEdit = (use: Use): boolean => {
    const need = wantedValueOf(this.symptom);
    const here = this.workspace.symptomsAt(use);
    return hasUnknownKey(use.instance)
      ? here.length > 0 && here.every((other) => wantedValueOf(other) === need)
      : here.some((other) => wantedValueOf(other) === need);
  };

  private get need(): Need {
    return { key: wantedValueOf(this.symptom), isOf: this.needsEdit };
  }

  isOwn(expression: Expression, kind?: EditKind): boolean {
    return this.workspace.servesOnly(expression, { ...this.need, kind });
  }

  /** In `var.a ? { b = ["c"] } : { b = [] }`, neither `b` can become a text or go. */
  private mayChangeType(expression: Expression): boolean {
    return this.workspace.readersOf(expression)?.isUnified === false;
  }

  /** Takes out the entry or argument that gives a value. `standIn` is what gives the value once it is gone. */
  removal(traced: Traced, standIn?: Hop): Edit[] | undefined {
    // What lies deeper, such as a local or a variable's default, is referred to, and must stay.
    const hop = traced.trail.find(({ whole }) => whole);
    if (!hop?.holder || !this.workspace.isWritable(hop.expression)) return undefined;
    // With a reference in it, it may give something else in another workspace, or on another day.
    const isRepeated =
      standIn?.context.scope === hop.context.scope && sourceOf(standIn.expression) === sourceOf(hop.expression);
    if (standIn ? !isRepeated : referencesIn(hop.expression).length > 0) return undefined;
    const isEntry = 'key' in hop.holder && !('name' in hop.holder);
    // A type may ask for the key of an object.
    const isRequired = traced.trail.slice(0, traced.trail.indexOf(hop)).some(objectTypeAt);
    if (isRequired || (!isEntry && hop !== traced.trail[0])) return undefined;
    // It may be there to overrule another: an earlier map's in `merge()`, or the argument that an override file replaces.
    const mayOverrule = this.workspace.readersOf(hop.expression, 'presence')?.hidesAnother;
    if (mayOverrule || !this.mayChangeType(hop.expression) || (!isEntry && isOverride(hop.expression.file.path)))
      return undefined;
    return this.isOwn(hop.expression, 'presence') ? [remove(hop.holder)] : undefined;
  }

  addition(object: Traced, key: string, value: Value): Edit[] | undefined {
    const born = bornAs(object);
    const text = born && this.written(value, birthOf(object) as Hop, [...this.symptom.difference.path, key]);
    const usesAll = (use: Use): boolean =>
      this.workspace.symptomsOf(use.instance).some((other) => wantedValueOf(other) === wantedValueOf(this.symptom));
    const isKeyWritable = isWhole(showPath([...this.symptom.path, key], this.symptom.mask));
    if (born?.kind !== 'object' || text === undefined || !isKeyWritable || object.trail.some(objectTypeAt))
      return undefined;
    if (
      !this.workspace.servesOnly(born, { key: `addition of ${this.need.key}`, isOf: usesAll }) ||
      !this.mayChangeType(born)
    )
      return undefined;
    const isJson = /^"[^"]*" ?:/.test(sourceOf(born.entries[0] ?? born));
    return isJson && is(value, 'mapping')
      ? undefined
      : addMember(born, isJson ? `${JSON.stringify(key)}: ${text}` : `${keyFor(key)} = ${text}`);
  }

  /** Puts a call around the value, as near to the resource as can be. Every instance needs the same from the service. */
  wrapping(traced: Traced, wrapper: Wrapper): Edit[] | undefined {
    const { instance, path, verdict } = this.symptom;
    const hop = traced.trail.find(({ whole, expression }) => whole && this.workspace.isWritable(expression));
    if (!hop || !isInModuleCode(hop) || hop.expression.file.dialect !== 'hcl') return undefined;
    if (traced.trail.some((one) => isWrappedIn(wrapper, one))) return undefined;
    const isOf = (use: Use): boolean => {
      const hasTrouble = this.workspace.symptomsAt(use).some((other) => other.verdict.cause === verdict.cause);
      const isSameArgument = use.instance.block === instance.block && use.path[0] === path[0];
      return (hasTrouble || isSameArgument) && this.isUnharmed(use, hasTrouble, wrapper);
    };
    const key = [wrapper.before, wrapper.after, verdict.cause, nameOf(instance.block), path[0]].join(' ');
    const isRequired =
      hop === traced.trail[0] &&
      traced === this.symptom.origin.traced &&
      schemaAt({ ...this.symptom, names: namesOf(path) })?.required;
    return this.workspace.servesOnly(hop.expression, { key, isOf })
      ? wrapped(hop, wrapper, isRequired === true)
      : undefined;
  }

  /** Another instance's value must pass through the call as it is, unless it has the same trouble. */
  private isUnharmed(use: Use, hasTrouble: boolean, { apply }: Wrapper): boolean {
    const isKept = (value: Value | undefined): boolean =>
      value === null || (typeof value === 'string' && apply?.(value) === value);
    const stored = this.workspace.unchangedStatesOf(use.instance).map((state) => valueAt(state, use.path));
    if (hasTrouble) return stored.every(isKept);
    return use.traced.value === undefined ? stored.length > 0 && stored.every(isKept) : isKept(use.traced.value);
  }

  /** Gives the item in place of a list of one. A list that is typed or shared stays a list, and may grow. */
  private unwrapping(traced: Traced): Edit[] | undefined {
    const born = bornAs(traced);
    const isUntyped = !traced.trail.some(isVariable);
    // Under a condition or in a call, the list may have to match the type of another.
    const isHandedOn = traced.trail.every(({ expression }) =>
      ['traversal', 'tuple', 'object'].includes(expression.kind),
    );
    const tuple =
      this.inPlace(traced) ??
      (born && isUntyped && isHandedOn && this.isOwn(born) && this.mayChangeType(born) ? born : undefined);
    if (tuple?.kind === 'tuple' && tuple.items.length === 1)
      return [replace(tuple, sourceOf(tuple.items[0] as Expression))];
    const hop = traced.trail.find(({ whole }) => whole);
    if (!hop || traced.trail.slice(0, traced.trail.indexOf(hop)).some(isVariable)) return undefined;
    const list = sourceOf(hop.expression);
    const canCall =
      isInModuleCode(hop) && hop.expression.file.dialect === 'hcl' && !list.startsWith('try(coalesce(one(');
    const isList = traced.shape === 'list' || traced.shape === 'set';
    // `one()` makes null of an empty list, which `coalesce()` refuses, so that it stays a list.
    return canCall && isList && this.isOwn(hop.expression) && this.mayChangeType(hop.expression)
      ? [replace(hop.expression, `try(coalesce(one(${list})), ${list})`)]
      : undefined;
  }

  /** The expression, if it is written where it is used, so that no type or other use minds a change of its shape. */
  private inPlace(traced: Traced): Expression | undefined {
    const [hop, ...deeper] = traced.trail.filter(({ whole }) => whole);
    const isTyped = traced.trail.some((one) => !one.whole && isVariable(one));
    const isScalarUse = traced.members === undefined;
    return hop &&
      (deeper.length === 0 || isScalarUse) &&
      !isTyped &&
      this.isOwn(hop.expression) &&
      this.mayChangeType(hop.expression)
      ? hop.expression
      : undefined;
  }

  private entries(traced: Traced, planned: Mapping, returned: Mapping): Edit[] | undefined {
    const keys = new Set([...planned.entries.keys(), ...returned.entries.keys()]);
    return all(
      [...keys].map((key) => {
        const [old, wanted] = [planned.entries.get(key), returned.entries.get(key)];
        if (wanted === undefined) return this.removal(select(traced, key));
        return old === undefined ? this.addition(traced, key, wanted) : this.edits(select(traced, key), old, wanted);
      }),
    );
  }

  private items(traced: Traced, planned: List, returned: List): Edit[] | undefined {
    const members = membersOf(traced);
    if (planned.items.length !== returned.items.length) return undefined;
    const left = planned.items.map(exact);
    const order = returned.items.map((item) => {
      const at = left.indexOf(exact(item));
      if (at >= 0) left[at] = '';
      return at;
    });
    if (!order.includes(-1)) return this.reordering(traced, order, returned);
    if (!isListed(traced) || members.length !== planned.items.length) return undefined;
    return all(
      members.map((member, at) => this.edits(member, planned.items[at] as Value, returned.items[at] as Value)),
    );
  }

  /** `order` has, for each returned position, the planned one. */
  private reordering(traced: Traced, order: readonly number[], returned: List): Edit[] | undefined {
    const born = bornAs(traced);
    const members = membersOf(traced);
    const blocks = members.flatMap(({ block }) => block ?? []).filter(({ type }) => type !== 'content');
    const { key } = this.need;
    const isOnlyInstance = this.workspace.allSiblingsHave(
      this.symptom.instance,
      key,
      (other) => wantedValueOf(other) === key,
    );
    const places = born?.kind === 'tuple' && this.isOwn(born) ? born.items : isOnlyInstance ? blocks : [];
    const isAsPlanned = order.every(
      (from, to) => members[from] && compare(members[from], returned.items[to] as Value).different === 0,
    );
    if (!isAsPlanned && members.length > 0) return undefined;
    if (places.length === order.length) return permute(places, order);
    const texts = returned.items.map(unmarked);
    const isSorted = texts.every(
      (text, at) => typeof text === 'string' && (at === 0 || (texts[at - 1] as string) <= text),
    );
    return isSorted ? this.wrapping(traced, SORTED) : undefined;
  }

  private scalar(traced: Traced, planned: Value, returned: Value): Edit[] | undefined {
    const [old, wanted] = [scalarText(planned), scalarText(returned)];
    const other =
      old !== undefined && wanted !== undefined
        ? otherAttribute(traced, wanted, old, this.symptom.knowledge)
        : undefined;
    if (other) return referringTo(other, traced, this.need, this.workspace);

    const born = bornAs(traced);
    const isConstant = born?.kind === 'literal' || (isListed(traced) && traced.members?.size === 0);
    const text = born && this.written(returned, birthOf(traced) as Hop);
    const isOwnConstant = isConstant && born !== undefined && this.isOwn(born);
    if (isOwnConstant && text !== undefined && !isHeredoc(born)) return [replace(born, text)];

    const suffix = born && old !== undefined && wanted !== undefined ? this.suffix(born, old, wanted) : undefined;
    if (suffix) return suffix;
    const normaliser = old === undefined ? undefined : NORMALISERS.find(({ apply }) => apply?.(old) === wanted);
    if (normaliser) return this.wrapping(traced, normaliser);
    if (isOwnConstant && text !== undefined) return [replace(born, text)];
    return this.exception(traced, planned, returned);
  }

  /** For a shared value that no function respells: `local.ttl == "60s" ? "1m" : local.ttl`. */
  private exception(traced: Traced, planned: Value, returned: Value): Edit[] | undefined {
    const use = traced.trail.find(({ whole }) => whole);
    const { verdict, path } = this.symptom;
    // An amount or an empty value is the same in every environment.
    const isCommon = (value: Value): boolean => isBlank(value) || (typeof value === 'string' && AMOUNT.test(value));
    const isExact = traced.value === planned && isCommon(planned) && isCommon(returned) && !pinsVersion(verdict);
    if (use?.expression.kind !== 'traversal' || !isExact || !verdict.noise) return undefined;
    const text = this.written(returned, use, path);
    return text === undefined ? undefined : this.wrapping(traced, exchanging(sourceOf(use.expression), planned, text));
  }

  /** A template that lacks only its last dot or slash. One that ends in a variable may have it in another workspace. */
  private suffix(born: Expression, old: string, wanted: string): Edit[] | undefined {
    const end = wanted.startsWith(old) ? wanted.slice(old.length) : '';
    const isOpen =
      born.kind === 'template' &&
      born.parts.at(-1)?.kind === 'literal' &&
      !isHeredoc(born) &&
      !sourceOf(born).endsWith(`${end}"`);
    return /^[./]$/.test(end) && isOpen && this.isOwn(born)
      ? [replace({ ...born, start: born.end - 1 }, `${end}"`)]
      : undefined;
  }
}
