import type { Attribute, Diagnosis } from '../../analysis/diagnosis.js';
import { providerNameOf } from '../../plan/address.js';
import { shorten } from '../../util/shorten.js';

/** What advice is about: one attribute of a resource, or the resource as a whole. */
export interface AdviceSubject extends Pick<Diagnosis, 'address' | 'type' | 'action' | 'forgets'> {
  readonly attribute?: Pick<Attribute, 'path' | 'before' | 'after' | 'inside' | 'forcesReplacement'>;
  /** All of the change's, where the advice is for the whole of it. */
  readonly attributes?: readonly Pick<Attribute, 'path'>[];
  /** `driftwatch fix` with the plan and the flags that were given, where the plan is a file at hand. */
  readonly fixCommand?: string;
}

/** Backticks mark code in advice, so a value may not hold any. */
export const code = (text: string): string => `\`${shorten(text, 160).replaceAll('`', "'")}\``;

/** `awscc_healthlake_fhir_datastore` is a datastore. */
export const nounOf = (type: string): string =>
  /_([a-z]{3,})(?:_v\d\w{0,10})?$/.exec(type)?.[1]?.replace(/^(?:data|this)$/, 'resource') ?? 'resource';

const SERVICES = new Map([
  ['aws', 'AWS'],
  ['awscc', 'AWS'],
  ['google', 'Google Cloud'],
  ['azurerm', 'Azure'],
  ['kubernetes', 'Kubernetes'],
]);

/** The words that most sentences need. `path` is the attribute, or else "this queue". */
export interface Terms extends AdviceSubject {
  readonly path: string;
  readonly noun: string;
  readonly service: string;
}

export function termsOf(subject: AdviceSubject): Terms {
  const { address, type, action, forgets, attribute, attributes, fixCommand } = subject;
  const noun = nounOf(type);
  const path = attribute ? code(attribute.path) : `this ${noun}`;
  const service = SERVICES.get(providerNameOf(type)) ?? 'the API';
  return { address, type, action, forgets, attribute, attributes, fixCommand, path, noun, service };
}

export const inStack = ({ address, stack }: { address: string; stack?: string }): string =>
  code(address) + (stack === undefined ? '' : ` in the stack ${code(stack)}`);

export const sentences = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
