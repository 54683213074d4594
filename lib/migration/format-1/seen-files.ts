import type { Seen } from '../../service/scan/seen-files.js';

export type OldSeen = Omit<Seen, 'holdsPlan' | 'dated' | 'rewritten'> & Partial<Seen>;

/** 0.1.0 did not note what a file held. It may have held an undated plan, so a touch of it is not passed over in silence. */
export const migrateSeenFiles = (files: readonly OldSeen[]): Seen[] =>
  files.map((file) => ({ holdsPlan: true, dated: false, rewritten: false, ...file }));
