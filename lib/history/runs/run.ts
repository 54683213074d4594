import type { Diagnosis } from '../../analysis/diagnosis.js';
import type { ChangeSignature } from '../../identity/signature.js';
import type { Masked } from '../../mask/masked.js';
import type { CodePlace, Environment, Format, Mode, Outcome, Plan } from '../../plan/model.js';
import type { RefusalReason } from '../../plan/refusal.js';

// Times are milliseconds since the epoch. `RunFile` is stored as it stands: see docs/storage.md before changing it.

export interface Metadata {
  readonly stack?: string;
  readonly run?: string;
  readonly time?: number;
  readonly commit?: string;
  readonly branch?: string;
  readonly url?: string;
  readonly mode?: Mode;
  readonly applied?: boolean | 'failed';
  /** The serial of the state that the plan was made from. */
  readonly serial?: number;
}

export interface StoredChange extends Diagnosis {
  /** A keyed hash of the type and the ID of the object, where the plan shows an ID. */
  readonly objectId?: string;
}

export interface StoredPlan {
  readonly fingerprint: number;
  readonly format: Format;
  readonly mode: Mode;
  readonly refreshedOnlyChanges?: true;
  readonly time?: number;
  readonly moves: readonly (readonly [from: string, to: string])[];
  /** Managed resources, with their driving attributes only. */
  readonly changes: readonly StoredChange[];
  /** Of a refresh-only plan: the changes that would undo what it found changed by hand. */
  readonly drift?: readonly StoredChange[];
  readonly leftAlone?: Plan['leftAlone'];
  /** Of all that it does, for reviews. Missing where there are none or thousands. */
  readonly signatures?: readonly ChangeSignature<Masked>[];
}

export interface StoredApply {
  readonly time?: number;
  readonly complete: boolean;
  readonly outcomes: readonly (readonly [address: string, outcome: Outcome<Masked>])[];
}

/** What one upload said about one stack. It never changes, and holds no secret. */
export interface RunFile {
  readonly id: string;
  /** Its path under the drop. */
  readonly path: string;
  /** The run that its path names. */
  readonly run: string;
  readonly uploaded: number;
  /** For a file in a folder, where `uploaded` is only when it was first seen. */
  readonly modified?: number;
  /** The id of an earlier reading of this file, which was still being written then. */
  readonly replaces?: string;
  /** For a file that `push` sent: when it did, and when the file that it read had been written. */
  readonly pushed?: { readonly at: number; readonly written?: number };
  readonly metadata: Metadata;
  /** Some or all of its metadata was refused, so `metadata` may lack the branch that was meant. */
  readonly faultyMetadata?: true;
  readonly plan?: StoredPlan;
  readonly apply?: StoredApply;
  readonly environment?: Environment;
  readonly places?: readonly CodePlace[];
  /** The units whose plans it held, which are stacks of their own under this one. */
  readonly units?: readonly string[];
  readonly refusal?: { readonly reason: RefusalReason; readonly message: string };
}

/** Where a run stands among its stack's runs. */
export interface Position {
  readonly time: number;
  readonly name: string;
  readonly uploaded: number;
}

export interface RunLabel {
  readonly name: string;
  /** When it ran, for messages and for the stack's cadence. Runs are ordered by `Position`, not by this. */
  readonly at: number;
  readonly commit?: string;
  readonly url?: string;
}

export interface RunApply {
  /** Missing where it follows its plan directly. */
  readonly time?: number;
  /** On any resource. */
  readonly failed: boolean;
  /** It is known to have run to its end. One that found its plan stale has neither failed on a resource nor succeeded. */
  readonly succeeded: boolean;
  outcomeOf(change: Diagnosis): Outcome<Masked>;
}

/** One plan of a stack, with all the files that belong to it. */
export interface Run {
  readonly label: RunLabel;
  readonly position: Position;
  /** Whether its time can be compared with an apply's. */
  readonly timed: boolean;
  readonly mode: Mode;
  /** An empty stream, whose metadata gives no mode: `plan -refresh-only -json` writes the very same. */
  readonly maybeRefreshOnly: boolean;
  /** One form of its plan shows that it did not look at the resources that it leaves as they are. */
  readonly refreshedOnlyChanges: boolean;
  readonly branch?: string;
  /** Its code is the tracked branch's, or has been applied. Only `isTracked` grants this. */
  readonly tracked: boolean;
  readonly plan: StoredPlan;
  readonly applies: readonly RunApply[];
  readonly environment: Environment;
  readonly serial?: number;
  readonly files: readonly RunFile[];
}

/** Only these extend or end a streak. */
export const countsAsEvidence = ({ tracked, mode, maybeRefreshOnly }: Run): boolean =>
  tracked && mode === 'complete' && !maybeRefreshOnly;

/** A deposed object has a history of its own, beside the one that took its address. */
export const historyKeyOf = ({ address, deposed }: Pick<Diagnosis, 'address' | 'deposed'>): string =>
  deposed ? `${address} (deposed object ${deposed})` : address;

/** With numbers as numbers: 9 before 10. */
export function compareNames(one: string, other: string): number {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(24, '0'));
  const [left, right] = padded(one) === padded(other) ? [one, other] : [padded(one), padded(other)];
  return left < right ? -1 : Number(left > right);
}

export const comparePositions = (one: Position, other: Position): number =>
  one.time - other.time || compareNames(one.name, other.name) || one.uploaded - other.uploaded;
