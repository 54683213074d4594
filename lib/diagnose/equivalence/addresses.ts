import { leafOf } from '../../knowledge/conventions.js';
import { DNS_RESOURCE, HOST_NAME, MATCHED_EXACTLY, SLASH_MATTERS } from '../../knowledge/hints.js';
import { isFreeText, isInUsersMap } from '../../knowledge/sites.js';
import { LIKELY, POSSIBLE, weakest } from '../evidence.js';
import { likeness } from '../rule.js';
import { type Comparison, unlessKnown } from './spelling.js';

function ipAddress(text: string): string | undefined {
  const [, address = '', length] = /^([\da-f:.]+)(?:\/(\d{1,3}))?$/i.exec(text) ?? [];
  if (/^\d{1,3}(?:\.\d{1,3}){3}$/.test(address)) return `${address}/${length ?? 32}`;
  const url = `http://[${address}]`;
  return URL.canParse(url) ? `${new URL(url).hostname}/${length ?? 128}` : undefined;
}

export const ipAddresses: Comparison = (before, after, site) => {
  const [address, other] = [before, after].map((text) => ipAddress(text.replace(/^\[(.*)\]$/, '$1')));
  if (!address || address !== other) return undefined;
  return likeness(isInUsersMap(site) ? POSSIBLE : LIKELY, 'address');
};

/** An MX or SRV record has numbers in front of its host. */
const HOST = /^(?:\d+ ){0,3}(?:[\w*-]+\.){1,127}[a-z][\w-]*\.?$/i;

export const hostNames: Comparison = (before, after, site) => {
  const [old = '', planned = ''] = [before, after].map((text) =>
    text.replace('\\052', '*').replace(/^dualstack\.(?=.*\.elb\.)/i, ''),
  );
  const bare = (text: string): string => text.toLowerCase().replace(/\.$/, '');
  if (!HOST.test(old) || !HOST.test(planned) || bare(old) !== bare(planned)) return undefined;
  if (old.endsWith('.') !== planned.endsWith('.')) {
    const dot = unlessKnown('trailing-dot', site, LIKELY);
    const hasSameCase = old.replace(/\.$/, '') === planned.replace(/\.$/, '');
    const evidence = weakest(dot, [hasSameCase ? undefined : unlessKnown('case', site, LIKELY)]);
    return likeness(evidence, 'trailing-dot');
  }
  // A file name or a token in a TXT record looks like a host name too, but is not returned in lower case alone.
  const isInDns = DNS_RESOURCE.test(site.type) && !isInUsersMap(site);
  if (!isInDns && (!HOST_NAME.test(leafOf(site)) || isFreeText(site))) return undefined;
  const guess = old === old.toLowerCase() ? LIKELY : POSSIBLE;
  return likeness(unlessKnown('case', site, guess), 'host-name');
};

export const urls: Comparison = (before, after, site) => {
  const isExact = MATCHED_EXACTLY.test(leafOf(site)) || isFreeText(site);
  const isUrl = [before, after].every((text) => /^https?:\/\/[^\s\\]+$/i.test(text) && URL.canParse(text));
  const isSameUrl = isUrl && new URL(before).href === new URL(after).href;
  if (before.replace(/\/$/, '') === after.replace(/\/$/, '')) {
    const guess = !isSameUrl && (isExact || SLASH_MATTERS.test(leafOf(site))) ? POSSIBLE : LIKELY;
    return likeness(unlessKnown('trailing-slash', site, guess), 'trailing-slash');
  }
  if (isSameUrl) return likeness(LIKELY, 'url');
  return `https://${before}` === after || `https://${after}` === before ? likeness(LIKELY, 'scheme') : undefined;
};
