import type { Metadata } from '../history/runs/run.js';
import { MODES } from '../plan/model.js';
import { shellWord } from '../util/shell-word.js';

// What the service says when it cannot do what was asked, or cannot use a file.

export type RequestProblem =
  | { readonly kind: 'no-finding' | 'nothing-to-snooze'; readonly id: string }
  | { readonly kind: 'no-stack' | 'no-new-name'; readonly stack: string }
  | { readonly kind: 'name-taken'; readonly from: string; readonly to: string }
  | { readonly kind: 'other-key'; readonly folder: string }
  | { readonly kind: 'other-fingerprint'; readonly stack: string; readonly stored: number; readonly known: number };

export function requestProblemText(problem: RequestProblem, target = ''): string {
  switch (problem.kind) {
    case 'no-finding':
      return `There is no finding ${problem.id}. \`driftwatch findings --all${target}\` lists them.`;
    case 'nothing-to-snooze':
      return `Finding ${problem.id} is resolved: there is nothing to snooze.`;
    case 'no-stack':
      return `There is no stack ${problem.stack}. Give its name as its alerts do: its path under the drop.`;
    case 'no-new-name':
      return `Give ${problem.stack} another name, such as prod/network.`;
    case 'name-taken':
      return `${problem.to} has a history of its own, which a rename would lose. If it is only the first runs of ${problem.from} under its new name, run \`driftwatch forget ${shellWord(problem.to)}${target}\`, and rename again.`;
    case 'other-key':
      return `The key in ${problem.folder} is not the one that its table was made with. Put that one back, or scan into a new folder.`;
    case 'other-fingerprint':
      return `The plans of ${problem.stack} were stored with fingerprint ${problem.stored}, and this release reads fingerprint ${problem.known}. Upgrade driftwatch.`;
  }
}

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

export const cannotOpenText = (code: string | undefined): string =>
  `It cannot be opened (${code}). Check its permissions: the next scan tries again.`;

/** Why `scan` does not read an entry of a folder. */
export const SKIPPED_TEXTS = {
  linkToFolder: 'It is a link to a folder, which is not followed. Scan that folder, or move it here.',
  deadLink: 'It is a link to nothing. Mend it or remove it.',
  badName: 'Its name is not UTF-8. Rename it.',
} as const;

/** What goes to the functions' log before a job is tried again. */
export const FAULT_TEXTS = {
  unreadablePage: (): string => 'No stack of this page could be read',
  missingSummary: (page: number): string => `The summary of page ${page} of the sweep is missing`,
  contended: (item: string): string => `Other writers kept changing ${item}`,
};
