import { factsAt, type Site } from '../knowledge/lookup.js';
import { type Difference, differencesInside } from '../plan/diff/differences.js';
import { documentIn } from '../plan/json/lossless.js';
import type { Path } from '../plan/path.js';
import { contains, entryOf, is, isZero, scalarText, stringsIn, unmarked, type Value } from '../plan/value.js';
import { valueAt } from '../source/origin.js';
import type { HandEffect } from './by-hand.js';
import { ADDRESS_RANGE, removalOf, vitalNamed } from './loss.js';
import type { Quote } from './remedy.js';
import type { Observation } from './rule.js';

// A plan undoes the change, so here `before` is what someone has set, and `after` what was there.

const EVERYONE = /^(?:0\.0\.0\.0\/0|::\/0|\*|Internet)$/;
const PORTS = ['from_port', 'port', 'destination_port_range', 'port_range'];

/** What the change that an attribute's diff undoes has done. The knowledge files say, and failing them the names. */
export const effectAt = (seen: Observation): HandEffect | undefined =>
  weakening(seen) ?? opening(seen) ?? raising(seen);

function weakening(seen: Observation): HandEffect | undefined {
  const { before: live, after: planned } = seen;
  for (const { name, offWhen, isAmount, zeroIsUnlimited } of factsAt('safeguard', seen)) {
    const isOff = (value: Value): boolean => (offWhen ? offWhen.includes(scalarText(value) ?? '') : isZero(value));
    if (!zeroIsUnlimited && isOff(live) && !isOff(planned)) return { did: 'switched-off', name };
    const amountOf = (value: Value): number =>
      Number(scalarText(value)) || (zeroIsUnlimited ? Number.POSITIVE_INFINITY : 0);
    if (isAmount && amountOf(live) < amountOf(planned)) return { did: 'lowered', name };
  }
  return undefined;
}

function raising(seen: Observation): HandEffect | undefined {
  const [fact] = factsAt('capacity', seen);
  const [live, planned] = [seen.before, seen.after].map((side) => Number(scalarText(side) ?? Number.NaN)) as [
    number,
    number,
  ];
  return fact && planned >= 0 && live > planned ? { did: 'raised', name: fact.name } : undefined;
}

function opening(seen: Observation): HandEffect | undefined {
  const { difference, before: live, after: planned, type, names } = seen;
  const facts = factsAt('access', seen);
  const isOpen = (value: Value): boolean => facts.some(({ openWhen }) => openWhen?.includes(scalarText(value) ?? ''));
  if (isOpen(live) && !isOpen(planned)) return { did: 'granted' };
  if (differencesInside(difference)) return grantsInPolicy(seen) ? { did: 'granted' } : undefined;

  const isListed = facts.some(({ openWhen }) => !openWhen);
  const removal = removalOf(difference, undefined);
  const vital = vitalNamed([type], removal?.vital) === 'firewall-rule' ? 'firewall-rule' : removal?.vital;
  const isGained = removal?.of === 'element' || (isListed && difference.shape === 'removed');
  const rule = is(live, 'mapping') ? live : ruleAround(seen);
  if (denies(rule, seen)) return undefined;
  const holdsRange = stringsIn(live).some((text) => ADDRESS_RANGE.test(text) || EVERYONE.test(text));
  const isFirewall = vital === 'firewall-rule' || (isListed && holdsRange);
  if (isFirewall && (isGained || isWiderRange(live, planned))) {
    const isOutbound =
      names.includes('egress') ||
      /egress/.test(type) ||
      stringsIn(rule).some((one) => /^(?:egress|outbound)$/i.test(one));
    const isPublic = (!isOutbound && stringsIn(live).some((text) => EVERYONE.test(text))) || undefined;
    return { did: 'opened', ...quotesOf(rule, seen), isPublic, isOutbound: isOutbound || undefined };
  }
  return isGained && (isListed || vital === 'permission') ? { did: 'granted' } : undefined;
}

const denies = (rule: Value, { names }: Site): boolean =>
  names.includes('deny') ||
  ['action', 'rule_action', 'access', 'effect', 'Effect'].some((key) =>
    /^deny/i.test(scalarText(entryOf(rule, key)) ?? ''),
  );

function isWiderRange(live: Value, planned: Value): boolean {
  const bitsOf = (value: Value): number => {
    const text = scalarText(value) ?? '';
    return EVERYONE.test(text) ? 0 : ADDRESS_RANGE.test(text) ? Number(text.split('/')[1]) : Number.POSITIVE_INFINITY;
  };
  return bitsOf(live) < bitsOf(planned);
}

/** The block or the resource that holds a changed list or value. None if its ports change too. */
function ruleAround({ difference: { path }, differences, change }: Observation): Value {
  const around = path.slice(
    0,
    path.findLastIndex((step) => typeof step === 'string'),
  );
  const isPortBeside = (other: Difference): boolean =>
    /port/.test(String(other.path[around.length])) && around.every((step, at) => other.path[at] === step);
  return differences.length > 200 || differences.some(isPortBeside) ? null : (valueAt(change.after, around) ?? null);
}

function quotesOf(rule: Value, { difference }: Observation): { ports?: Quote; range?: Quote } {
  const { path, before } = difference;
  if (contains(before, 'sensitive') || contains(rule, 'sensitive')) return {};
  const rulePath: Path = is(before, 'mapping')
    ? path
    : path.slice(
        0,
        path.findLastIndex((step) => typeof step === 'string'),
      );
  const key = PORTS.find((name) => !isZero(entryOf(rule, name))) ?? 'from_port';
  const [from, to] = [key, 'to_port'].map((name) => scalarText(entryOf(rule, name)));
  const span = to === undefined || to === from ? from : `${from}-${to}`;
  const isAll = /^(?:-1|all)$/.test(scalarText(entryOf(rule, 'protocol')) ?? '') || span === '*' || span === '0-65535';
  const hasPorts =
    /^\d{1,5}(?:-\d{1,5})?$/.test(span ?? '') && !/icmp/i.test(scalarText(entryOf(rule, 'protocol')) ?? '');
  const ports = isAll ? 'all' : hasPorts ? span : undefined;

  const fields: [Path, Value][] = is(before, 'mapping')
    ? [...before.entries].flatMap(([name, value]) => (/destination/.test(name) ? [] : [[[...path, name], value]]))
    : [[path, before]];
  const ranges = fields.flatMap(([at, value]) =>
    stringsIn(value).flatMap((text) => (ADDRESS_RANGE.test(text) ? { hcl: text, path: at, value: text } : [])),
  );
  return {
    ports: ports === undefined ? undefined : { hcl: ports, path: [...rulePath, key], value: entryOf(rule, key) },
    range: ranges.find(({ hcl }) => EVERYONE.test(hcl)) ?? ranges[0],
  };
}

/** The live policy allows something more, or has lost a denial or a condition. */
function grantsInPolicy({ difference, after }: Observation): boolean {
  const statementAt = (side: Value, path: Path): Value =>
    valueAt(documentIn(side) ?? null, path.slice(0, typeof path[1] === 'number' ? 2 : 1)) ?? null;
  const isDenial = (statement: Value): boolean => entryOf(statement, 'Effect') === 'Deny';
  return (differencesInside(difference) ?? []).some((edit) => {
    if (edit.path[0] !== 'Statement' || edit.shape === 'order' || edit.path.includes('Sid')) return false;
    const [live, planned] = [unmarked(edit.before), unmarked(edit.after)];
    const isWhole = edit.path.length <= 2 && is(live ?? planned, 'mapping');
    const inDenial = isDenial(isWhole ? (live ?? planned) : statementAt(after, edit.path));
    if (edit.path.at(-1) === 'Effect') return live === 'Allow' && isDenial(statementAt(after, edit.path));
    if (edit.path.includes('Condition')) return !inDenial && live === null;
    if (inDenial) return live === null;
    const known = new Set(stringsIn(planned));
    const gained = stringsIn(live).filter((text) => !known.has(text));
    return gained.length > 0 && (planned === null || is(live, 'list') || gained.some((text) => text.includes('*')));
  });
}
