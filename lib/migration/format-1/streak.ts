import type { Sighting, Streak } from '../../history/findings/streak.js';
import { withMaskedError } from './shown-values.js';

export const migrateStreak = ({ stuck, proven, ...streak }: Streak): Streak => ({
  ...streak,
  sightings: streak.sightings.map(migrateSighting),
  stuck: stuck && { ...stuck, evidence: withMaskedError(stuck.evidence) },
  proven: proven && { ...proven, sighting: migrateSighting(proven.sighting) },
});

const migrateSighting = (sighting: Sighting): Sighting => ({
  ...markedInexact(sighting),
  apply: sighting.apply && withMaskedError(sighting.apply),
});

/** 0.1.0 stored no `parts`, and read some diffs under another key than later releases do. */
export const markedInexact = <Diff extends Pick<Sighting, 'parts' | 'inexact'>>(diff: Diff): Diff =>
  diff.parts ? diff : { ...diff, inexact: true };
