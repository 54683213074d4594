export const LIMITS = {
  bytes: 2 ** 30,
  depth: 256,
  changes: 50_000,
  /** One line of text, or one value of a JSON plan. */
  pieceBytes: 64 * 2 ** 20,
  lines: 10_000_000,
  plans: 10_000,
} as const;

/** Why a file cannot be used. It never holds the file's values, which may be secret. */
export type FileProblem =
  | { readonly reason: 'empty' | 'state' | 'schema' | 'encrypted' | 'too-old' | 'several-plans' | 'missing' }
  | { readonly reason: 'truncated'; readonly part: 'gzip' | 'json' | 'push-header' | 'test' | 'result' | 'resources' }
  | { readonly reason: 'truncated'; readonly part: 'block'; readonly address: string }
  | { readonly reason: 'damaged'; readonly part: 'gzip' | 'push-header' | 'entry' }
  | { readonly reason: 'damaged'; readonly part: 'json'; readonly byte: number }
  | { readonly reason: 'binary'; readonly holdsPlan: boolean }
  | { readonly reason: 'not-a-plan'; readonly but?: 'binary-data' | 'failed-test' | 'test' | 'apply' | 'side-file' }
  | { readonly reason: 'too-new'; readonly version: string }
  | { readonly reason: 'too-large'; readonly limit: keyof typeof LIMITS }
  /** The places that `push` sends are no list, or one of them is bad. */
  | { readonly reason: 'metadata'; readonly place?: { readonly at: number; readonly lacks: PlaceField } }
  | { readonly reason: 'layout'; readonly pattern: string }
  | { readonly reason: 'fault'; readonly errorName?: string };

export type PlaceField = 'address' | 'attribute' | 'file' | 'line';
export type RefusalReason = FileProblem['reason'];

/** A file that no retry will make readable. `report/errors/refusals.ts` has the words. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly reason: RefusalReason;
  readonly problem: FileProblem;

  constructor(problem: FileProblem) {
    super(JSON.stringify(problem));
    this.reason = problem.reason;
    this.problem = problem;
  }
}

/** A bug of ours that one file brings out costs that file alone. Its message is left out, since it may quote a value. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const refusal = new Refusal({ reason: 'fault', errorName: error instanceof Error ? error.name : undefined });
  // The frames say where the bug is, and hold nothing of the file.
  const frames = error instanceof Error ? (error.stack ?? '').slice(String(error).length) : '';
  refusal.stack = `${refusal}${frames}`;
  return refusal;
}

export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit]) throw new Refusal({ reason: 'too-large', limit });
}
