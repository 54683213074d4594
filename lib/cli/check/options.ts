import type { Gate } from '../gate.js';

export interface CheckOptions {
  readonly config?: string;
  readonly stack?: readonly string[];
  readonly list?: boolean;
  readonly write?: boolean;
  readonly all?: boolean;
  readonly afterApply?: boolean;
  readonly history?: boolean;
  readonly who?: boolean;
  readonly failOn?: Gate;
  readonly json?: boolean;
  readonly format: 'text' | 'markdown' | 'json';
  readonly verbose?: boolean;
  readonly jobs: number;
  readonly timeout: number;
  readonly tool?: string;
  readonly state?: string;
  readonly push?: boolean;
  readonly bucket?: string;
  readonly deployment?: string;
}
