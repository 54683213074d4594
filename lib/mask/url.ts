import { isClosedToken } from './grammar.js';
import { readsAsName } from './name-shape.js';
import { HIDDEN } from './patterns.js';

const URL_PARTS = /^((?:jdbc:)?[a-z][a-z\d+]{1,20}:\/\/)([^/?#;]{0,600})([^?#;]{0,2000})(.{0,2000})$/s;
/** Elsewhere, a step of a path may be all that it takes to get in. */
const HOSTS_OF_NAMED_THINGS =
  /(?:^|\.)(?:googleapis\.com|(?:s3|sqs|eks)(?:\.[a-z\d-]{1,20})?\.amazonaws\.com|vault\.azure\.net|windows\.net|microsoftonline\.com)$/;

/**
 * A URL without its user, password and query. Its path shows only in a provider's argument, and there only the steps
 * that read as names. Undefined for any other text.
 */
export function maskUrl(text: string, isArgument: boolean): string | undefined {
  const [, scheme, authority = '', path = '', query = ''] = URL_PARTS.exec(text) ?? [];
  if (scheme === undefined) return undefined;
  // In `postgres://app:12/cd@db`, the slash is part of the password.
  if ((path + query).includes('@') && !(isArgument && !authority.includes(':'))) return scheme + HIDDEN;
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  const name = host.replace(/:\d{1,5}$/, '');
  const isHost =
    /^[\w.*${}-]*$/.test(name) && (isArgument || (readsAsName(name) && /[.:]/.test(host)) || isClosedToken(name));
  const start = scheme + (host === authority ? '' : `${HIDDEN}@`) + (isHost ? host : HIDDEN);
  if (!isArgument) return start + ((path + query).length > 1 ? `/${HIDDEN}` : path);
  const namesThings = !/^(?:http|ws)/.test(scheme) || HOSTS_OF_NAMED_THINGS.test(name);
  const isShown = (step: string): boolean => namesThings || readsAsName(step.replace(/[{}$+]/g, ''));
  const steps = path.split('/').map((step) => (isShown(step) ? step : HIDDEN));
  return start + steps.join('/') + (query && query.charAt(0) + HIDDEN);
}
