import type { FileProblem, LIMITS, RefusalReason } from '../../plan/refusal.js';
import { type MetadataFault, metadataFaultsText } from './metadata.js';

/** What is wrong, and what to do about it where that is not the usual thing for its reason. */
type Words = readonly [problem: string, remedy?: string];

const REMEDIES: Readonly<Record<RefusalReason, string>> = {
  empty: 'Check that the plan step succeeded and that its output is redirected to this file.',
  truncated: 'Use the whole output of the command, not a copy that was cut to fit a comment or a log.',
  damaged: 'Write it again with `terraform show -json PLANFILE`, and keep other output out of the file.',
  state: 'Give `terraform show -json` the saved plan: without a file name it prints the state.',
  schema:
    'Put the output of `terraform providers schema -json` beside the plan, named `schema.json` or `<run>.schema.json`.',
  binary: 'Run `terraform show -json` on it, or use `driftwatch push`, which does that.',
  encrypted: 'Run `tofu show -json` on it, with the encryption key configured.',
  'too-old': 'Plan with Terraform 0.12 or later.',
  'too-new': 'Upgrade driftwatch, or use the text of the plan.',
  'too-large': 'Use the text of the plan, which leaves out what did not change, or split the stack.',
  'not-a-plan': 'Use the output of `terraform show -json PLANFILE`, `terraform plan` or `terraform apply`.',
  'several-plans': "Drop each stack's plan in its own folder, or keep Terragrunt's unit prefixes in the output.",
  metadata: 'Correct the metadata and drop the file again.',
  layout: 'Drop it under a key that fits the pattern, or change the `keyPattern` setting.',
  missing: 'Drop it again, and leave it in place until it has been read.',
  fault:
    'This is a bug in driftwatch: please report it, with `driftwatch --version`. The other form of the plan, text or JSON, may be read meanwhile.',
};

const PLAIN = {
  empty: 'It is empty',
  state: 'It is a state, not a plan',
  schema: 'It is a provider schema, not a plan',
  encrypted: 'It is an encrypted plan or state',
  'too-old': 'It is a plan in the format of Terraform 0.11 or earlier',
  'several-plans': 'It holds several plans with no names, and one would resolve the findings of another',
  missing: 'It was deleted or overwritten before it could be read',
} as const;

const TRUNCATED = {
  gzip: 'It is a truncated gzip file',
  json: 'Its JSON is truncated: it ends before the document does',
  'push-header': 'It ends within the line that driftwatch push put in front of it',
  test: 'The output of the test is not whole',
  result: 'The plan is truncated: it ends before any result',
  resources: 'The plan is truncated: the resources that it would change are missing',
} as const;

const DAMAGED = {
  gzip: 'It is a damaged gzip file',
  'push-header': 'The line that driftwatch push put in front of it is damaged',
  entry: 'An entry of its resource_changes has no address or no actions',
} as const;

const GIVE_THE_PLAN = 'Give the plan: the output of `terraform show -json PLANFILE` or `terraform plan`.';
const NOT_A_PLAN = {
  'binary-data': ['It is binary data, or text that is full of zero bytes: if it is text, save it as UTF-8'],
  'failed-test': ['A run of the test failed', 'Run the test without -json to see why.'],
  test: [
    'It is the output of a test, with no plan after an apply',
    'Run it with -json -verbose, and add a run with `command = plan` after the one that applies.',
  ],
  apply: ['It is the log of an apply, with no plan in it', GIVE_THE_PLAN],
  'side-file': ['It is of use beside a plan, and holds no plan itself', GIVE_THE_PLAN],
} as const;

const PAST_LIMIT: Readonly<Record<keyof typeof LIMITS, Words>> = {
  bytes: ['It is larger than 1 GiB, uncompressed'],
  depth: ['It nests values more than 256 levels deep', 'Give the resource that value as a string, such as base64.'],
  changes: ['It has more than 50,000 changes', 'Split the stack, or apply a part of it first with `-target`.'],
  pieceBytes: [
    'It has a single line or value larger than 64 MiB',
    'Keep large content out of the plan: give the resource the path and the hash of a file.',
  ],
  lines: ['It has more than 10 million lines of text', 'Keep other output, such as that of TF_LOG, out of the file.'],
  plans: ['It has more than 10,000 plans or units', "Put each stack's plan in a file of its own."],
};

function wordsOf(problem: FileProblem): Words {
  switch (problem.reason) {
    case 'truncated':
      return problem.part === 'block'
        ? [`The plan is truncated: it ends inside ${problem.address}, before the Plan: line`]
        : [TRUNCATED[problem.part]];
    case 'damaged':
      return problem.part === 'json'
        ? [`Its JSON is damaged or cut short near byte ${problem.byte}`]
        : [DAMAGED[problem.part]];
    case 'binary':
      return problem.holdsPlan
        ? ['It is a binary plan, which only the Terraform that wrote it can read']
        : ['It is a zip archive, such as a binary plan'];
    case 'not-a-plan':
      return problem.but ? NOT_A_PLAN[problem.but] : ['It is not a plan: no plan or apply was found in it'];
    case 'too-new':
      return [`It is in version ${problem.version} of the JSON plan format; 0 and 1 are known`];
    case 'too-large':
      return PAST_LIMIT[problem.limit];
    case 'metadata': {
      if (!problem.place) return ['Its driftwatch_places is not a list'];
      const { at, lacks } = problem.place;
      const what = lacks === 'file' ? 'file, which is a path from the top of the repository' : lacks;
      return [`Entry ${at + 1} of its driftwatch_places has no valid ${what}`];
    }
    case 'layout':
      return [`Its path does not fit the key pattern ${problem.pattern}`];
    case 'fault':
      return [`driftwatch failed on it (${problem.errorName ?? 'unknown error'})`];
    default:
      return [PLAIN[problem.reason]];
  }
}

export function refusalText(problem: FileProblem): string {
  const [what, remedy = REMEDIES[problem.reason]] = wordsOf(problem);
  return `${what}. ${remedy}`;
}

/** With no faults, none of it could be read. */
export function metadataRefusalText(faults: readonly MetadataFault[]): string {
  const what =
    faults.length > 0
      ? `A part of its metadata cannot be used: ${metadataFaultsText(faults)}`
      : 'It is not one valid JSON object, as metadata must be';
  return `${what}. Its run counts only if it names a tracked branch, or was applied. ${REMEDIES.metadata}`;
}
