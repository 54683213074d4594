import type { Finding, Resolution, StuckAttribute } from '../../history/findings/finding.js';
import type { OldAdvice } from './advice.js';
import { migrateAdvice, removalIn } from './advice.js';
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

interface OldStuckAttribute {
  readonly attribute?: NonNullable<StuckAttribute['attribute']> & Pick<OldAdvice, 'bug'>;
  readonly advice: OldAdvice;
}

function migrateStuckAttribute(type: string, stuck: StuckAttribute): StuckAttribute {
  const old = stuck as unknown as OldStuckAttribute;
  const { attribute, advice } = old.attribute ? maskedAgain(type, old.attribute, old.advice) : old;
  return {
    ...stuck,
    attribute: attribute && { ...attribute, removal: removalIn(attribute) },
    advice: migrateAdvice({ ...advice, bug: attribute?.bug }),
    evidence: withMaskedError(stuck.evidence),
  };
}

/** 0.1.0 noted only the run in which a finding ended. */
function resolutionInTimeline({ status, timeline }: Finding): Resolution | undefined {
  const run = timeline.findLast(({ event }) => event === 'resolved')?.run;
  return status === 'resolved' && run ? { run, upgrades: [], reason: 'gone' } : undefined;
}
