/** In the order in which they explain a resource that has several. */
export const CAUSES = [
  'create-only',
  'real-change',
  'competing-owner',
  'external-change',
  'deferred-read',
  'upstream-change',
  'volatile-input',
  'tag-conflict',
  'not-persisted',
  'server-default',
  'identifier-form',
  'equivalent-document',
  'value-format',
  'reordered',
  'local-path',
  'sensitivity-only',
  'empty-value',
  'computed-unknown',
  'hidden-change',
] as const;
export type Cause = (typeof CAUSES)[number];

/** Least first. */
export const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];
export const rankOf = (severity: Severity): number => SEVERITIES.indexOf(severity);

/**
 * What a verdict rests on: an apply that the diff survived, the user's configuration, a fact about this very
 * attribute, what holds for any attribute, or only a name or a look.
 */
export type Basis = 'history' | 'source' | 'fact' | 'structure' | 'name';

/** The bases that can prove something. */
export type ProvingBasis = Exclude<Basis, 'name'>;
