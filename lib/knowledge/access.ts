import { documentIn } from '../plan/json/lossless.js';
import { scalarText, unmarked, type Value } from '../plan/value.js';
import { isTag, snakeCase } from './conventions.js';
import { having } from './hints.js';
import type { Site } from './lookup.js';

/** They say something of a resource, and open nothing. */
const REMARK = /^(?:description|comment|display_name|annotations|labels)$/;
const ACCESS = having(
  `access acl action admin allow allowed anonymous audience auth authentication authorization authorized authorizer
   boundary certificate cidr cors credential deny effect egress encryption firewall grant group identity ingress iam ip
   issuer key kms login member mfa network oauth origin owner password permission policy policie port principal private
   privilege profile protection public publicly rbac role rule scope secret security ssh ssl subnet tls token trust trusted
   user username visibility waf whitelist`,
);
/** Whatever is set on one of these decides who may do what. */
const GUARDS = having(
  'iam acl firewall security permission grant member membership role user authorizer waf wafv2 kms vault access key',
);
/** A number, a word, an image or a revision: no document, wildcard, range of addresses or mail address. */
const PLAIN_VALUE = /^[\w.:/+ -]{1,500}(?:@sha256:[\da-f]{64})?$/;
const NAMES_SOMEONE =
  /^\d{1,3}(?:\.\d{1,3}){3}|^\d{12}$|^arn:[\w-]{1,20}:(?:iam|sts|kms):|^sg-|public|anonymous|everyone/i;

/** Whether nothing of a place and its value suggests that it grants access. Only then may a change of it be hidden. */
export function grantsNothing(site: Site, value: Value): boolean {
  const names = site.names.map(snakeCase);
  if (isTag(site) || names.some((name) => REMARK.test(name))) return true;
  const plain = unmarked(value);
  const text = typeof plain === 'boolean' || documentIn(plain) !== undefined ? undefined : scalarText(plain);
  const isPlain = text !== undefined && PLAIN_VALUE.test(text) && !NAMES_SOMEONE.test(text);
  return isPlain && !GUARDS.test(site.type) && !names.some((name) => ACCESS.test(name));
}
