import type { Snooze } from '../../history/news/view-model.js';
import type { AtUpgrade, OldShape } from './at-upgrade.js';

export type OldSnoozes = Readonly<
  Record<string, Pick<Snooze, 'until' | 'reason' | 'by'> & { readonly shape: OldShape }>
>;

/** An old snooze was stored for one finding and covered its group. Each member in its stack now gets its own. */
export function migrateSnoozes(snoozes: OldSnoozes, atUpgrade: AtUpgrade): Record<string, Snooze> {
  const soonestFirst = Object.entries(snoozes).sort(([, one], [, other]) => one.until - other.until);
  const migrated = soonestFirst.flatMap(([id, { shape, ...request }]) => {
    const own = atUpgrade[id];
    if (own?.shape?.of !== shape.of || own.shape.since !== shape.since) return [];
    const covered = Object.entries(atUpgrade).filter(
      ([other, { group, causes, isFollower }]) =>
        other === id ||
        (!own.isFollower && !isFollower && group === own.group && causes.every((cause) => own.causes.includes(cause))),
    );
    return covered.map(([member, { parts, action, severity, regressions }]): [string, Snooze] => [
      member,
      { ...request, parts, action, severity, regressions },
    ]);
  });
  return Object.fromEntries(migrated);
}
