import type { ResourceHistory } from '../../../history/findings/resource-history.js';
import type { StackState } from '../../../history/findings/stack-state.js';
import type { StackRecord } from '../../../service/repository.js';
import { withoutBlindSpots } from './blind-spots.js';
import { migrateFinding } from './finding.js';
import { withMaskedError } from './shown-values.js';
import { migrateStreak } from './streak.js';

export const migrateHistory = (record: StackRecord): StackRecord =>
  withoutBlindSpots({ ...record, past: migrateState(record.past), present: migrateState(record.present) });

const migrateState = (state: StackState): StackState => ({ ...state, tracks: state.tracks.map(migrateResource) });

const migrateResource = (resource: ResourceHistory): ResourceHistory => ({
  ...resource,
  streaks: resource.streaks.map(migrateStreak),
  finding: resource.finding && migrateFinding(resource.finding),
  failures: resource.failures?.map(withMaskedError),
});
