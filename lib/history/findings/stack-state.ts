import type { Environment } from '../../plan/model.js';
import type { DriftMemory } from './drift-memory.js';
import type { Finding } from './finding.js';
import type { ResourceHistory } from './resource-history.js';
import type { RunCadence } from './stack-health.js';

/** All that is carried from one run to the next. Stored as it stands: see docs/storage.md before changing it. */
export interface StackState {
  /** How many tracked, complete plans there have been. */
  readonly plans: number;
  readonly tracks: readonly ResourceHistory[];
  readonly environment: Environment;
  readonly appliesReported: boolean;
  readonly serial?: number;
  readonly pulse?: RunCadence;
  /** The last plan that counted was a stream. */
  readonly streams?: boolean;
  readonly drift?: DriftMemory;
}

export interface FindingRules {
  readonly repeatAfter: number;
  /** How long a resolved finding is remembered. */
  readonly retention: number;
  /** Gives an address the id of its finding. */
  idOf(address: string): string;
}

export const EMPTY_STATE: StackState = {
  plans: 0,
  tracks: [],
  environment: { versions: {}, triggers: {} },
  appliesReported: false,
};

export const findingsIn = ({ tracks }: StackState): Finding[] => tracks.flatMap(({ finding }) => finding ?? []);
