import { shellWord } from '../../util/shell-word.js';

const START_AGAIN = 'Restore the folder from a copy, or scan into a new one.';

/** Of the table, and of a `--state` folder. A `cause` is in the system's own words. */
export const STORAGE_ERRORS = {
  newerFormat: (stored: number, known: number): string =>
    `The stored data is in format ${stored}, and this release reads format ${known}. Upgrade driftwatch.`,
  missingParts: (item: string): string => `Parts of the item ${item} are missing`,
  contended: (item: string): string => `Other writers kept changing ${item}`,
  throttled: 'The table keeps throttling reads',
  wrongToken: 'This store belongs to another user or process.',
  noState: (folder: string): string =>
    `${folder} holds no state. Scan a folder of runs with \`--state ${shellWord(folder)}\` to make one.`,
  inUse: (folder: string): string => `${folder} is in use by another driftwatch. Wait for it, or stop its --watch.`,
  foreignKey: (file: string): string =>
    `${file} is not driftwatch's, and would be overwritten. Give --state a folder of its own.`,
  damagedKey: (file: string): string => `${file} is missing or damaged. ${START_AGAIN}`,
  diskFull: (folder: string, cause: string): string =>
    `The disk is full, so ${folder} cannot be written (${cause}). Free some space and run the command again: it goes on where it stopped.`,
  cannotLock: (folder: string, cause: string): string =>
    `${folder} cannot be locked (${cause}). Check that you may write to it.`,
  cannotWrite: (folder: string, cause: string): string => `${folder} cannot be written (${cause}).`,
  cannotOpen: (folder: string, cause = 'it is empty'): string =>
    `The table in ${folder} cannot be opened (${cause}). ${START_AGAIN}`,
  failed: (folder: string, cause: string): string => `The table in ${folder} failed (${cause}). Check its disk.`,
} as const;
