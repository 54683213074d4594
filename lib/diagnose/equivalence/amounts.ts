import { leafOf } from '../../knowledge/conventions.js';
import { GIT_REF, VERSION } from '../../knowledge/hints.js';
import { isFreeText } from '../../knowledge/sites.js';
import { DOUBTFUL, LIKELY, POSSIBLE } from '../evidence.js';
import { likeness } from '../rule.js';
import { type Comparison, unlessKnown } from './spelling.js';

const PLACES = 24;

/** A decimal times a unit, exactly. */
function scaled(digits: string, unit: bigint): bigint | undefined {
  const [, whole, fraction = ''] = /^(-?\d{1,60})(?:\.(\d{1,24}))?$/.exec(digits.replace(/^\./, '0.')) ?? [];
  return whole === undefined ? undefined : BigInt(whole + fraction.padEnd(PLACES, '0')) * unit;
}

const equal = (one: bigint | undefined, other: bigint | undefined): boolean => one !== undefined && one === other;
const isBare = (text: string): boolean => /^[\d.]+$/.test(text);

const SECOND = 10n ** 9n;
const NANOSECONDS = new Map(
  Object.entries({
    ns: 1n,
    us: 1000n,
    µs: 1000n,
    ms: 10n ** 6n,
    s: SECOND,
    m: 60n * SECOND,
    h: 3600n * SECOND,
    d: 86_400n * SECOND,
    w: 604_800n * SECOND,
  }),
);

// Bounded: a text of more than 64 characters is no duration.
function duration(text: string): bigint | undefined {
  if (text.length > 64) return undefined;
  // In ISO 8601, an M before the T is a month, which has no fixed length.
  const iso = /^P((?:[\d.]+[WD])*)(?:T((?:[\d.]+[HMS])+))?$/.exec(text);
  const plain = iso ? `${iso[1]}${iso[2] ?? ''}`.toLowerCase() : isBare(text) ? `${text}s` : text;
  if (!/^(?:[\d.]+(?:ns|us|µs|ms|[smhdw]))+$/.test(plain)) return undefined;
  const parts = [...plain.matchAll(/([\d.]+)(\D+)/g)].map(([, digits = '', unit = '']) =>
    scaled(digits, NANOSECONDS.get(unit) ?? 0n),
  );
  return parts.includes(undefined) ? undefined : parts.reduce((sum = 0n, part = 0n) => sum + part);
}

export const durations: Comparison = (before, after, site) => {
  if ((isBare(before) && isBare(after)) || !equal(duration(before), duration(after))) return undefined;
  return likeness(unlessKnown('seconds', site, LIKELY), 'duration');
};

const MILLIS = new Map<string, bigint>([
  ['m', 1n],
  ['', 1000n],
  ...[...'kMGTPE'].flatMap((prefix, at): [string, bigint][] => [
    [prefix, 1000n ** BigInt(at + 2)],
    [`${prefix.toUpperCase()}i`, 1000n * 1024n ** BigInt(at + 1)],
  ]),
]);

function quantity(text: string): bigint | undefined {
  const [, digits = '', suffix = ''] = /^([\d.]+)([a-zA-Z]*)$/.exec(text) ?? [];
  const unit = MILLIS.get(suffix);
  return unit && scaled(digits, unit);
}

export const quantities: Comparison = (before, after, site) => {
  if ((isBare(before) && isBare(after)) || !equal(quantity(before), quantity(after))) return undefined;
  // To Kubernetes `2000m` is 2, and to Spark it is 2000 MiB. A program's own settings have dots in their names.
  const guess = /\..*\./.test(site.names.at(-1) ?? '') ? POSSIBLE : LIKELY;
  return likeness(unlessKnown('quantity', site, guess), 'quantity');
};

export const numbers: Comparison = (before, after, site) => {
  if (VERSION.test(leafOf(site)) || GIT_REF.test(leafOf(site)) || !equal(scaled(before, 1n), scaled(after, 1n)))
    return undefined;
  // `3.1` and `3.10` are one number, and two versions.
  const mayBeVersions = [before, after].every((text) => /^[1-9]\d*\.[1-9]\d*$/.test(text));
  const ifVersions = isFreeText(site) ? DOUBTFUL : POSSIBLE;
  const ifNumbers = isFreeText(site) ? POSSIBLE : LIKELY;
  const guess = mayBeVersions ? ifVersions : ifNumbers;
  return likeness(unlessKnown('number', site, guess), 'number');
};

export const versions: Comparison = (before, after, site) => {
  const stem = (text: string): string => text.replace(/^v(?=\d)|\.[x*]$/g, '');
  const narrows = (long: string, short: string): boolean =>
    /^\d/.test(stem(short)) &&
    stem(long).startsWith(stem(short)) &&
    /^(?:$|[.-]\w)/.test(stem(long).slice(stem(short).length));
  if (!VERSION.test(leafOf(site)) || isFreeText(site)) return undefined;
  const how = 'version-prefix';
  // Asking for a more exact version than the one that runs may be an upgrade.
  if (narrows(after, before))
    return likeness(/^(?:\.0)*$/.test(stem(after).slice(stem(before).length)) ? LIKELY : POSSIBLE, how);
  if (!narrows(before, after)) return undefined;
  const isPreRelease = /-(?:alpha|beta|rc|pre|dev|snapshot)/i.test(before);
  return {
    ...likeness(isPreRelease ? POSSIBLE : unlessKnown('version-prefix', site, LIKELY), how),
    hint: 'pins-version',
  };
};

const INSTANT = /^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?)(?:\.(\d{0,12}?)0{0,12})? ?(Z|[+-]\d\d:?\d\d)$/;

export const instants: Comparison = (before, after) => {
  const [old, planned] = [before, after].map((text) => {
    const [, time, fraction = '', zone] = INSTANT.exec(text) ?? [];
    const parsed = Date.parse(`${time}${zone}`);
    return Number.isNaN(parsed) ? undefined : `${parsed}.${fraction}`;
  });
  if (!old || old !== planned) return undefined;
  return likeness(LIKELY, 'instant');
};
