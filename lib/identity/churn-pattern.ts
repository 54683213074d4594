import { type MachineMadePart, spanOf, takeApart } from '../knowledge/machine-made.js';
import type { Difference } from '../plan/diff/differences.js';
import { namesOf } from '../plan/path.js';
import { scalarText, unmarked } from '../plan/value.js';
import { HOUR } from '../util/time.js';

/** A planned value with its fresh parts left out: `built at <time>`. */
export interface ChurnPattern {
  readonly text: string;
  /** Every fresh part is the time at which this plan was made, which nobody writes by hand. */
  readonly isPlanTime: boolean;
}

const ABSOLUTE_PATH = /^(?:\/|[A-Za-z]:[\\/])/;
const MOST_CHARACTERS = 100_000;

/** Undefined unless the old and the new value differ in nothing but times, UUIDs, hashes, or the start of a path. */
export function churnPatternOf(
  { before, after, path }: Difference,
  planTime: number | undefined,
): ChurnPattern | undefined {
  const [old, planned] = [scalarText(unmarked(before)), scalarText(unmarked(after))];
  if (!old || !planned || old === planned || old.length + planned.length > MOST_CHARACTERS) return undefined;
  return ABSOLUTE_PATH.test(old) && ABSOLUTE_PATH.test(planned)
    ? pathPattern(old, planned)
    : textPattern(old, planned, namesOf(path), planTime);
}

function textPattern(
  old: string,
  planned: string,
  names: readonly string[],
  planTime: number | undefined,
): ChurnPattern | undefined {
  const [oldLines, lines] = [old.split('\n'), planned.split('\n')];
  if (oldLines.length !== lines.length) return undefined;
  const [kept, fresh]: [string[], MachineMadePart[]] = [[], []];
  for (const [at, line] of lines.entries()) {
    if (line === oldLines[at]) {
      kept.push(line);
      continue;
    }
    const [was, { rest, parts }] = [takeApart(oldLines[at] ?? '', names), takeApart(line, names)];
    if (was.rest !== rest) return undefined;
    // A constant UUID beside a fresh time is part of the pattern, so that an edit of it shows.
    const stays = (part: MachineMadePart, position: number): boolean => part.text === was.parts[position]?.text;
    kept.push(rest, ...parts.map((part, position) => (stays(part, position) ? part.text : '')));
    fresh.push(...parts.filter((part, position) => !stays(part, position)));
  }
  const isPlanTime = (part: MachineMadePart): boolean =>
    Math.abs((spanOf(part)?.[0] ?? Number.NaN) - (planTime ?? 0)) < HOUR;
  return { text: JSON.stringify(kept), isPlanTime: fresh.length > 0 && fresh.every(isPlanTime) };
}

/** The end that two paths share: `/builds/7/app/f.zip` and `/builds/8/app/f.zip` give `app/f.zip`. */
function pathPattern(old: string, planned: string): ChurnPattern | undefined {
  const [oldSteps, steps] = [old.split(/[\\/]/).reverse(), planned.split(/[\\/]/).reverse()];
  const shared = steps.findIndex((step, at) => step !== oldSteps[at]);
  return shared > 0 ? { text: steps.slice(0, shared).join('/'), isPlanTime: false } : undefined;
}
