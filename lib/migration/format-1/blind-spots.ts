import type { UploadStatus } from '../../history/findings/stack-health.js';
import type { StackState } from '../../history/findings/stack-state.js';
import type { History } from '../../history/findings/window.js';
import { isAhead } from '../../history/runs/believed-time.js';
import type { StackRecord } from '../../service/repository.js';

/** 0.1.0 could stop watching a stack in silence: behind a run dated in the future, or when none of its plans counted. */
export function withoutBlindSpots(record: StackRecord): StackRecord {
  const [horizon, latest] = [believed(record.horizon), believed(record.latest)];
  const isStale = latest !== record.latest || hasUnnotedPlans(record.present);
  return { ...record, horizon, latest, intake: withMisdatedRun(record), stale: isStale || undefined };
}

/** Behind a horizon in 2062, no run would ever count again. */
const believed = (horizon: History['horizon']): History['horizon'] =>
  horizon && isAhead(horizon.time, horizon.closed) ? { ...horizon, time: 0 } : horizon;

const hasUnnotedPlans = ({ plans, pulse }: StackState): boolean =>
  plans === 0 && pulse !== undefined && pulse.errored < pulse.runs && !pulse.uncounted;

/** Such a run was left as the stack's latest, with no note of its file. */
function withMisdatedRun({ intake, present }: History): UploadStatus {
  const [last, uploaded] = [present.pulse?.last, intake.readable?.uploaded];
  if (intake.misdated || !last || uploaded === undefined || !isAhead(last.at, uploaded)) return intake;
  return { ...intake, misdated: { path: last.name, time: last.at, uploaded } };
}
