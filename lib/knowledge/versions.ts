/** `6.0.0-beta2+build` as `[6, 0, 0]` and `beta2`. */
function partsOf(version: string): { numbers: number[]; prerelease?: string } {
  const [release = '', prerelease] = (version.split('+', 1)[0] as string).split('-', 2);
  return { numbers: (release.match(/\d+/g) ?? []).map(Number), prerelease };
}

export const majorOf = (version: string): number => partsOf(version).numbers[0] ?? 0;

/** Negative if the first is older. A prerelease is older than its release. */
export function compareVersions(one: string, other: string): number {
  const [left, right] = [partsOf(one), partsOf(other)];
  for (let at = 0; at < Math.max(left.numbers.length, right.numbers.length); at++) {
    const difference = (left.numbers[at] ?? 0) - (right.numbers[at] ?? 0);
    if (difference !== 0) return difference;
  }
  if (left.prerelease && right.prerelease)
    return left.prerelease.localeCompare(right.prerelease, 'en', { numeric: true });
  return Number(!left.prerelease) - Number(!right.prerelease);
}
