import { posix } from 'node:path';
import { MIRRORS } from '../../knowledge/conventions.js';
import { same } from '../../plan/diff/canonical.js';
import { OUTPUT, type Plan, type ResourceChange } from '../../plan/model.js';
import { namesOf, type Path } from '../../plan/path.js';
import { childrenOf, is, scalarText, unmarked, type Value } from '../../plan/value.js';
import { trace } from '../../source/evaluate.js';
import { fileIn } from '../../source/functions.js';
import { instanceAt, providerOf } from '../../source/origin.js';
import { callsAround } from '../../source/places.js';
import type { Instance, Scope } from '../../source/scope.js';
import { allWithin, type Expression, type Form, type Range, referencesIn } from '../../source/syntax/tree.js';
import { compare, select } from '../../source/traced.js';
import { groupBy } from '../../util/group-by.js';
import { asSecret, type Behind, NOT_COMPARED, SAME, together } from './behind.js';
import { type FormerAddress, plainValueOf, spellingOf } from './meaning.js';
import { type Definition, definitionOf, downloadOf, type Piece, piecesAt } from './pieces.js';

/** What git knows of a file or a folder. One that is `untracked` was made by the pipeline, on whichever branch. */
export type FileStatus = 'same' | 'edited' | 'untracked' | 'absent';

/** One branch's code, and the variables that its plan was made with, where that plan is at hand and tells them. */
export interface Branch {
  readonly root: Scope;
  readonly variables?: Plan['variables'];
}

interface Head extends Branch {
  /** The same code, with only the values that it gives its variables itself. */
  readonly written: Scope;
}

const READS_A_FILE = /^(?:file|templatefile$)/;
const PROVIDER_DEFAULTS = ['default_tags', 'default_labels'];

/** Compares the code behind a value on a pull request's branch, the head, with that on its target, the base. */
export class Branches {
  private readonly head: Head;
  private readonly base: Branch;
  private readonly statusOf: (path: string) => FileStatus;
  private readonly former: FormerAddress;
  private readonly compared = new Map<string, Behind>();
  private readonly ids = new Map<object | undefined, number>();

  constructor(head: Head, base: Branch, moves: Plan['moves'], statusOf: (path: string) => FileStatus) {
    this.head = head;
    this.base = base;
    this.statusOf = statusOf;
    const movedFrom = new Map(moves.map(([from, to]) => [to, from]));
    this.former = (address) => movedFrom.get(address) ?? address;
  }

  behind(change: ResourceChange, path: Path): Behind | undefined {
    const [name = '', ...keys] = namesOf(path);
    const source = MIRRORS.get(name);
    return this.onBoth(change, (instance) => {
      if (instance.block.type === 'module') return piecesAt(instance, []);
      // While a default tag is unknown, so are all the tags.
      const provider = /(?:tags|tags_all|labels)$/.test(name) ? providerOf(instance) : undefined;
      return [
        ...piecesAt(instance, path),
        ...(source ? piecesAt(instance, [source, ...keys]) : []),
        ...(provider ? PROVIDER_DEFAULTS.flatMap((one) => piecesAt(provider, [one])) : []),
      ];
    });
  }

  unplanned(change: ResourceChange): (readonly [name: string, behind: Behind])[] {
    const { action, reason } = change;
    const blocks = this.instancesOf(change).flatMap((instance) => instance?.block ?? []);
    const writeOnly = blocks.flatMap(({ attributes }) => attributes.filter(({ name }) => name.endsWith('_wo')));
    const paths = [
      ['provider'],
      ['lifecycle', 'action_trigger'],
      ...[...new Set(writeOnly.map(({ name }) => name))].map((name) => [name]),
      ...(action === 'update' ? [] : [['provisioner'], ['connection']]),
      ...(reason === 'replace_by_triggers' ? [['lifecycle', 'replace_triggered_by']] : []),
    ];
    const compared = paths.map(
      (path) => [path.at(-1) as string, this.onBoth(change, (one) => piecesAt(one, path))] as const,
    );
    const provider = action === 'create' || action === 'read' ? this.behindProvider(change) : undefined;
    return [...compared, ['provider', provider] as const].flatMap(([name, behind]) =>
      behind ? [[name, behind] as const] : [],
    );
  }

  /** The region and the account that a new resource goes to are no part of its plan. */
  private behindProvider(change: ResourceChange): Behind | undefined {
    const behind = this.onBoth(change, (instance) => {
      const provider = providerOf(instance);
      return provider ? piecesAt(provider, []) : [];
    });
    // Credentials come from outside the code as a rule, and are new in every job.
    return behind && { ...SAME, edits: behind.edits };
  }

  private instancesOf({ address, type }: ResourceChange): [head?: Instance, base?: Instance] {
    const find = ({ root }: Branch, at: string): Instance | undefined => {
      const output = type === OUTPUT ? root.module.blocks.get(at) : undefined;
      return output ? root.instance(output, '') : instanceAt(root, at);
    };
    return [find(this.head, address), find(this.base, address) ?? find(this.base, this.former(address))];
  }

  private onBoth(change: ResourceChange, piecesOf: (instance: Instance) => Piece[]): Behind | undefined {
    const [head, base] = this.instancesOf(change);
    if (!head || !base) return undefined;
    const own = [head, base].map(piecesOf) as [Piece[], Piece[]];
    const downloads = [head, base].map((one) => callsAround(one).flatMap(downloadOf)) as [Piece[], Piece[]];
    const isEmpty = own.every(({ length }) => length === 0);
    return isEmpty ? SAME : together([this.lists(...own), this.lists(...downloads)]);
  }

  /** Order counts, as it does in `merge(a, b)`. Where the numbers differ, those that read the same are paired. */
  private lists(heads: readonly Piece[], bases: readonly Piece[]): Behind {
    if (heads.length === bases.length) return together(heads.map((head, at) => this.pair(head, bases[at])));
    const alike = groupBy(bases.toReversed(), (base) => this.spelling(base));
    const twins = heads.map((head) => alike.get(this.spelling(head))?.pop());
    const paired = new Set(twins);
    const rest = bases.filter((base) => !paired.has(base)).reverse();
    const pairs = heads.map((head, at) => this.pair(head, twins[at] ?? rest.pop()));
    return together([...pairs, ...rest.map((base) => this.edited(undefined, base))]);
  }

  private pair(head: Piece, base: Piece | undefined): Behind {
    const key = JSON.stringify(
      [head, base].map((one) => [this.idOf(one?.expression), this.idOf(one?.context), one?.keys]),
    );
    if (!this.compared.has(key)) {
      // Code that needs itself is not valid, but must not hang.
      this.compared.set(key, NOT_COMPARED);
      this.compared.set(key, this.unlessSameValue(head, base, this.compare(head, base)));
    }
    return this.compared.get(key) as Behind;
  }

  private compare(head: Piece, base: Piece | undefined): Behind {
    head.context.scope.configuration.spend();
    if (head.context.scope.module.isIncomplete || base?.context.scope.module.isIncomplete) return NOT_COMPARED;
    const calls = allWithin(head.expression).filter((part) => part.kind === 'call');
    const behind = together([
      base && this.spelling(base) === this.spelling(head) ? SAME : this.edited(head, base),
      this.statusOf(head.expression.file.path) === 'untracked' ? NOT_COMPARED : SAME,
      ...this.references(head, base),
      ...calls.filter(({ name }) => READS_A_FILE.test(name)).map((call) => this.fileReadBy(call, head)),
    ]);
    const baseCalls = base ? allWithin(base.expression).filter((part) => part.kind === 'call') : [];
    const isSecret = head.isSecret || base?.isSecret || [...calls, ...baseCalls].some(takesASecret);
    return isSecret ? asSecret(behind) : behind;
  }

  private references(head: Piece, base: Piece | undefined): Behind[] {
    const theirs = base ? referencesIn(base.expression) : [];
    const twins = new Map(base && theirs.map((one) => [spellingOf(one, base.context, this.former), one]));
    return referencesIn(head.expression).map((reference) => {
      // A reference that only the head has may still name something that both have.
      const twin = twins.get(spellingOf(reference, head.context, this.former)) ?? reference;
      const keys = reference === head.expression ? head.keys : [];
      const [own, other] = [{ ...head, expression: reference, keys }, base && { ...base, expression: twin, keys }];
      const behind = this.definitions(definitionOf(own, reference), other && definitionOf(other, twin));
      return this.unlessSameValue(own, other, behind);
    });
  }

  private definitions(head: Definition, base: Definition | undefined): Behind {
    const code = together([
      this.lists(head.pieces, base?.pieces ?? []),
      head.upstream ? { ...SAME, upstream: [head.upstream] } : SAME,
      ...(head.readsFiles ? head.pieces.flatMap((piece) => this.filesNamedBy(piece)) : []),
    ]);
    return head.variable ? this.withPlannedValue(head.variable, code) : code;
  }

  /** `-var` and `TF_VAR_` leave no trace in the code, but a plan has what came of them. */
  private withPlannedValue({ name, keys }: NonNullable<Definition['variable']>, code: Behind): Behind {
    const [planned, theirs] = [this.head, this.base].map(({ variables }) => partOf(variables?.get(name), keys));
    if (planned === undefined) return { ...code, isWhole: false };
    if (theirs === undefined)
      return gives(this.head.written, [name, ...keys], planned) ? code : { ...code, isWhole: false };
    if (!same(planned, theirs)) return code.edits.length > 0 ? code : { ...code, variables: [name] };
    // Code that was followed with another value than the plan's may have taken the wrong branch of a condition.
    return gives(this.head.root, [name, ...keys], planned) ? SAME : NOT_COMPARED;
  }

  /** A new key in a map is no edit of `each.value` for the other keys. */
  private unlessSameValue(head: Piece, base: Piece | undefined, behind: Behind): Behind {
    const value = base && behind.edits.length > 0 && head.label === base.label && plainValueOf(head, this.former);
    return value && value === plainValueOf(base, this.former) ? { ...behind, edits: [] } : behind;
  }

  private fileReadBy({ name, parameters: [first] }: Form<'call'>, piece: Piece): Behind {
    const path = first && fileIn(trace(first, piece.context));
    if (path === undefined) return NOT_COMPARED;
    const template = name === 'templatefile' ? this.head.root.configuration.template(path) : undefined;
    // A template refers only to what its call gives it, but may read further files.
    const readsMore =
      template && allWithin(template).some((part) => part.kind === 'call' && READS_A_FILE.test(part.name));
    const isWhole = !readsMore && this.statusOf(path) !== 'absent';
    return together([this.file(path), isWhole ? SAME : NOT_COMPARED]);
  }

  /** As `source_dir` does in an `archive_file`, and `program` in an `external`. */
  private filesNamedBy({ expression, context }: Piece): Behind[] {
    const values: readonly Expression[] = expression.kind === 'tuple' ? expression.items : [expression];
    return values.flatMap((value) => {
      const traced = trace(value, context);
      const path = traced.value === '' ? undefined : fileIn(traced);
      return path === undefined ? [] : this.file(posix.join(path, '.'));
    });
  }

  private file(path: string): Behind {
    const status = this.statusOf(path);
    if (status !== 'edited') return status === 'untracked' ? NOT_COMPARED : SAME;
    const [head, base] = [this.head, this.base].map(({ root }): Range | undefined => {
      const text = root.configuration.files.read(path);
      return text === undefined ? undefined : { file: { path, text, dialect: 'template' }, start: 0, end: text.length };
    });
    return { ...SAME, edits: [{ path, head, base }] };
  }

  private edited(head: Piece | undefined, base: Piece | undefined): Behind {
    const { holder, isSecret, expression } = (head ?? base) as Piece;
    const hides = isSecret || allWithin(expression).some((part) => part.kind === 'call' && takesASecret(part));
    return { ...SAME, edits: [{ path: holder.file.path, head: head?.holder, base: base?.holder, isSecret: hides }] };
  }

  private spelling({ label = '', expression, context }: Piece): string {
    return `${label}=${spellingOf(expression, context, this.former)}`;
  }

  private idOf(object: object | undefined): number {
    if (!this.ids.has(object)) this.ids.set(object, this.ids.size);
    return this.ids.get(object) as number;
  }
}

/** Whether a root module has this very value for a variable, or for a key in it. */
export function gives(root: Scope, names: readonly string[], planned: Value): boolean {
  const found = compare(
    names.reduce((value, name) => select(value, name), root.namespace('var')),
    planned,
  );
  return found.different === 0 && found.same === scalarsIn(planned);
}

const takesASecret = ({ name }: Form<'call'>): boolean => name === 'sensitive' || name === 'bcrypt';

/** Undefined if the keys lead into something that is no collection. */
const partOf = (whole: Value | undefined, keys: readonly string[]): Value | undefined =>
  keys.reduce<Value | undefined>((marked, key) => {
    const value = marked === undefined ? undefined : unmarked(marked);
    if (is(value, 'list')) return value.items[Number(key)];
    return is(value, 'mapping') ? (value.entries.get(key) ?? null) : undefined;
  }, whole);

const scalarsIn = (value: Value): number =>
  scalarText(value) === undefined
    ? [...childrenOf(value)].reduce<number>((sum, child) => sum + scalarsIn(child), 0)
    : 1;
