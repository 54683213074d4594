import { REPLACE_AND_FORGET } from '../plan/tally.js';
import { amended } from '../util/amend.js';
import { shorten } from '../util/shorten.js';
import type { Proof, Verdict } from './evidence.js';
import type { Cause } from './model.js';
import type { Observation } from './rule.js';

/** Backticks mark code in advice, so a value may not hold any. */
export const code = (text: string): string => `\`${shorten(text, 160).replaceAll('`', "'")}\``;

export function listed(items: readonly string[], most = 5): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

/** `awscc_healthlake_fhir_datastore` is a datastore. */
export const nounOf = (type: string): string =>
  /_([a-z]{3,})(?:_v\d\w{0,10})?$/.exec(type)?.[1]?.replace(/^(?:data|this)$/, 'resource') ?? 'resource';

export const providerOf = (type: string): string => type.split('_')[0] ?? type;

const SERVICES: Readonly<Record<string, string>> = {
  aws: 'AWS',
  awscc: 'AWS',
  google: 'Google Cloud',
  azurerm: 'Azure',
  kubernetes: 'Kubernetes',
};
export const serviceOf = (type: string): string =>
  Object.hasOwn(SERVICES, providerOf(type)) ? (SERVICES[providerOf(type)] as string) : 'the API';

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const likelyAdvice = (cause: Cause, why: string, fix: string, hcl?: string): Verdict => ({
  cause,
  noise: false,
  likely: true,
  basis: 'name',
  why,
  fix,
  hcl,
});

/** For what the plan shows beyond doubt. */
export const certainAdvice = (cause: Cause, why: string, fix: string, hcl?: string): Verdict & { noise: false } => ({
  cause,
  noise: false,
  likely: false,
  basis: 'structure',
  why,
  fix,
  hcl,
});

/** Opens a `why` with what the diff costs, where it is a replacement. */
export function because({ forcesReplacement, type, change }: Observation, reason: string, recurs = false): string {
  if (!forcesReplacement) return `${capitalised(reason)}.`;
  const cost = change.reason === REPLACE_AND_FORGET ? 'made again beside the old one' : 'destroyed and made again';
  return `This ${nounOf(type)} is ${cost}${recurs ? ' on every apply' : ''}, because ${reason}.`;
}

/** The same verdict, on better grounds than a name. `grounds` fits "Basis: …". */
export const restingOn = (basis: Proof, grounds: string, verdict: Verdict): Verdict =>
  amended(verdict, { basis, grounds });
