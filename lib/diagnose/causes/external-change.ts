import { isTag, leafOf } from '../../knowledge/conventions.js';
import { HAS_REVISIONS, UPGRADED_BY_SERVICE } from '../../knowledge/hints.js';
import { isFreeText } from '../../knowledge/sites.js';
import { compareVersions } from '../../knowledge/versions.js';
import { differencesInside } from '../../plan/diff/differences.js';
import { namesOf } from '../../plan/path.js';
import { isBlank, scalarText } from '../../plan/value.js';
import { freshnessIn } from '../origin.js';
import { because, certainAdvice, code, likelyAdvice } from '../phrases.js';
import type { Observation, Rule } from '../rule.js';
import { asReturned, ignoreChanges, ignoring, isReadOnly } from '../snippets.js';

const DATE = /(?<![\w.])(?:20\d\d[-/]\d\d[-/]\d\d|\d\d?[./]\d\d?[./]20\d\d)(?![\d.])/;

/** A scanner's timestamp is another one tomorrow, so it cannot be adopted. */
export function isStamp({ before, names }: Observation): boolean {
  const text = scalarText(before);
  return text !== undefined && text.length <= 500 && (DATE.test(text) || freshnessIn(before, names) === 'time');
}

/** ", or add … to `ignore_changes`, which …", where that can be done. */
export function orIgnore(seen: Observation): string {
  const how = ignoring(seen);
  return how ? `, or ${how}` : '';
}

function fixFor(seen: Observation): { fix: string; hcl?: string } {
  const path = code(seen.shown.path);
  if (isReadOnly(seen)) return { fix: `${path} cannot be configured, so only the provider can end this.` };
  if (isStamp(seen))
    return {
      fix: `It is a time that the writer sets anew, so do not copy it. Stop what writes ${path}${orIgnore(seen)}.`,
      hcl: ignoreChanges(seen),
    };
  return {
    fix: `Find who changed ${path} in the audit log. If the outside value is meant to stay, put it in the configuration; if not, apply, and stop the writer. If nobody did, the service itself returns it so.`,
    // Free text may come back as a stand-in, such as `REDACTED`.
    hcl: takesAccessAway(seen) || (isFreeText(seen) && !isTag(seen)) ? undefined : asReturned(seen),
  };
}

export const externalChange: Rule = (seen) => {
  const { drift } = seen;
  // A refresh that turns null into [] has found no change.
  if (!drift || (isBlank(drift.before) && isBlank(drift.after))) return undefined;
  const why = because(seen, `${code(seen.shown.path)} was changed outside Terraform, and the plan puts it back`);
  const { fix, hcl } = fixFor(seen);
  return { ...certainAdvice('external-change', why, fix, hcl), grounds: 'the refresh found it changed' };
};

/** For a diff that came back: the plan takes a time away, or goes back to an older one. */
export const stampedOutside: Rule = (seen) => {
  if (!isStamp(seen)) return undefined;
  const [old = '', planned = ''] = [scalarText(seen.before), scalarText(seen.after)];
  const goesBack = Date.parse(old) > Date.parse(planned) || Number(old) > Number(planned || Number.NaN);
  if (!goesBack && !(seen.after === null && isTag(seen))) return undefined;
  const { fix, hcl } = fixFor(seen);
  const why = because(seen, `something else writes the time into ${code(seen.shown.path)}, and the plan undoes that`);
  return likelyAdvice('external-change', why, fix, hcl);
};

/** The plan takes a statement, a principal or an action out of a policy. No service grants those by default. */
const takesAccessAway = ({ difference }: Observation): boolean =>
  (differencesInside(difference) ?? []).some(
    ({ path, before, after }) =>
      after === null && !isBlank(before) && /^Statement(?:$|\.(?:Principal|Action)\b)/.test(namesOf(path).join('.')),
  );

/** For a diff that came back. */
export const grantedOutside: Rule = (seen) => {
  if (!takesAccessAway(seen)) return undefined;
  return likelyAdvice(
    'external-change',
    because(seen, `something adds access to ${code(seen.shown.path)} again after each apply removes it`),
    'Find who does in the audit log, and stop it. Add it to the configuration only if you know that this access is meant.',
  );
};

/** What follows the last colon of a layer's ARN, a task definition or an image, where the rest stays. */
function revisionsOf(before: string, after: string): [string, string] | undefined {
  const [old, planned] = [before, after].map((text) => /^(.+):(v?\d[\d.]*)$/.exec(text));
  return old && planned && old[1] === planned[1] ? [old[2] as string, planned[2] as string] : undefined;
}

/** For a diff that came back: each apply goes back to an older revision, and a pipeline publishes the next. */
export const newerRevision: Rule = (seen) => {
  const revisions = revisionsOf(scalarText(seen.before) ?? '', scalarText(seen.after) ?? '');
  if (!revisions || !HAS_REVISIONS.test(leafOf(seen)) || compareVersions(...revisions) <= 0) return undefined;
  const path = code(seen.shown.path);
  return likelyAdvice(
    'external-change',
    because(seen, `something else deploys a newer revision to ${path}, and the plan goes back to an older one`),
    `Let one side deploy it: pass the current revision in${orIgnore(seen)}.`,
    ignoreChanges(seen),
  );
};

/** For a diff that came back: services upgrade themselves, and do not go back. */
export const automaticUpgrade: Rule = (seen) => {
  const [before = '', after = ''] = [scalarText(seen.before), scalarText(seen.after)];
  if (!UPGRADED_BY_SERVICE.test(leafOf(seen)) || !/^v?\d/.test(after) || compareVersions(before, after) <= 0)
    return undefined;
  const why = because(
    seen,
    `${code(seen.shown.path)} was raised outside Terraform, and the plan asks for the older one`,
  );
  return likelyAdvice(
    'external-change',
    why,
    `Raise ${code(seen.shown.path)} to the version that runs, and do not apply the older one. Switching automatic upgrades off keeps it from happening again, and leaves patching to you.`,
    asReturned(seen),
  );
};
