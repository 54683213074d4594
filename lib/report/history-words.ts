import type { FindingEvidence, FirstSeen, Kind } from '../history/findings/finding.js';
import type { Trouble, UntrackedPlans } from '../history/findings/stack-health.js';
import type { FindingView } from '../history/news/view-model.js';
import type { RunLabel } from '../history/runs/run.js';
import type { Cell } from '../history/summaries/grid.js';
import type { Mode } from '../plan/model.js';
import { shellWord } from '../util/shell-word.js';
import { type Detail, joined, prose, type Span } from './message.js';
import { day, listed, minute, span } from './words.js';

const CAVEATS: Readonly<Record<NonNullable<FindingEvidence['caveat']>, string>> = {
  'no-applies': 'This stack reports no applies, so it may only be waiting for one.',
  'state-unchanged': "The state's serial is unchanged, so nothing was applied.",
  'no-commits': 'No commits are reported: reporting them would settle whether these are releases.',
  hidden: 'The text hides the value, so it may differ each time; a JSON plan would tell.',
  needless: 'Its value comes out the same after every apply: each release updates it for nothing.',
  blocked: 'The last apply failed before it got this done: put that failure right first.',
  'moved-on': 'The planned value has changed since, and none has been seen to take hold.',
  undated: 'Earlier plans did not keep their drift, so it may be old, and was not announced.',
  'never-takes': '',
  follows: '',
  returned: '',
};

function story(kind: Kind, { plans, comebacks, appliedIn, caveat }: FindingEvidence): string {
  const runs = `${appliedIn.length === 1 ? 'run' : 'runs'} ${listed(appliedIn.map((name) => `\`${name.replaceAll('`', "'")}\``))}`;
  const applied = comebacks > appliedIn.length ? `${comebacks} times, lately in ${runs}` : `in ${runs}`;
  if (caveat === 'follows') return 'It changes whenever the resource that it depends on does.';
  if (caveat === 'returned') return 'The diff that survived its apply before is back.';
  if (caveat === 'never-takes') return `New values were applied ${applied}, and the old one is still there.`;
  switch (kind) {
    case 'perpetual':
      return `Applied ${applied}, and came back${comebacks === 1 ? '' : comebacks === 2 ? ' both times' : ' every time'}.`;
    case 'failing':
      return `Its apply failed in ${runs}, and the diff is still there.`;
    case 'flapping':
      return `It has appeared ${plans} times within 10 plans: applied ${applied}, gone, and back again.`;
    case 'drifted':
      return plans === 1 ? 'One plan has shown it.' : `${plans} plans have shown it.`;
    case 'churning':
      return `A fresh value in each of ${plans} plans in a row.`;
    case 'repeating':
      if (appliedIn.length > 0) return `The same diff in ${plans} plans in a row, and then an apply in ${runs}.`;
      return `The same diff in ${plans} plans in a row${caveat === 'no-applies' || caveat === 'blocked' ? '' : ', with no apply of it reported'}.`;
  }
}

/** What the history cannot settle, if anything. */
export const caveatOf = ({ evidence }: Pick<FindingView, 'evidence'>): string =>
  evidence.caveat ? CAVEATS[evidence.caveat] : '';

/** With backticks around the names of runs. */
export const evidenceOf = ({ kind, evidence }: Pick<FindingView, 'kind' | 'evidence'>): string =>
  `${story(kind, evidence)} ${caveatOf({ evidence })}`.trim();

/** GitHub and GitLab keep a commit at a known place beside the run. */
export function commitUrl({ url, commit }: RunLabel): string | undefined {
  if (!url || !commit || !/^[\da-f]{7,64}$/i.test(commit)) return undefined;
  const [, project, gitlab] =
    /^(.+?)\/(?:actions\/runs|pull|(-\/)(?:pipelines|jobs|merge_requests))\/\d/.exec(url) ?? [];
  return project && `${project}/${gitlab ?? ''}commit/${commit}`;
}

export function runSpans(run: RunLabel): Span[] {
  const linked = (link: string | undefined, text: string): Span => (link ? { link, text } : { code: text });
  const commit = run.commit
    ? ['commit ', linked(commitUrl(run), run.commit.replace(/^([\da-f]{7})[\da-f]{25,57}$/, '$1'))]
    : [];
  return joined([['run ', linked(run.url, run.name)], commit], ', ');
}

export function sinceSpans({ run, upgrades }: FirstSeen): Span[] {
  const changed = upgrades.map(({ name, from, to }) => `${name} went from ${from} to ${to}`);
  return [`${day(run.at)}, `, ...runSpans(run), changed.length > 0 ? `, in which ${listed(changed)}.` : '.'];
}

const PLAN_IN_FULL = 'Also send a plain `terraform plan` of the whole stack, at least once a week.';

/** Why a plan of each mode does not count, and what to send instead. */
const UNCOUNTED: Readonly<Record<Mode, string>> = {
  'refresh-only': `A refresh-only plan shows only changes made by hand, and none as a \`-json\` stream. ${PLAN_IN_FULL}`,
  targeted: `A targeted plan looks at only a part of the stack. ${PLAN_IN_FULL}`,
  destroy: `A destroy plan does not compare the code with the state. ${PLAN_IN_FULL}`,
  errored: `It failed. ${PLAN_IN_FULL}`,
  fragment: 'It has no ending, so changes may be missing. Send the whole output of the command.',
  complete:
    'An empty `plan -json` stream cannot be told from a refresh-only one. Send `terraform show -json` of the saved plan, or give the metadata `mode` as `complete`.',
};

function untrackedPlanSpans({ branch, plans, last }: UntrackedPlans): Span[] {
  const remedy: Span[] = branch.startsWith('pull/')
    ? ['Also send the plans of the main branch, or report the applies of pull requests.']
    : ['If ', { code: branch }, ' is its main branch, add that to the setting ', { code: 'branches' }, '.'];
  return [
    `None of the last ${plans} plans was applied or is of a tracked branch, lately `,
    ...runSpans(last),
    '. ',
    ...remedy,
  ];
}

/** `stack` and `target` complete the command that it may name. */
export function troubleSpans(trouble: Trouble, stack: string, target: Detail['target'] = ''): Span[] {
  switch (trouble.type) {
    case 'refused':
      return [{ code: trouble.file }, ': ', ...prose(trouble.message)];
    case 'failing-plans':
      return [
        `The last ${trouble.plans} plans failed, lately `,
        ...runSpans(trouble.last),
        '. Its drift is not watched until one succeeds.',
      ];
    case 'unwatched':
      if ('branch' in trouble) return untrackedPlanSpans(trouble);
      return [
        `None of the last ${trouble.plans} plans could show a diff or its end, lately `,
        ...runSpans(trouble.last),
        '. ',
        ...prose(UNCOUNTED[trouble.mode]),
      ];
    case 'future-time':
      return [
        { code: trouble.file },
        ` is dated ${minute(trouble.time)}, well after it arrived. That time is not used to order runs. Check the clock of its pipeline, and the `,
        { code: 'time' },
        ' in its metadata.',
      ];
    case 'silent':
      return [
        `No plan since ${day(trouble.last.at)}, though it has not paused longer than ${span(trouble.longestPause)} lately. Check its pipeline; if the stack is retired, run `,
        { code: `driftwatch forget ${shellWord(stack)}${target || ''}` },
        '.',
      ];
  }
}

export const TROUBLE_NAMES: Readonly<Record<Trouble['type'], string>> = {
  refused: 'A file could not be used',
  silent: 'The stack has stopped reporting',
  'failing-plans': 'Its plans keep failing',
  unwatched: 'The stack is not being watched',
  'future-time': 'A run is dated in the future',
};

export const CELL_MEANINGS: Readonly<Record<Cell, string>> = {
  clean: 'no change',
  other: 'another change',
  planned: 'this diff',
  applied: 'this diff, applied',
  failed: 'its apply failed',
};

export const misplacedSpans = ({ folder, stacks }: { folder: string; stacks: number }): Span[] => [
  `${stacks} stacks under `,
  { code: `${folder}/` },
  ' have one run each, and differ only in their last folder. If that folder is the run, set ',
  { code: 'keyPattern' },
  ' to ',
  { code: '{stack}/{run}/{file}' },
  ': until then they can show no history.',
];

export const untrackedSpans = (stack: string, branch: string): Span[] => [
  'No plan of ',
  { code: stack },
  ' counts: none was applied, or is of a tracked branch. If ',
  { code: branch },
  ' is its main branch, add that to the setting ',
  { code: 'branches' },
  '.',
];

export const doubtfulSpans = ([first = '', ...others]: readonly string[]): Span[] => [
  { code: first },
  others.length > 0 ? ` and ${others.length} more have` : ' has',
  ' a new time and the same content. That may be a checkout, so it was not counted as a new run. If it is one, give each run a name of its own, or send JSON plans, which hold their time.',
];
