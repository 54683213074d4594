const IN_THE_WAY = 'A file lies where a folder is needed: move it, or name another folder.';
const WRITE_CAUSES: Readonly<Record<string, string>> = {
  ENOTDIR: IN_THE_WAY,
  EEXIST: IN_THE_WAY,
  EACCES: "Check the folder's permissions.",
  EROFS: 'The file system is read-only.',
  ENOSPC: 'The disk is full.',
};

/** Of the folders that `scan` reads, and that `push` and `bundle` write to. */
export const FOLDER_ERRORS = {
  cannotOpen: (code: string | undefined): string =>
    `It cannot be opened (${code}). Check its permissions: the next scan tries again.`,
  linkToFolder: 'It is a link to a folder, which is not followed. Scan that folder, or move it here.',
  deadLink: 'It is a link to nothing. Mend it or remove it.',
  badName: 'Its name is not UTF-8. Rename it.',
  holdsState: (folder: string): string =>
    `${folder} cannot hold both the runs and the state. Give --state a folder of its own.`,
  notWritten: (key: string, { code = '', message }: NodeJS.ErrnoException): string =>
    `${key} could not be written there. ${WRITE_CAUSES[code] ?? message}`,
  notAModule: (folder: string): string =>
    `${folder} holds files that bundle did not write. Give --out a folder of its own.`,
} as const;
