import type { ResourceHistory } from '../../history/findings/resource-history.js';
import type { StackState } from '../../history/findings/stack-state.js';
import type { StackRecord } from '../../service/repository.js';
import { type AtUpgrade, findingsAtUpgrade } from './at-upgrade.js';
import { withoutBlindSpots } from './blind-spots.js';
import { migrateClaims } from './claims.js';
import { migrateFinding } from './finding.js';
import { withMaskedError } from './shown-values.js';
import { migrateStreak } from './streak.js';

export type MigratedRecord = StackRecord & { readonly atUpgrade?: AtUpgrade };

export function migrateHistory(stack: string, record: StackRecord): MigratedRecord {
  const [past, present] = [migrateState(record.past), migrateState(record.present)];
  const atUpgrade = findingsAtUpgrade(stack, record.present, present);
  return { ...withoutBlindSpots({ ...record, past, present }), atUpgrade };
}

const migrateState = (state: StackState): StackState => ({ ...state, tracks: state.tracks.map(migrateResource) });

const migrateResource = (resource: ResourceHistory): ResourceHistory => ({
  ...resource,
  streaks: resource.streaks.map(migrateStreak),
  finding: resource.finding && migrateFinding(resource.finding),
  comeback: resource.comeback && migrateClaims(resource.comeback),
  failures: resource.failures?.map(withMaskedError),
});
