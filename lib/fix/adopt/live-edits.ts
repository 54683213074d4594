import { pathInCode } from '../../inspect/traced-attribute.js';
import { siteAt } from '../../knowledge/lookup.js';
import { isUsersKey } from '../../knowledge/sites.js';
import { type Difference, differencesInside } from '../../plan/diff/differences.js';
import { keyFor } from '../../plan/hcl.js';
import { documentIn } from '../../plan/json/lossless.js';
import type { Path } from '../../plan/path.js';
import { contains, is, isBlank, list, mapping, type Value } from '../../plan/value.js';
import { descend, type Origin, valueAt } from '../../source/origin.js';
import type { EditKind } from '../../source/readers/position.js';
import { type Block, namesIn, referencesIn } from '../../source/syntax/tree.js';
import { birthOf, bornAs, compare, type Hop, isListed, membersOf, type Traced } from '../../source/traced.js';
import type { Use } from '../../source/uses.js';
import { addArgument, addMember, addNestedBlock, extend, remove, replace } from '../editing/edits.js';
import type { DeclineReason, Edit } from '../fix.js';
import type { Destination } from '../portable.js';
import type { Symptom } from '../symptom.js';
import { wantedValueOf } from '../wanted-value.js';
import type { Workspace } from '../workspace.js';
import { LiveText, mayBeWritten } from './live-text.js';
import { defaultAround } from './overrides.js';

type Result = Edit[] | DeclineReason;

/** What holds the diffs: a resource's body, or the object that a `jsonencode()` is given. */
interface Holder {
  readonly traced: Traced;
  readonly live: Value;
  readonly planned: Value;
  /** Of the attribute, for a document. */
  readonly path: Path;
}

/** The edits that make the code give the live value of one diff, and change no other resource. */
export class LiveEdits {
  private readonly symptom: Symptom;
  private readonly workspace: Workspace;
  private readonly text: LiveText;

  constructor(symptom: Symptom, workspace: Workspace) {
    this.symptom = symptom;
    this.workspace = workspace;
    this.text = new LiveText(symptom, workspace);
  }

  edits(): Result {
    const { difference, change, instance, origin } = this.symptom;
    if ([difference.before, difference.after].some((side) => contains(side, 'sensitive'))) return 'secret';
    const inside = differencesInside(difference);
    const born = bornAs(origin.traced);
    const content = born?.kind === 'call' && born.name === 'jsonencode' ? origin.traced.inputs?.()[0] : undefined;
    if (!inside || !content) {
      // A key of `tags_all` is set in `tags`, where it overrules the provider's default.
      const path = difference.path.with(0, difference.path[0] === 'tags_all' ? 'tags' : (difference.path[0] as string));
      return this.editsAt(
        { ...difference, path },
        { traced: instance.body(), live: change.before, planned: change.after, path: [] },
      );
    }
    const [live, planned] = [documentIn(difference.before) ?? null, documentIn(difference.after) ?? null];
    const holder = { traced: content, live, planned, path: difference.path };
    const results = inside.flatMap((one) => (one.shape === 'order' ? [] : [this.editsAt(one, holder)]));
    return results.find((one) => typeof one === 'string') ?? (results as Edit[][]).flat();
  }

  private editsAt(difference: Difference, holder: Holder): Result {
    const { shape, before: live, after: planned } = difference;
    const path = [...holder.path, ...difference.path];
    if (!mayBeWritten(live, path, this.symptom)) return 'secret';
    const originAt = (steps: Path): Origin => descend(this.symptom.instance, holder.traced, steps, holder.planned);
    const origin = originAt(pathInCode(difference));
    const above = originAt(difference.path.slice(0, -1));
    if (origin.isUnset) {
      const steps = pathInCode(difference).slice(0, pathInCode(difference).length - origin.rest.length + 1);
      const value = steps.length === difference.path.length ? live : valueAt(holder.live, steps);
      return isBlank(value) ? 'not-in-code' : this.setting(origin.traced, [...holder.path, ...steps], value);
    }
    if (origin.rest.length > 0) return 'computed';
    if (shape === 'removed') return this.addingElement(origin, path, live);
    if (shape === 'added') return this.removingElement(origin.traced, planned);
    const isKey = !above.traced.block && typeof path.at(-1) === 'string';
    if (live === null) return isKey ? this.removingKey(origin.traced) : this.unsetting(origin.traced, path);
    const replaced = this.replacing(origin.traced, path, live);
    const mayOverrule = typeof replaced === 'string' && isKey && isUsersKey(siteAt(this.symptom, path));
    return mayOverrule && planned === null
      ? this.setting(above.traced, path, live)
      : mayOverrule
        ? this.merging(above.traced, path, live)
        : replaced;
  }

  /** At its birth. A constant that others read too is overruled nearer to the resource, if no environment varies it. */
  private replacing({ trail }: Traced, path: Path, live: Value): Result {
    const birth = trail.at(-1);
    if (!birth?.whole || referencesIn(birth.expression).length > 0 || birth.expression.kind === 'call')
      return 'computed';
    const hops = trail.some((hop) => this.varies(hop)) ? [birth] : trail.toReversed();
    const hop = hops.find((one) => one.whole && this.isOwn(one));
    return hop
      ? this.written(this.text.value(live, path, hop), (text) => [replace(hop.expression, text)])
      : 'shared-value';
  }

  private varies({ expression, context }: Hop): boolean {
    const isRoot = context.scope === this.workspace.root;
    return referencesIn(expression).some((one) => ['terraform', isRoot && 'var'].includes(namesIn(one)[0] ?? ''));
  }

  private unsetting(traced: Traced, path: Path): Result {
    const [use, ...deeper] = traced.trail;
    if (use?.holder && deeper.length === 0 && referencesIn(use.expression).length === 0)
      return this.isOwn(use, 'presence') ? [remove(use.holder)] : 'shared-value';
    return this.replacing(traced, path, null);
  }

  private removingKey({ trail }: Traced): Result {
    const entry = trail.find(({ whole }) => whole);
    if (!entry?.holder || !('key' in entry.holder)) return 'computed';
    const hidesAnother = this.workspace.readersOf(entry.expression, 'presence')?.hidesAnother;
    return this.isOwn(entry, 'presence') && !hidesAnother ? [remove(entry.holder)] : 'shared-value';
  }

  /** Gives a block or an object something that the code leaves out of it. */
  private setting(holder: Traced, path: Path, value: Value): Result {
    const name = path.at(-1);
    if (typeof name !== 'string') return 'computed';
    if (!mayBeWritten(value, path, this.symptom)) return 'secret';
    const { block } = holder;
    if (block) {
      if (!this.isOwnBlock(block)) return 'shared-value';
      const lines = this.text.lines(value, path, this.into(block));
      const add = this.text.areBlocks(value, path) ? addNestedBlock : addArgument;
      return this.written(lines.includes(undefined) ? undefined : lines.join('\n\n'), (text) => add(block, text));
    }
    const birth = birthOf(holder);
    if (!birth?.whole || !this.isOwnCollection(birth)) return this.merging(holder, path, value);
    const { expression } = birth;
    if (expression.kind !== 'object')
      return holder.value === null
        ? this.replacing(holder, path.slice(0, -1), mapping([[name, value]]))
        : this.merging(holder, path, value);
    const isJson = expression.file.dialect === 'json';
    return this.written(this.text.value(value, path, birth), (text) =>
      addMember(expression, isJson ? `${JSON.stringify(name)}: ${text}` : `${keyFor(name)} = ${text}`),
    );
  }

  /** Sets one key over a map that others use too. */
  private merging({ trail }: Traced, path: Path, value: Value): Result {
    const use = trail.findLast(
      (hop) => hop.whole && hop.context !== hop.context.scope.constants && this.isOwnCollection(hop),
    );
    if (use?.expression.file.dialect !== 'hcl') return 'shared-value';
    const key = keyFor(String(path.at(-1)));
    return this.written(this.text.value(value, path, use), (text) =>
      extend(use.expression, 'merge', `{ ${key} = ${text} }`),
    );
  }

  private addingElement({ traced, block }: Origin, path: Path, element: Value): Result {
    const birth = birthOf(traced);
    const last = membersOf(traced).at(-1)?.block;
    if (last || !birth) {
      if (!this.isOwnBlock(block)) return 'shared-value';
      const after = last?.type === 'content' ? undefined : last;
      return this.written(this.text.block(element, path, this.into(block)), (text) =>
        addNestedBlock(block, text, after),
      );
    }
    if (!birth.whole) return 'computed';
    if (traced.value === null) return this.replacing(traced, path.slice(0, -1), list([element]));
    const { expression } = birth;
    if (expression.kind !== 'tuple') return 'computed';
    if (!this.isOwnCollection(birth)) return 'shared-value';
    return this.written(this.text.value(element, path, birth), (text) => addMember(expression, text));
  }

  private removingElement(traced: Traced, planned: Value): Result {
    const { same, different } = compare(traced, planned);
    if (different > 0 || (same === 0 && !(isListed(traced) && is(planned, 'mapping')))) return 'computed';
    if (traced.block) return this.isOwnBlock(traced.block) ? [remove(traced.block)] : 'shared-value';
    const at = traced.trail.findIndex(({ whole }) => whole);
    const [tuple, item] = [traced.trail[at - 1], traced.trail[at]];
    if (!item || tuple?.expression.kind !== 'tuple') return 'computed';
    return this.isOwnCollection(tuple) ? [remove(item.expression)] : 'shared-value';
  }

  private written(text: string | undefined, edits: (text: string) => Edit[]): Result {
    return text === undefined ? 'one-environment' : edits(text);
  }

  private into(block: Block): Destination {
    return { expression: block, context: this.symptom.instance.context };
  }

  private readonly wantsTheSame = (other: Symptom): boolean => wantedValueOf(other) === wantedValueOf(this.symptom);

  /** A line of a block is in each of its instances, and one of a `dynamic` block in each of its elements. */
  private isOwnBlock(block: Block): boolean {
    const { instance } = this.symptom;
    const isPlain = block.type !== 'content' && block.file.dialect === 'hcl';
    return isPlain && this.workspace.allSiblingsHave(instance, wantedValueOf(this.symptom), this.wantsTheSame);
  }

  private isOwn(hop: Hop, kind?: EditKind): boolean {
    return this.servesOnly(hop, (use) => this.workspace.symptomsAt(use).some(this.wantsTheSame), 'value', kind);
  }

  private isOwnCollection(hop: Hop): boolean {
    const isOf = ({ instance, path }: Use): boolean =>
      this.workspace.symptomsOf(instance).some((other) => this.wantsTheSame(other) && other.path[0] === path[0]);
    return this.servesOnly(hop, isOf, 'collection');
  }

  /** A default is not edited but overruled, for one call of its module, so the other calls do not count. */
  private servesOnly(hop: Hop, isOf: (use: Use) => boolean, name: string, kind?: EditKind): boolean {
    const { expression, context } = hop;
    const key = `adopted ${name} ${wantedValueOf(this.symptom)}`;
    if (!defaultAround(expression, context.scope)) return this.workspace.servesOnly(expression, { key, kind, isOf });
    const readership = this.workspace.readersOf(expression, kind);
    const uses = readership?.uses.filter(({ instance }) => instance.address.startsWith(context.scope.prefix));
    return readership?.others.length === 0 && uses !== undefined && uses.every(isOf);
  }
}
