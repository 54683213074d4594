import type { CodeLocation } from '../../plan/model.js';
import { listed } from '../words.js';

const ELSEWHERE = "Name the root module's folder with --dir.";

/** What is wrong with the way that a file of code is saved, and the remedy. */
const TROUBLES = {
  'dead-link': 'It is a link that leads to no file. Mend it, or remove it.',
  'too-large': 'It is over 4 MB. Split it into smaller files.',
  forbidden: 'It cannot be opened. Check its permissions.',
  encrypted: 'It is encrypted. Run `git-crypt unlock`.',
  'not-utf8': 'It must be UTF-8, and is not. Save it again in that encoding.',
  'cr-alone': 'Its lines end in CR alone. Save it again with LF or CRLF.',
} as const;

export type FileTrouble = keyof typeof TROUBLES;

/** Of reading and patching the user's code. */
export const CODE_ERRORS = {
  none: (folder: string): string => `${folder}: There is no Terraform code here. ${ELSEWHERE}`,
  ofAnotherPlan: (folder: string, undeclared: readonly string[]): string =>
    `${folder}: This is not the code of this plan: it does not declare ${listed(undeclared, 3)}. ${ELSEWHERE}`,
  outOfTime: (folder: string, seconds: number): string =>
    `${folder}: The code is nested too deeply, or has too many loops or diffs, to follow in ${seconds} seconds.`,
  trouble: (file: string, trouble: FileTrouble): string => `${file}: ${TROUBLES[trouble]}`,
  syntax: ({ file, line }: CodeLocation, isJson: boolean): string =>
    `${file}:${line}: This cannot be read as ${isJson ? 'JSON' : 'HCL'}. \`${file.endsWith('.hcl') ? 'terragrunt validate' : 'terraform plan'}\` tells what is wrong.`,
  nothingPatched: (faults: readonly string[]): string => [...faults, 'Nothing was patched.'].join('\n'),
  changedMeanwhile: (file: string): string =>
    `${file} has changed since it was read, or is not UTF-8. Nothing was written.`,
} as const;
