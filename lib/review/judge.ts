// The half of a review that needs the whole plan and the code, and so runs in the pipeline.

import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import { signedDifferencesOf } from '../identity/signature.js';
import { looksComputed } from '../knowledge/conventions.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { schemaAt } from '../knowledge/schema.js';
import type { Mask } from '../mask/mask.js';
import { showPath } from '../mask/show.js';
import { parseAddress } from '../plan/address.js';
import type { Difference } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { namesOf } from '../plan/path.js';
import { contains } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';
import type { Behind, CodeComparison } from './code/behind.js';
import { originalOf } from './ignored.js';
import { type Proofs, standingOf } from './known.js';
import { type ChangeMatch, keyOfStep, type PlanMatch } from './model.js';
import { ANY_READ, Followers, type Lead, leadFrom, leadTo, placesOf } from './upstream.js';

export interface JudgeOptions {
  readonly match: PlanMatch;
  readonly knowledge: Knowledge;
  maskOf(change: ResourceChange): Mask;
  readonly code?: CodeComparison;
}

/** One diff of a change, or a part of its code that no plan shows, such as a provisioner. */
export interface Aspect extends Proofs {
  readonly path: string;
  readonly difference?: Difference;
  readonly attribute?: Attribute;
  readonly leads: readonly Lead[];
  follows?: boolean;
}

export interface WeighedChange {
  readonly change: ResourceChange;
  /** None for an output. */
  readonly diagnosis?: Diagnosis;
  readonly match: ChangeMatch;
  readonly aspects: readonly Aspect[];
}

export const TRIGGER = 'replace_triggered_by';

export const isKnown = ({ match, aspects }: WeighedChange): boolean =>
  match.sameAction && aspects.every((aspect) => standingOf(aspect) !== 'yours');

/** Gathers the proofs for each change to a resource or an output. */
export function weighChanges(plan: Plan, diagnoses: readonly Diagnosis[], options: JudgeOptions): WeighedChange[] {
  const matches = new Map(options.match.changes.map((one) => [keyOfStep(one), one]));
  const diagnosisOf = new Map(diagnoses.map((one) => [keyOfStep(one), one]));
  const all = [...plan.changes, ...plan.outputs].map((change): WeighedChange => {
    const { address, deposed, action } = change;
    const unmatched = { address, deposed, action, sameAction: false, paths: [], parts: [] };
    const subject = {
      change,
      diagnosis: diagnosisOf.get(keyOfStep(change)),
      match: matches.get(keyOfStep(change)) ?? unmatched,
    };
    return { ...subject, aspects: [...diffsOf(subject, plan, options), ...unplannedOf(subject, options.code)] };
  });
  spreadAuthorship(all);
  return all;
}

type ReviewedSubject = Omit<WeighedChange, 'aspects'>;

function diffsOf(subject: ReviewedSubject, plan: Plan, { maskOf, knowledge, code }: JudgeOptions): Aspect[] {
  const { change, diagnosis } = subject;
  const mask = maskOf(change);
  const matches = new Map(subject.match.paths);
  const attributes = groupBy(diagnosis?.attributes.toReversed() ?? [], ({ path }) => path);
  return signedDifferencesOf(change).map((difference) => {
    const path = showPath(difference.path, mask);
    const [match, attribute] = [matches.get(path), attributes.get(path)?.pop()];
    const isUnknown = contains(difference.after, 'unknown');
    if (match !== 'alike' && (match || !isUnknown)) return { path, difference, attribute, match, leads: [] };
    const behind = code?.behind(change, difference.path);
    const isComputed = isProviders(difference, attribute, change, plan, knowledge);
    const leads = isComputed && !behind ? [] : leadsOf(subject, behind, difference, attribute, plan);
    return { path, difference, attribute, match, code: behind, isComputed, leads };
  });
}

/** What runs beside a change, and what a provider is given that it does not keep. */
function unplannedOf(subject: ReviewedSubject, code: CodeComparison | undefined): Aspect[] {
  const { change, match } = subject;
  if (!match.sameAction || match.paths.some(([, one]) => one === 'ignored' && change.action === 'update')) return [];
  const compared = code?.unplanned(change) ?? [];
  const aspects = compared.map(
    ([path, behind]): Aspect => ({ path, match: 'alike', code: behind, leads: behind.upstream.map(leadTo) }),
  );
  const isUncompared = change.reason === 'replace_by_triggers' && !compared.some(([path]) => path === TRIGGER);
  return isUncompared ? [...aspects, { path: TRIGGER, match: 'alike', leads: lineageOf(subject) }] : aspects;
}

const lineageOf = ({ diagnosis }: ReviewedSubject): Lead[] =>
  [diagnosis?.root ?? [], diagnosis?.chain ?? []].flat().map((place) => ({ place }));

function leadsOf(
  subject: ReviewedSubject,
  behind: Behind | undefined,
  { path }: Difference,
  attribute: Attribute | undefined,
  plan: Plan,
): Lead[] {
  if (behind?.isWhole) return behind.upstream.map(leadTo);
  const { address, action } = subject.change;
  const references = plan.configuration.get(parseAddress(address).block)?.arguments.get(String(path[0])) ?? undefined;
  const named = (references ?? []).flatMap((one) =>
    one.to === 'resource' ? leadFrom(address, one.block, one.attribute) : [],
  );
  const leads = [...named, ...(behind?.upstream.map(leadTo) ?? [])];
  if (references?.every(({ to }) => to === 'resource')) return leads;
  // Text has no references, and JSON does not spell out locals: then the diagnosis may know, or any read may be it.
  const isFromRead = attribute ? attribute.cause === 'deferred-read' : action === 'read' && references !== undefined;
  const isFollower = isFromRead || attribute?.cause === 'upstream-change';
  return [...leads, ...(isFollower ? lineageOf(subject) : []), ...(isFromRead ? [ANY_READ] : [])];
}

/** With no code at hand, the plan or a schema must show that nobody gives it a value. */
function isProviders(
  { path, after }: Difference,
  attribute: Attribute | undefined,
  { address, type }: ResourceChange,
  { configuration }: Plan,
  knowledge: Knowledge,
): boolean {
  if (attribute?.drives) return false;
  const given = configuration.get(parseAddress(address).block)?.arguments;
  const name = String(path[0]);
  // A copy has nothing that its original lacks, and that has a diff of its own.
  if (originalOf(path) && name !== 'value' && !given?.has(name)) return true;
  if (!contains(after, 'unknown') && !contains(after, 'withheld')) return false;
  const site = { knowledge, type, names: namesOf(path) };
  const schema = schemaAt(site);
  if (schema?.readOnly || given?.get(name) === null) return true;
  // A plan's configuration leaves out `dynamic` blocks.
  if (given && !given.has(name) && path.length === 1 && !schema?.block) return true;
  return !given?.has(name) && looksComputed(site);
}

/** However long the chain. */
function spreadAuthorship(all: readonly WeighedChange[]): void {
  const followers = new Followers<{ of: WeighedChange; aspect: Aspect }>();
  for (const of of all) {
    for (const aspect of of.aspects.filter(({ match }) => match === 'alike'))
      for (const lead of aspect.leads) followers.add(lead, { of, aspect });
  }
  const authored = new Set(all.filter((one) => !isKnown(one)));
  for (const source of authored) {
    const { change, aspects } = source;
    // An update gives new values to the attributes that it changes, and any other action to all of them.
    const changed =
      change.action === 'update' ? aspects.map(({ difference }) => String(difference?.path[0])) : undefined;
    for (const { of, aspect } of followers.take(placesOf(change.address, change.action === 'read'), changed)) {
      aspect.follows = true;
      authored.add(of);
    }
  }
}
