import type { Finding, Resolution, StuckAttribute } from '../../../history/findings/finding.js';
import { migrateAdvice } from './advice.js';
import type { OldFinding } from './at-upgrade.js';
import { migrateClaims } from './claims.js';
import { maskedAgain, withMaskedError } from './shown-values.js';

export function migrateFinding(old: Finding): Finding {
  const { shape, ...finding } = migrateClaims(old as OldFinding);
  const keys = shape.of.slice(shape.of.indexOf(' ') + 1).split(',');
  return {
    ...finding,
    keys,
    // Which key is whose was not stored. The next replay tells them apart.
    stuck: finding.stuck.map((stuck) => ({ ...migrateStuckAttribute(old.type, stuck), parts: keys })),
    resolution: finding.resolution ?? resolutionInTimeline(old),
  };
}

function migrateStuckAttribute(type: string, stuck: StuckAttribute): StuckAttribute {
  const { attribute, advice } = stuck.attribute ? maskedAgain(type, stuck.attribute, stuck.advice) : stuck;
  return { ...stuck, attribute, advice: migrateAdvice(advice), evidence: withMaskedError(stuck.evidence) };
}

/** 0.1.0 noted only the run in which a finding ended. */
function resolutionInTimeline({ status, timeline }: Finding): Resolution | undefined {
  const run = timeline.findLast(({ event }) => event === 'resolved')?.run;
  return status === 'resolved' && run ? { run, upgrades: [], reason: 'gone' } : undefined;
}
