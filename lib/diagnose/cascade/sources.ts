import { leafOf, looksComputed, looksLikeReference, looksLikeUsersData } from '../../knowledge/conventions.js';
import { ANNOUNCES_WORK, ONLY_USERS_SET } from '../../knowledge/hints.js';
import type { Site } from '../../knowledge/lookup.js';
import { siteAt } from '../../knowledge/lookup.js';
import type { Freshness } from '../../knowledge/machine-made.js';
import { freshnessIn } from '../../knowledge/machine-made.js';
import { schemaAt } from '../../knowledge/schema.js';
import { isNeverComputed } from '../../knowledge/sites.js';
import type { Difference } from '../../plan/diff/differences.js';
import { documentIn } from '../../plan/json/lossless.js';
import type { Plan } from '../../plan/model.js';
import { namesOf } from '../../plan/path.js';
import { is, isBlank, scalarText, type Value } from '../../plan/value.js';
import { groupBy } from '../../util/group-by.js';
import { isPolicy } from '../equivalence/policy.js';
import { type Evidence, LIKELY, POSSIBLE, provedBy, SIGNIFICANT } from '../evidence.js';
import { Deferrals } from './deferral.js';
import { isTriggered, type Node, turnsUnknown } from './node.js';
import { ReferenceIndex } from './references.js';
import type { Upstream } from './upstream.js';
import { textsOf, ValueIndex } from './value-index.js';

/** Why a value is not known until apply. */
export type Source =
  | Upstream
  | { readonly from: 'function'; readonly freshness?: Freshness; readonly byConfiguration?: boolean }
  | { readonly from: 'provider'; readonly evidence: Evidence };

const MOST_CANDIDATES = 50;

const fromProvider = (evidence: Evidence): Source => ({ from: 'provider', evidence });
const guessAtProvider = (looksLikeItsOwn: boolean): Source => fromProvider(looksLikeItsOwn ? LIKELY : POSSIBLE);

/** Works out where unknown values and deferred reads come from: by references where there are some, else by values. */
export class Sources {
  private readonly plan: Plan;
  private readonly references: ReferenceIndex;
  private readonly lostValues: ValueIndex;
  private readonly deferrals: Deferrals;
  private readonly readsByModule: Map<string, Node[]>;
  private readonly readsByName: Map<string, Node[]>;
  private readonly selfDriven: readonly Node[];
  private readonly created: readonly Node[];
  private readonly triggersByModule: Map<string, Node[]>;

  constructor(plan: Plan, nodes: readonly Node[]) {
    const reads = nodes.filter(({ change }) => change.action === 'read');
    this.plan = plan;
    this.references = new ReferenceIndex(plan.configuration.size > 0 ? nodes : []);
    this.lostValues = ValueIndex.ofLostValues(nodes);
    this.readsByModule = groupBy(reads, ({ address }) => [address.modules.join('.'), '*']);
    this.readsByName = groupBy(reads, ({ address }) => [`${address.modules.join('.')} ${address.name}${address.key}`]);
    this.selfDriven = nodes.filter((node) => node.selfDriven && !isTriggered(node));
    this.deferrals = new Deferrals(plan, nodes, this.references, only(this.selfDriven));
    this.triggersByModule = groupBy(nodes.some(isTriggered) ? nodes : [], (node) =>
      node.change.action === 'read' || isTriggered(node) ? [] : [node.address.modules.join('.')],
    );
    this.created = nodes.filter(({ change }) => change.action === 'create' || change.action === 'replace');
  }

  ofRead(node: Node): Upstream {
    return this.deferrals.of(node);
  }

  /** No plan says what a `replace_triggered_by` names, only that it is in the same module and changes. */
  ofTrigger({ address }: Node): Upstream {
    const node = only(this.triggersByModule.get(address.modules.join('.')) ?? []) ?? only(this.selfDriven);
    return { from: 'upstream', node, certain: this.plan.mode !== 'fragment' };
  }

  ofUnknown(node: Node, difference: Difference): Source {
    const site = siteAt(node, difference.path);
    if (ANNOUNCES_WORK.test(leafOf(site)) && difference.before === true) return fromProvider(SIGNIFICANT);
    if (schemaAt(site)?.readOnly) return fromProvider(provedBy('fact', 'schema-read-only'));

    const configured = this.plan.configuration.get(node.address.block);
    const references = configured?.arguments.get(site.names[0] ?? '');
    const referred = references && this.references.find(references, node, true);
    if (referred) return { from: 'upstream', node: referred, certain: true, byReference: true };

    // The configuration leaves out dynamic blocks, so only a plain attribute is known not to be set.
    const isPlain = difference.path.length === 1 && !is(difference.before, 'list');
    if (configured && (references === null || (references === undefined && isPlain)))
      return fromProvider(provedBy('source', 'nothing-feeds-it'));
    const traceable = references?.every(({ to }) => to !== 'local') ?? false;
    const isArgument = isNeverComputed(site) && !isBlank(difference.before);
    const isComputed = looksComputed(site) && !(references && isPlain) && !isArgument;

    const isOwnName = isComputed && (node.selfDriven || site.names[0] === 'id' || node.change.action === 'replace');
    const matched = traceable || isOwnName ? undefined : this.byValue(node, difference);
    if (matched) return { from: 'upstream', node: matched, certain: false };
    // A lone `version` or `state` may as well be an argument.
    if (isComputed) return guessAtProvider(isOwnName || this.unknownCount(node) > 1 || !this.couldBeFed(node));

    const freshness = freshnessIn(difference.before, site.names);
    // Set in the configuration, and fed by nothing that changes: only a function is left.
    const callsFunction = traceable && (isPlain || looksLikeUsersData(site)) && !isBlank(difference.before);
    if (callsFunction || this.looksFresh(node, site, freshness))
      return { from: 'function', freshness, byConfiguration: callsFunction };
    const guessed = traceable ? undefined : this.guess(node, difference);
    if (guessed) return guessed;
    if (ONLY_USERS_SET.test(site.names[0] ?? '')) return { from: 'function', freshness };
    // A provider cannot make an argument unknown that it does not compute.
    return guessAtProvider(!isArgument && this.isProvidersOwn(node, difference));
  }

  /** Where an old value came from. */
  private byValue(node: Node, difference: Difference): Node | undefined {
    const { before, path } = difference;
    // A policy names resources that change, but comes from the data source that builds it.
    const read = isPolicy(documentIn(before) ?? null) ? this.readFor(node, difference) : undefined;
    if (read?.change.type.includes('policy')) return read;

    const holder = this.lostValues.sourceOf(textsOf(before), leafOf({ names: namesOf(path) }), node);
    if (!holder || holder.selfDriven || !this.readsByModule.has(node.address.modules.join('.'))) return holder;
    // Two followers that hold the same tenant or region both have it from the data source, and not from each other.
    return namesResource(before, holder) ? holder : (this.readFor(node, difference) ?? holder);
  }

  /** Providers make times and IDs too, so the place must be one where only the user could have put them. */
  private looksFresh(node: Node, site: Site, freshness: Freshness | undefined): boolean {
    if (!freshness || freshness === 'hash' || (freshness === 'uuid' && looksLikeReference(site))) return false;
    const isUsers = looksLikeUsersData({ ...site, names: [...site.names, ''] });
    const isOneOfMany = node.change.action === 'update' && this.unknownCount(node) > 3;
    return isUsers || !(node.selfDriven || isOneOfMany);
  }

  private guess(node: Node, difference: Difference): Upstream | undefined {
    const site = siteAt(node, difference.path);
    const forces = node.drivers.forcing.has(difference);
    // Beside a change of its own, a resource has unknowns of its own.
    const mayBeFed = node.change.action === 'update' && (looksLikeReference(site) || /json/.test(leafOf(site)));
    if (node.selfDriven && !forces && !mayBeFed) return undefined;
    if (isBlank(difference.before) && !forces && !looksLikeReference(site)) return undefined;

    const words = leafOf(site)
      .split('_')
      .filter((word) => !/^(?:id|arn|name)s?$/.test(word));
    const others = this.created.slice(0, MOST_CANDIDATES).filter((other) => other !== node && other.selfDriven);
    const namesake = others.find(({ change }) => words.length > 0 && words.every((word) => change.type.includes(word)));
    // The old value of what a replaced resource feeds is one that it loses, and would have matched.
    const isFedByNamesake = namesake && (namesake.change.action === 'create' || isBlank(difference.before));
    const isReadNearby = this.readsByModule.has(node.address.modules.join('.')) && !isBlank(difference.before);
    const read = isFedByNamesake && !isReadNearby ? undefined : this.readFor(node, difference);
    if (read ?? namesake) return { from: 'upstream', node: read ?? namesake, certain: false };
    return others.length > 0 ? { from: 'upstream', node: only(others), certain: false } : undefined;
  }

  /** The deferred data source of the same name, or whose arguments the old value repeats, or the nearest. */
  private readFor({ address }: Node, { before }: Difference): Node | undefined {
    const module = address.modules.join('.');
    const namesake = this.readsByName.get(`${module} ${address.name}${address.key}`)?.[0];
    if (namesake) return namesake;
    const candidates = (this.readsByModule.get(module) ?? this.readsByModule.get('*') ?? []).slice(0, MOST_CANDIDATES);
    const old = new Set(textsOf(before));
    const share = ({ change }: Node): number => {
      const texts = textsOf(change.after);
      return texts.length === 0 ? 0.1 : texts.filter((text) => old.has(text)).length / texts.length;
    };
    return candidates.map((node) => ({ node, share: share(node) })).sort((one, other) => other.share - one.share)[0]
      ?.node;
  }

  /** Nothing in a whole plan could feed it, and it has no value to lose or turns unknown with a crowd. */
  private isProvidersOwn(node: Node, difference: Difference): boolean {
    const wasUnset = isBlank(difference.before);
    if (this.plan.configuration.has(node.address.block)) return wasUnset;
    if (node.selfDriven && !node.drivers.forcing.has(difference)) return true;
    const isOwnId = difference.path.at(-1) === 'id';
    return (
      !this.couldBeFed(node) &&
      (wasUnset || (node.change.action === 'update' && (isOwnId || this.unknownCount(node) >= 3)))
    );
  }

  private couldBeFed({ change }: Node): boolean {
    return (
      this.plan.mode === 'fragment' ||
      this.readsByModule.size > 0 ||
      this.created.length > Number(change.action === 'replace')
    );
  }

  private readonly unknownCounts = new Map<Node, number>();

  private unknownCount(node: Node): number {
    const count = this.unknownCounts.get(node) ?? node.differences.filter(turnsUnknown).length;
    this.unknownCounts.set(node, count);
    return count;
  }
}

function namesResource(value: Value, node: Node): boolean {
  const { change } = node;
  const texts = textsOf(value);
  const identifiers = is(change.before, 'mapping') ? [...change.before.entries] : [];
  return identifiers.some(([name, entry]) => {
    const text = scalarText(entry);
    const isItsOwn = name === 'id' || name.endsWith('arn') || schemaAt(siteAt(node, [name]))?.readOnly;
    return isItsOwn && text && texts.some((one) => one.includes(text));
  });
}

const only = (nodes: readonly Node[]): Node | undefined => (nodes.length === 1 ? nodes[0] : undefined);
