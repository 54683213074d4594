import { arrayIn, type Json, objectIn, stringIn } from './json/lossless.js';

/** The last write to an object that was not Terraform's. Nothing else of its CloudTrail record is kept. */
export interface ChangedBy {
  /** An ARN, or the name of an AWS service. */
  readonly principal: string;
  /** In ISO 8601. */
  readonly time: string;
  readonly event: string;
  /** Terraform has written to the object since, so this may be an earlier change than the one that the plan shows. */
  readonly appliedSince?: true;
}

const WHO_UNKNOWN = ['not-found', 'not-allowed', 'not-looked-up'] as const;
export type WhoUnknown = (typeof WHO_UNKNOWN)[number];

/** What `--who` says of a change made by hand: one of the two. */
export interface Attribution {
  readonly changedBy?: ChangedBy;
  readonly whoUnknown?: WhoUnknown;
}

export type AttributionEntry = readonly [address: string, attribution: Attribution];

const LONGEST_NAME = 2048;

const isName = (json: unknown): json is string =>
  typeof json === 'string' && json !== '' && json.length <= LONGEST_NAME && !/\p{C}/u.test(json);

/** Undefined unless all three parts are sound: a name that was cut or cleaned could be someone else's. */
export function changedByOf(principal: unknown, time: number, event: unknown): ChangedBy | undefined {
  const date = new Date(time);
  if (!isName(principal) || !isName(event) || Number.isNaN(date.getTime())) return undefined;
  return { principal, time: date.toISOString().replace('.000', ''), event };
}

/** Reads those of a push's header. They are an extra, so a damaged one is left out and does not cost the plan. */
export const readAttributions = (json: Json | undefined): AttributionEntry[] =>
  arrayIn(json).flatMap((entry): AttributionEntry[] => {
    const [address, attribution] = arrayIn(entry);
    const given = objectIn(attribution);
    const { principal, time, event, appliedSince } = objectIn(given.changedBy);
    const write = changedByOf(principal, Date.parse(stringIn(time) ?? ''), event);
    const whoUnknown = WHO_UNKNOWN.find((one) => one === given.whoUnknown);
    if (typeof address !== 'string') return [];
    if (write) return [[address, { changedBy: appliedSince === true ? { ...write, appliedSince } : write }]];
    return whoUnknown ? [[address, { whoUnknown }]] : [];
  });

/** A deposed object shares its address with the one that was looked up. */
export function withAttributions<Change extends { readonly address: string; readonly deposed?: string }>(
  changes: readonly Change[],
  entries: readonly AttributionEntry[] = [],
): readonly Change[] {
  if (entries.length === 0) return changes;
  const byAddress = new Map(entries);
  return changes.map((change) =>
    byAddress.has(change.address) && !change.deposed ? { ...change, ...byAddress.get(change.address) } : change,
  );
}
