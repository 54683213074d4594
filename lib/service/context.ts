import { createHmac } from 'node:crypto';
import { FINGERPRINT_VERSION } from '../identity/fingerprint.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { Settings } from '../settings/input.js';
import { LONGEST_REMEMBERED, memoized } from '../util/memoize.js';
import type { Repository } from './repository.js';

/** What every use case needs. */
export interface Context {
  readonly repository: Repository;
  readonly settings: Settings;
  /** What is built in, and what the setting `knowledge` adds. */
  readonly knowledge: Knowledge;
  now(): number;
}

/** Without the key, a stored hash of a secret cannot be tested against guesses. */
export function keyedHashWith(key: string): KeyedHash {
  const hashOf: KeyedHash = (text) =>
    createHmac('sha256', key).update(`${FINGERPRINT_VERSION}\n${text}`).digest('base64url').slice(0, 12);
  // The instances of a resource have the same places, and often the same values.
  const remembered = memoized(hashOf);
  return (text) => (text.length <= LONGEST_REMEMBERED ? remembered(text) : hashOf(text));
}
