import { memoized } from '../../util/memoize.js';
import { builtInEntries } from '../built-in-entries.js';
import type { ReleaseSymptom } from '../fact.js';

/** A release whose changelog says that it ended an unwanted diff. */
export interface FixingRelease {
  /** Paths without indexes, as `ttl.attribute_name`. None where the changelog names none. */
  readonly attributes: readonly string[];
  readonly version: string;
  readonly symptom: ReleaseSymptom;
  readonly link: string;
}

/** `aws_alb_listener` is another name for `aws_lb_listener`. */
const canonical = (type: string): string => type.replace(/^aws_alb(?=_|$)/, 'aws_lb');

const releasesOf = memoized((provider) =>
  builtInEntries(`releases/${provider}`).filter((entry) => entry.kind === 'release'),
);

export const releasesFixing = memoized((type): FixingRelease[] =>
  releasesOf(type.split('_', 1)[0] as string)
    .filter(({ types }) => types.map(canonical).includes(canonical(type)))
    .map(({ paths, version, symptom, source }) => ({ attributes: paths, version, symptom, link: source })),
);
