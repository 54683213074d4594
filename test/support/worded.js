import { adviceOf, adviceOnAttribute, adviceOnChange, adviceOnFinding } from '../../lib/report/advice/advice.js';
import { lossOfFinding } from '../../lib/report/advice/loss.js';
import { adviceOnFix } from '../../lib/report/advice/patch.js';

// Verdicts with the words that people would read for them, so that one assertion can look at both.

export function wordedChange(change) {
  const attributes = change.attributes.map((attribute) => {
    const { survivor } = attribute;
    const worded = survivor && { ...survivor, ...adviceOf(survivor, { ...change, attribute }) };
    return { ...attribute, ...adviceOnAttribute(attribute, change), survivor: worded };
  });
  return { ...change, ...adviceOnChange(change), attributes };
}

export const wordedFinding = (finding) => ({ ...finding, ...adviceOnFinding(finding), loss: lossOfFinding(finding) });

export function wordedFix(fix) {
  const advice = adviceOnFix(fix);
  return { ...fix, cause: fix.verdict.cause, why: `${advice.why} ${advice.fix}` };
}
