// What a job of GitHub Actions can show with no token, and so on a pull request from a fork.
import { appendFileSync, statSync } from 'node:fs';
import type { Annotation } from '../../report/review-annotations.js';

/** GitHub drops a step's whole summary if it is larger. */
const MOST_SUMMARY_BYTES = 2 ** 20;
const MOST_BYTES_IN_CHARACTER = 3;
/** GitHub shows so many annotations of one level for a step. */
export const MOST_ANNOTATIONS = 10;

export function appendStepSummary(file: string, render: (mostCharacters: number) => string): void {
  const room = MOST_SUMMARY_BYTES - (statSync(file, { throwIfNoEntry: false })?.size ?? 0) - 1;
  appendFileSync(file, `${render(Math.floor(room / MOST_BYTES_IN_CHARACTER))}\n`);
}

const escapedData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapedProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Lines for the job's log, which the runner turns into warnings beside the code. */
export const annotationCommands = (annotations: readonly Annotation[]): string[] =>
  annotations.map(({ title, message, source }) => {
    const place = source ? `file=${escapedProperty(source.file)},line=${source.line},` : '';
    return `::warning ${place}title=${escapedProperty(title)}::${escapedData(message)}`;
  });
