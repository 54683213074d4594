import type { DeclineReason, Doubt, Fix } from '../../fix/fix.js';
import type { Advice } from './advice.js';
import { adviceOf } from './advice.js';
import { sentences } from './subject.js';

const DOUBTS: Readonly<Record<Doubt, string>> = {
  'may-differ': 'The difference can have an effect, so check that the two act alike.',
  'may-be-anothers': "It was set after the apply, so it may be someone's doing: check that it is right.",
  'takes-tag-off': 'The next apply takes the old value off.',
  'other-inputs': 'Check that every environment gives it this kind of value.',
  'other-environments': 'Every environment that leaves it unset gets this value: check that each has it already.',
  'by-reference': 'Check that the reference gives the right value in every environment.',
  'other-readers': 'Other code reads what it edits too.',
  'other-root': 'Another root sets this variable: check which workspaces get it, and apply that root first.',
  'reads-project':
    'Each plan must then be allowed to read the project, and no `depends_on` may hold that read back, or the number is unknown.',
  'shared-file': 'Other stacks may use this file too.',
  'unread-file': 'A file that could not be read may bear on it.',
  'new-provider':
    'It adds a provider: run `terraform init` in each root that uses this code, and commit each lock file.',
};

const DECLINES: Readonly<Record<DeclineReason, string | undefined>> = {
  'not-an-edit': undefined,
  'no-safe-edit': undefined,
  unproved:
    'One plan cannot tell this from an edit: if it comes back, run this again with `--after-apply` or `--stack`.',
  'inexact-plan': 'There is no patch, since this plan could not be read exactly. Give its JSON.',
  'differs-from-code':
    'The code does not give the planned value. Name the `--var-file` that it was planned with, or plan again if it has changed.',
  'not-in-code':
    "The code does not set it: the value is the provider's own. Set the one that is returned, or look for a newer provider.",
  'not-own-code': 'The resource is in a downloaded or generated file: change its inputs, its version, or its source.',
  'not-utf-8': 'There is no patch, since the file is not UTF-8.',
  'others-need-it': 'Do so for this use alone: others need the form that it has now.',
  'only-some-uses': 'Do so only for the elements and instances that have such a value.',
  'would-replace': undefined,
  'may-open-access': 'There is no patch, since something set it after the apply, and it may grant access.',
  'hides-access': 'There is no patch, since ignoring it could hide that access was opened.',
  'hides-edits': 'There is no patch, since `ignore_changes` would hide your own next edit of it.',
  'one-environment':
    "There is no patch, since the value is this one environment's. Give it through a variable or a reference.",
  secret: 'There is no patch, since it could write a secret into the code.',
  'no-state':
    'Terragrunt keeps no state to hold it in: pass a value that changes only with a release, such as the commit.',
  deleted: 'To keep it deleted, take it out of the code, with all that refers to it.',
  'no-live-value': 'The plan shows no live value of it that the code could take.',
  computed: 'There is no patch, since the code computes this value: change what it is computed from.',
  'shared-value':
    'There is no patch, since other resources or stacks take their value from the same place. Give this one its own first.',
  'no-variable-file':
    "There is no patch, since the value is a variable's default. Name this environment's `--var-file`, and it is set there.",
  'ends-with-its-root': 'The patch for that change ends this too.',
};

/** Advice that was made from the plan does not fit code that says something else. */
const VOIDS_THE_ADVICE: readonly (DeclineReason | undefined)[] = [
  'differs-from-code',
  'not-in-code',
  'deleted',
  'no-live-value',
  'no-state',
  'ends-with-its-root',
];

type AdvisedFix = Pick<Fix, 'verdict' | 'diagnosis' | 'attributes' | 'doubts' | 'declined'>;

/** The advice of its verdict, with what to know of the patch, or why there is none. */
export function adviceOnFix({ verdict, diagnosis, attributes: [attribute], doubts, declined }: AdvisedFix): Advice {
  const { why, fix } = adviceOf(verdict, { ...diagnosis, attribute, attributes: undefined });
  const remarks = [declined && DECLINES[declined], ...doubts.map((doubt) => DOUBTS[doubt])];
  return { why, fix: sentences(!VOIDS_THE_ADVICE.includes(declined) && fix, ...remarks) };
}
