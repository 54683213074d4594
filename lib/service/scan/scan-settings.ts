import { FINGERPRINT_VERSION } from '../../identity/fingerprint.js';
import type { KeyedHash } from '../../identity/keyed-hash.js';
import type { Settings } from '../../settings/input.js';
import type { Context } from '../context.js';
import { requestError } from '../errors.js';

/** These decide what is stored of a run; the other settings only decide what is told. */
const SHAPING = ['keyPattern', 'branches', 'repeatAfter'] as const;

/** Stored as it stands. */
interface ScannedWith extends Pick<Settings, (typeof SHAPING)[number]> {
  /** A hash that only the state's own key gives, under the fingerprint of the time. */
  readonly key: string;
  readonly fingerprint: number;
}

/** Records what a state is scanned with, and returns the names of the settings that were different last time. */
export async function recordScan(
  { repository, settings }: Context,
  keyedHash: KeyedHash,
  state: string,
): Promise<string[]> {
  const { keyPattern, branches, repeatAfter } = settings;
  const now: ScannedWith = {
    key: keyedHash('key'),
    fingerprint: FINGERPRINT_VERSION,
    keyPattern,
    branches,
    repeatAfter,
  };
  const document = repository.scannedWith<ScannedWith>();
  const last = (await document.read())?.value ?? now;
  // Under another key no diff is the same as before, and every finding would seem resolved.
  if (last.fingerprint === now.fingerprint && last.key !== now.key)
    throw requestError({ kind: 'other-key', folder: state });
  await document.update(() => now);
  return SHAPING.filter((name) => String(last[name]) !== String(now[name]));
}
