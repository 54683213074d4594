import { leafOf, looksLikeReference } from '../../knowledge/conventions.js';
import type { ResourceChange } from '../../plan/model.js';
import { childrenOf, entryOf, scalarText } from '../../plan/value.js';
import { DOUBTFUL, type Evidence, LIKELY, POSSIBLE, SIGNIFICANT, weakest } from '../evidence.js';
import type { IdentifierForm } from '../reason.js';
import type { Observation } from '../rule.js';

/** Two names of one thing, with what each kind of name is called. */
export interface Naming {
  readonly evidence: Evidence;
  /** Both certainly name one thing, so that it is noise if the attribute is known to take either form. */
  readonly isSameThing?: boolean;
  /** The long form names one version, and the short form whichever is current. */
  readonly pinsVersion?: boolean;
  readonly long: IdentifierForm;
  readonly short: IdentifierForm;
  /** What is named, where the identifier says: `key`, `cluster`. */
  readonly thing?: string;
  /** The attribute of the named resource that gives the long form. */
  readonly longAttribute?: string;
}

/** `own` holds the identifiers of the resource itself, which say where a bare name would be looked up. */
type NamingRule = (long: string, short: string, own: string, seen: Observation) => Naming | undefined;

const ARN = /^arn:aws[\w-]*:([\w-]+):([\w-]*):(\d{12}|aws|):(.+)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const OPAQUE = /^(?:\d{3,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z]+-[\da-f]{8,32}|[\da-f]{24,128})$/i;
const ALIAS = /(?:^|:)alias\//;

const differ = (one: string | undefined, other: string | undefined): boolean => Boolean(one && other && one !== other);

/** The account of the resource itself, where its own identifiers or its `owner_id` tell. */
function ownAccountOf(own: string, { change }: Observation): string | undefined {
  const owner = scalarText(entryOf(change.before, 'owner_id')) ?? '';
  return /\b\d{12}\b/.exec(`${own} ${owner}`)?.[0];
}

/** The ARNs among a resource's own arguments, such as its role's. */
const arnsIn = ({ before }: ResourceChange): string[] =>
  [...childrenOf(before)].filter((value): value is string => typeof value === 'string' && value.startsWith('arn:'));

/** A bare name is looked up in the resource's own account and region. An ARN may lie in any. */
function placeOfArn(arn: string, own: string, seen: Observation): Pick<Naming, 'evidence' | 'isSameThing'> {
  const [, , region, owner] = ARN.exec(arn) ?? [];
  const account = owner === 'aws' ? '' : owner;
  const [ownAccount, ownRegion] = [ownAccountOf(own, seen), /\b[a-z]{2}(?:-[a-z]{1,12}){1,3}-\d\b/.exec(own)?.[0]];
  if (differ(ownAccount, account) || differ(ownRegion, region)) return { evidence: SIGNIFICANT };
  const isAtHome = owner !== 'aws' && (!account || account === ownAccount) && (!region || region === ownRegion);
  if (isAtHome) return { evidence: LIKELY, isSameThing: true };

  const accounts = arnsIn(seen.change).flatMap((text) =>
    text === arn ? [] : (ARN.exec(text)?.[3]?.match(/\d{12}/) ?? []),
  );
  const looksForeign = Boolean(account) && accounts.length > 0 && !accounts.includes(account ?? '');
  return { evidence: looksForeign ? DOUBTFUL : LIKELY };
}

const aws: NamingRule = (long, short, own, seen) => {
  const [, service, , account, resource] = ARN.exec(long) ?? [];
  if (!resource) return undefined;
  const [, thing, name = resource] = service === 's3' ? [] : (/^([a-zA-Z-]+)[/:](.+)$/.exec(resource) ?? []);
  const arn = { evidence: LIKELY, long: 'arn', longAttribute: 'arn', thing } as const;

  if (resource === 'root' && short === account)
    return { evidence: LIKELY, isSameThing: true, long: 'root-arn', short: 'id', thing: 'account' };
  if (service === 'logs' && long === `${short}:*`)
    return { evidence: LIKELY, isSameThing: true, long: 'arn-with-wildcard', short: 'arn', thing };
  if (short === resource || short === name || (service === 'iam' && name.endsWith(`/${short}`))) {
    const place = placeOfArn(long, own, seen);
    // No two accounts have a key with the same UUID.
    const isUnique = UUID.test(short) && place.evidence.certainty !== 'significant';
    return { ...arn, ...(isUnique ? { isSameThing: true } : place), short: OPAQUE.test(short) ? 'id' : 'name' };
  }
  if (service === 'kms' && ALIAS.test(long) !== ALIAS.test(short))
    return { ...arn, short: ALIAS.test(short) ? 'alias' : 'id', thing: 'key' };
  if (service === 'iam' && /^A[IR][DO]A[A-Z\d]{16,128}$/.test(short)) return { ...arn, short: 'unique-id' };
  // A revision, a qualifier or the random ending of a secret's ARN: the short form may mean another.
  const unqualified = (text: string): string => text.replace(/:[\w$]+$|-[A-Za-z\d]{6}$/, '');
  if (unqualified(name) !== short && unqualified(long) !== short) return undefined;
  const guess = service === 'lambda' && !long.endsWith('$LATEST') ? DOUBTFUL : LIKELY;
  const evidence = weakest(guess, [placeOfArn(long, own, seen).evidence]);
  return { ...arn, evidence, short: 'unversioned-name', pinsVersion: /:\d+$/.test(long) };
};

const relativeName = (text: string): string =>
  text.replace(
    /^(?:https:)?\/\/[\w.-]+\.googleapis\.com\/(?:(?!projects|organizations|folders)[a-z]+\/)?(?:(?:v\d\w*|beta|alpha)\/)?/,
    '',
  );

const google: NamingRule = (long, short, own) => {
  const [full, part] = [relativeName(long), relativeName(short)];
  if (!/^(?:projects|organizations|folders|billingAccounts)\//.test(full)) return undefined;
  const named = (evidence: Evidence, isSameThing = false): Naming => ({
    evidence,
    isSameThing,
    long: full === long ? 'full-name' : 'self-link',
    short: part.includes('/') ? 'relative-name' : 'name',
  });
  const projectOf = (text: string): string | undefined => /^projects\/([^/]+)/.exec(text)?.[1];
  const [project, ownProject] = [projectOf(full), projectOf(relativeName(own))];
  if (full === part || `${project}/${full.split('/').at(-1)}` === part) return named(LIKELY, true);
  const regionOf = (text: string): string | undefined =>
    /\/(?:regions|zones|locations)\/([a-z]+-[a-z]+\d+)/.exec(text)?.[1];
  const elsewhere =
    (differ(project, ownProject) && part !== project) ||
    (!regionOf(`/${part}`) && differ(regionOf(full), regionOf(own)));
  const isPredefinedRole = part.startsWith('roles/');
  // The project of a resource's own ID may be its number, where the other has its name.
  if (full.endsWith(`/${part}`))
    return elsewhere || isPredefinedRole ? named(DOUBTFUL) : named(LIKELY, project === ownProject);
  const numbered = [project, projectOf(part)].filter((id) => /^\d+$/.test(id ?? '')).length === 1;
  if (numbered && full.replace(/^projects\/[^/]+/, '') === part.replace(/^projects\/[^/]+/, '')) {
    const forms = ['with-project-id', 'with-project-number'] as const;
    const [long, short] = /^\d+$/.test(project ?? '') ? [forms[1], forms[0]] : forms;
    return { evidence: LIKELY, long, short };
  }
  const family = part.split('/').at(-1) ?? '';
  if (full.includes('/images/') && !/-v\d{8}/.test(family) && full.includes(`/${family.replace(/-lts$/, '')}-`)) {
    return { evidence: LIKELY, pinsVersion: true, long: 'exact-version', short: 'family', thing: 'image' };
  }
  return undefined;
};

const azure: NamingRule = (long, short) => {
  const [full, part] = [long.toLowerCase(), short.toLowerCase()];
  if (/\.vault\.azure\.net\//.test(full) && full.replace(/\/[\da-f]{32}$/, '') === part.replace(/\/$/, '')) {
    return { evidence: LIKELY, pinsVersion: true, long: 'versioned-id', short: 'unversioned-id' };
  }
  if (!/^\/(?:subscriptions|providers)\//.test(full) || !full.endsWith(part.startsWith('/') ? part : `/${part}`))
    return undefined;
  const unique = UUID.test(part.split('/').at(-1) ?? '');
  return { evidence: LIKELY, isSameThing: unique, long: 'full-resource-id', short: unique ? 'short-id' : 'name' };
};

const image: NamingRule = (long, short, _, seen) => {
  const full = (text: string): string =>
    text.replace(/^(?:(?:index\.)?docker\.io\/)?(?:library\/)?/, '').replace(/:latest$/, '');
  if (!leafOf(seen).includes('image')) return undefined;
  if (full(long) === full(short)) return { evidence: LIKELY, long: 'full-name', short: 'short-name', thing: 'image' };
  const digest = /^sha256:/.test(long) !== /^sha256:/.test(short) || long.startsWith(`${short}@sha256:`);
  return digest ? { evidence: LIKELY, pinsVersion: true, long: 'digest', short: 'tag', thing: 'image' } : undefined;
};

const anyProvider: NamingRule = (long, short, _, seen) => {
  // A record with two labels is its zone's own. `example.co.uk` cannot be told from `www.example.org`.
  if (short === '@' && leafOf(seen) === 'name' && /^[a-z\d-]+\.[a-z]+\.?$/.test(long))
    return { evidence: LIKELY, long: 'full-name', short: 'short-name', thing: 'zone' };
  if (/^(?:self|me|current|primary)$/i.test(short) && (OPAQUE.test(long) || long.includes('@'))) {
    return { evidence: LIKELY, long: 'id', short: 'caller-keyword' };
  }
  if (!looksLikeReference(seen)) return undefined;
  // `bitnami/redis` is another publisher's image than `redis`.
  if (leafOf(seen) === 'image' && /^[\w-]+\/[^/]+$/.test(long)) return undefined;
  if (ALIAS.test(long) !== ALIAS.test(short) && (UUID.test(long) || UUID.test(short))) {
    return {
      evidence: LIKELY,
      long: UUID.test(long) ? 'id' : 'alias',
      short: UUID.test(long) ? 'alias' : 'id',
      thing: 'key',
    };
  }
  if (long.endsWith(short) && /[/:|]/.test(long.charAt(long.length - short.length - 1))) {
    const isItsName = /^(?:name|key)$/.test(leafOf(seen));
    return { evidence: isItsName ? POSSIBLE : LIKELY, long: 'full-identifier', short: 'short-name' };
  }
  const isName = (text: string): boolean => /^[a-z][\w .@-]*$/i.test(text) && !OPAQUE.test(text);
  if (OPAQUE.test(long) && isName(short)) return { evidence: LIKELY, long: 'id', short: 'name' };
  return OPAQUE.test(short) && isName(long) ? { evidence: LIKELY, long: 'name', short: 'id' } : undefined;
};

export function compareIdentifiers(long: string, short: string, seen: Observation): Naming | undefined {
  const own = ['arn', 'id'].map((key) => scalarText(entryOf(seen.change.before, key))).find(Boolean) ?? '';
  for (const compare of [aws, google, azure, image, anyProvider]) {
    const naming = compare(long, short, own, seen);
    if (naming) return naming;
  }
  return undefined;
}
