import type * as z from 'zod';
import { shortened } from '../../util/shorten.js';
import { andMore } from '../words.js';

const MOST_FAULTS_SHOWN = 20;

/** What a field of an entry is told, where its text has not the form that it must have. */
export const EXPECTED_FORM = {
  argument: 'expected the name of an argument, such as kms_key_id',
  listArgument: 'expected the name of an argument, with [] for a list',
  type: 'expected a resource type, such as aws_instance',
  typePattern: 'expected a resource type, such as aws_instance or aws_iam_*',
  path: 'expected names with dots between them, and no indexes or quotes, such as ingress.cidr_blocks',
  exactPath: 'expected names with dots between them, and a * only for the keys of a map',
  version: 'expected a version, such as 5.36.0',
  source: 'expected the URL of a page that says so',
  noSpaces: 'expected a URL with no spaces',
  word: 'expected a word, in quotes if it is true or a number',
  constant: 'expected a number, true or false, in quotes',
} as const;

const TYPES: Readonly<Record<string, string>> = {
  array: 'a list, such as [a, b]',
  boolean: 'true or false',
  object: 'fields with their values',
  string: 'text; put a number, true or false in quotes',
};

const CHECK_SPELLING = 'Check the spelling, or list it under notInSchema if another version of the provider has it';

/** What is wrong at one line of a knowledge file. */
export const ENTRY_ERRORS = {
  notYaml: (cause: string): string => `this is not valid YAML: ${cause}`,
  badAlias: (cause: string): string => `this is not valid YAML: ${cause}. Put a pattern that starts with * in quotes`,
  notAList: 'expected a list of entries, each of which starts with "- kind:"',
  unknownField: 'there is no such field here',
  unknownName: (types: readonly string[], path: string | undefined): string =>
    `${path ? `${types.join(' or ')} has no attribute ${path}` : `there is no resource type ${types[0]}`}. ${CHECK_SPELLING}`,
  badValue(issue: z.core.$ZodIssue): string {
    if (issue.input === undefined) return 'it is missing';
    if (issue.input === null) return 'it is empty';
    const got = typeof issue.input === 'object' ? '' : ` (got ${JSON.stringify(issue.input).slice(0, 80)})`;
    if (issue.code === 'invalid_type') return `expected ${TYPES[issue.expected] ?? issue.expected}${got}`;
    if (issue.code === 'invalid_value') return `expected one of ${issue.values.join(', ')}${got}`;
    if (issue.code === 'invalid_union' && 'options' in issue) return `expected one of ${issue.options?.join(', ')}`;
    return issue.message + got;
  },
} as const;

const FILE_FAULTS = {
  missing: 'does not exist. Check its path in the setting `knowledge`',
  'not-a-file': 'is not a file. List each YAML file in the setting `knowledge`',
  'too-large': 'is larger than 1 MiB. Split it',
  'zero-bytes': 'is full of zero bytes. Save it as UTF-8',
  'not-utf8': 'is not valid UTF-8. Save it as UTF-8',
} as const;

export type KnowledgeFileFault = keyof typeof FILE_FAULTS;

export const knowledgeFileText = (file: string, fault: KnowledgeFileFault): string =>
  `${file}, a knowledge file, ${FILE_FAULTS[fault]}.`;

export function entryFaultsText(faults: readonly { file: string; line: number; message: string }[]): string {
  const { shown, more } = shortened(faults, MOST_FAULTS_SHOWN);
  const lines = shown.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  return [...lines, ...(more > 0 ? [andMore(more)] : [])].join('\n');
}
