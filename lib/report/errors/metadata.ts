import type { Metadata } from '../../history/runs/run.js';
import { MODES } from '../../plan/model.js';

export type MetadataFault =
  { readonly kind: 'invalid'; readonly field: keyof Metadata } | { readonly kind: 'unknown-field' | 'foreign-stack' };

const EXPECTED: Readonly<Record<keyof Metadata, string>> = {
  stack: 'a name',
  run: 'a name of at most 200 characters',
  time: 'a time with its zone, such as 2027-01-31T09:00:00Z',
  commit: 'a commit',
  branch: 'a branch',
  url: 'an http or https URL',
  mode: `one of ${MODES.join(', ')}`,
  applied: 'true, false or failed',
  serial: 'a whole number',
};

function metadataFaultText(fault: MetadataFault): string {
  if (fault.kind === 'invalid') return `"${fault.field}" is not ${EXPECTED[fault.field]}`;
  // The field is not quoted: a file that was dropped by mistake may have a secret for a key.
  return fault.kind === 'unknown-field'
    ? `it has a field that is none of ${Object.keys(EXPECTED).join(', ')}`
    : '"stack" names a stack outside the folder that the file was dropped in';
}

export const metadataFaultsText = (faults: readonly MetadataFault[]): string =>
  faults.map(metadataFaultText).join('; ');
