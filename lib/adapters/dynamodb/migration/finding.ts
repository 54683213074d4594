import type { Finding, Resolution, StuckAttribute } from '../../../history/findings/finding.js';
import { migrateAdvice } from './advice.js';
import { maskedAgain, withMaskedError } from './shown-values.js';

export const migrateFinding = (finding: Finding): Finding => ({
  ...finding,
  stuck: finding.stuck.map(migrateStuckAttribute),
  resolution: finding.resolution ?? resolutionInTimeline(finding),
});

function migrateStuckAttribute(stuck: StuckAttribute): StuckAttribute {
  const { attribute, advice } = stuck.attribute ? maskedAgain(stuck.attribute, stuck.advice) : stuck;
  return { ...stuck, attribute, advice: migrateAdvice(advice), evidence: withMaskedError(stuck.evidence) };
}

/** 0.1.0 noted only the run in which a finding ended. */
function resolutionInTimeline({ status, timeline }: Finding): Resolution | undefined {
  const run = timeline.findLast(({ event }) => event === 'resolved')?.run;
  return status === 'resolved' && run ? { run, upgrades: [], reason: 'gone' } : undefined;
}
