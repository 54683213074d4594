import type { Repository } from '../repository.js';

/** What `scan` knows of a file that it has read. Stored as it stands. */
export interface Seen {
  readonly path: string;
  readonly size: number;
  readonly modified: number;
  /** A keyed hash. */
  readonly content: string;
  readonly version: string;
  readonly error?: string;
  readonly holdsPlan: boolean;
  /** Its content says when it was made. */
  readonly dated: boolean;
  /** It has been written again with other content, so its name is not one run's own. */
  readonly rewritten: boolean;
}

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
const nameOf = (path: string): string => path.slice(folderOf(path).length);

/** `8841.plan.txt` and `8842.plan.txt` are of one series, and so are files that are named by their commits. */
export const seriesOf = (path: string): string => nameOf(path).replace(/[\da-f]{7,64}|\d+/gi, '#');

/** A region, as in `eu-west-1.plan.txt`, ends in a number that counts no runs. */
const REGION = /(?<![a-z\d])[a-z]{2}(?:-[a-z]{2,12}){1,2}-\d(?![a-z\d])/gi;

/** `build-17` and `a1b2c3d` look like the name of one run. `web2` and `route53` do not. */
function looksNumbered(path: string): boolean {
  const words = nameOf(path)
    .replace(REGION, '')
    .split(/[^a-z\d]+/i);
  return words.some((word) => /^\d|\d{3}/.test(word) || (/^[\da-f]{7,64}$/i.test(word) && /\d/.test(word)));
}

/**
 * A file has its old content and a new time. A nightly job may have written it again, or a checkout or a restored cache
 * may only have touched it. `inSeries`: other files have the same name but for its numbers.
 */
export function judgeTouch({ path, dated, rewritten }: Seen, inSeries: boolean): 'same-run' | 'new-run' | 'unknown' {
  if (dated) return 'same-run';
  if (inSeries) return 'unknown';
  return rewritten || !looksNumbered(path) ? 'new-run' : 'unknown';
}

/** For a renamed stack: the files of these paths' folders are not read again when the folders are moved. */
export async function copySeen(
  repository: Repository,
  paths: readonly string[],
  newPath: (path: string) => string,
): Promise<void> {
  for (const folder of new Set(paths.map(folderOf))) {
    const seen = (await repository.seen<Seen[]>(folder).read())?.value;
    if (seen)
      await repository.seen(newPath(folder)).update(() => seen.map((one) => ({ ...one, path: newPath(one.path) })));
  }
}
