import type { Sighting, Streak } from '../../../history/findings/streak.js';
import { withMaskedError } from './shown-values.js';

export const migrateStreak = ({ stuck, proven, ...streak }: Streak): Streak => ({
  ...streak,
  sightings: streak.sightings.map(migrateSighting),
  stuck: stuck && { ...stuck, evidence: withMaskedError(stuck.evidence) },
  proven: proven && { ...proven, sighting: migrateSighting(proven.sighting) },
});

const migrateSighting = (sighting: Sighting): Sighting =>
  sighting.apply ? { ...sighting, apply: withMaskedError(sighting.apply) } : sighting;
