import { groupBy } from '../../util/group-by.js';
import rows from './fixed-in.json' with { type: 'json' };

/** `perpetual` and `spurious` say only that there was a diff, which did or did not recur. */
export type Symptom = 'order' | 'case' | 'format' | 'empty' | 'unset' | 'replace' | 'perpetual' | 'spurious';

/** A release whose changelog says that it ended an unwanted diff. */
export interface FixingRelease {
  /** Paths without indexes, as `ttl.attribute_name`. None where the changelog names none. */
  readonly attributes: readonly string[];
  readonly version: string;
  readonly symptom: Symptom;
  readonly link: string;
}

type Row = readonly [type: string, attributes: string, version: string, symptom: Symptom, link: string];

/** `aws_alb_listener` is another name for `aws_lb_listener`. */
const canonical = (type: string): string => type.replace(/^aws_alb(?=_|$)/, 'aws_lb');

let byType: ReadonlyMap<string, readonly Row[]> | undefined;

export function releasesFixing(type: string): FixingRelease[] {
  byType ??= groupBy(rows as unknown as Row[], ([name]) => canonical(name));
  return (byType.get(canonical(type)) ?? []).map(([, attributes, version, symptom, link]) => ({
    attributes: attributes ? attributes.split(',') : [],
    version,
    symptom,
    link,
  }));
}
