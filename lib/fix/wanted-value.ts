import { exact } from '../plan/diff/canonical.js';
import { differencesInside } from '../plan/diff/differences.js';
import { scalarText, type Value } from '../plan/value.js';
import type { Symptom } from './symptom.js';

const isScalar = (value: Value): boolean => scalarText(value) !== undefined;

const described = new WeakMap<Symptom, string>();

/** Equal for two symptoms that the same edit ends. */
export function wantedValueOf(symptom: Symptom): string {
  if (!described.has(symptom)) described.set(symptom, describeWanted(symptom));
  return described.get(symptom) as string;
}

function describeWanted({ difference }: Symptom): string {
  const parts = differencesInside(difference) ?? [difference];
  const isRewrapped = ({ before, after }: (typeof parts)[number]): boolean =>
    isScalar(before) !== isScalar(after) && after !== null && before !== null;
  return JSON.stringify(
    parts.map((part) => [part === difference ? '' : part.path, isRewrapped(part) ? '' : exact(part.before)]),
  );
}
