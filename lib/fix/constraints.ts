import { compareVersions } from '../knowledge/versions.js';

interface Bound {
  readonly operator: string;
  readonly version: string;
}

function boundsOf(constraint: string): Bound[] {
  return constraint.split(',').flatMap((part) => {
    const [, operator = '=', version] = /^(~>|[<>!]?=|[<>])? ?v?(\d[\d.]*)/.exec(part.trim()) ?? [];
    if (!version) return [];
    if (operator !== '~>') return [{ operator, version }];
    // `~> 1.2.3` lets only its last number grow.
    const fixed = version.split('.').slice(0, -1).map(Number);
    const ceiling = fixed.map((number, at) => (at === fixed.length - 1 ? number + 1 : number)).join('.');
    return [{ operator: '>=', version }, ...(ceiling ? [{ operator: '<', version: ceiling }] : [])];
  });
}

/** Whether a version constraint admits this version or a later one. */
export function allowsVersionFrom(constraint: string, least: string): boolean {
  return boundsOf(constraint).every(({ operator, version }) => {
    const order = compareVersions(version, least);
    return operator === '<' ? order > 0 : (operator !== '=' && operator !== '<=') || order >= 0;
  });
}

/** A constraint of the same style that asks for this version at least. */
export function raisedTo(constraint: string, version: string): string {
  const [major = '', minor = '0', patch = '0'] = version.split('.');
  const pessimistic = /^~> ?([\d.]+)$/.exec(constraint.trim())?.[1];
  if (pessimistic?.split('.').length === 3) return `~> ${version}`;
  if (pessimistic) return patch === '0' ? `~> ${major}.${minor}` : `~> ${major}.${minor}, >= ${version}`;
  if (/^=? ?[\d.]+$/.test(constraint.trim())) return constraint.replace(/[\d.]+/, version);
  const others = constraint.split(',').map((part) => part.trim());
  const kept = others.filter((part) => part && !part.startsWith('>') && allowsVersionFrom(part, version));
  const lostCeiling = others.some((part) => part.startsWith('<') && !kept.includes(part));
  return [`>= ${version}`, ...kept, ...(lostCeiling ? [`< ${Number(major) + 1}.0`] : [])].join(', ');
}
