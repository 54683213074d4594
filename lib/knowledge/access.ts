import { documentIn } from '../plan/json/lossless.js';
import { scalarText, unmarked, type Value } from '../plan/value.js';
import { isTag, snakeCase } from './conventions.js';
import { having } from './hints.js';
import type { Site } from './lookup.js';

/** They say something of a resource, and open nothing. */
const REMARK = /^(?:description|comment|display_name|annotations|labels)$/;
/** A boundary, a policy, a rule, a member or a public switch. */
const ACCESS = having(
  `access acl admin allow allowed anonymous auth authentication authorization authorized authorizer boundary cidr deny egress
   firewall grant iam ingress member oauth permission policy policie principal privilege public publicly rbac role rule
   security trust trusted visibility waf whitelist`,
);
/** What guards access, or says who it is for. */
const NEAR_ACCESS = having(
  `action audience certificate cors credential effect encryption group identity ip issuer key kms login mfa network origin owner
   password port private profile protection scope secret ssh ssl subnet tls token user username`,
);
/** Whatever is set on one of these decides who may do what. */
const GUARDS = having(
  'iam acl firewall security permission grant member membership role user authorizer waf wafv2 kms vault access key',
);
/** A number, a word, an image or a revision: no document, wildcard, range of addresses or mail address. */
const PLAIN_VALUE = /^[\w.:/+ -]{1,500}(?:@sha256:[\da-f]{64})?$/;
const NAMES_SOMEONE =
  /^\d{1,3}(?:\.\d{1,3}){3}|^\d{12}$|^arn:[\w-]{1,20}:(?:iam|sts|kms):|^sg-|public|anonymous|everyone/i;

const isRemark = (site: Site): boolean => isTag(site) || site.names.some((name) => REMARK.test(name));

/** Whether a place is named as one that grants access. It is never put in `ignore_changes`. */
export const namesAccess = (site: Site): boolean =>
  !isRemark(site) && site.names.some((name) => ACCESS.test(snakeCase(name)));

/** Whether nothing of a place and its value has to do with access. Without a fact, only that is left to another writer. */
export function grantsNothing(site: Site, value: Value): boolean {
  if (isRemark(site)) return true;
  const plain = unmarked(value);
  const text = typeof plain === 'boolean' || documentIn(plain) !== undefined ? undefined : scalarText(plain);
  const isPlain = text !== undefined && PLAIN_VALUE.test(text) && !NAMES_SOMEONE.test(text);
  return (
    isPlain &&
    !namesAccess(site) &&
    !GUARDS.test(site.type) &&
    !site.names.some((name) => NEAR_ACCESS.test(snakeCase(name)))
  );
}
