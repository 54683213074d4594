import { posix } from 'node:path';
import type { CheckedStack, Reach } from '../../check/causes.js';
import type { CheckedCause, CheckResult } from '../../check/result.js';
import { rankOf } from '../../diagnose/model.js';
import type { Doubt } from '../../fix/fix.js';
import { worst } from '../../history/news/finding-groups.js';
import type { CodeLocation } from '../../plan/model.js';
import { groupBy } from '../../util/group-by.js';
import type { Advice } from '../advice/advice.js';
import { adviceOnFix } from '../advice/patch.js';
import { type Card, joined, listOf, type Message, type Part, prose, type Span, someOf, text } from '../message.js';
import { diffParts, patchPart } from '../parts.js';
import { whoParts } from '../who.js';
import { count, DONE } from '../words.js';
import { failureWords } from './failure.js';
import type { PathNames } from './json.js';
import { CONTESTED_WORDS, outcomeWords } from './outcome.js';

export interface CheckView extends PathNames {
  /** The folder that was checked, from the working one. */
  readonly directory: string;
  /** The command that checks the same stacks again, ready to be pasted. */
  readonly command: string;
  readonly verbose: boolean;
}

const MOST_NAMES = 6;
const MOST_ATTRIBUTES = 3;

const most = ({ verbose }: CheckView, usual: number): number => (verbose ? Number.POSITIVE_INFINITY : usual);
const names = (all: readonly string[], view: CheckView): Span[] =>
  someOf(all, most(view, MOST_NAMES), (name) => [name]);
const lineOf = ({ file, line }: CodeLocation, { directory }: CheckView): string =>
  `${posix.join(directory, file)}:${line}`;

export function checkMessage(result: CheckResult, view: CheckView): Message {
  const { stacks, causes } = result;
  const told = new Map<string, string>();
  return {
    title: [titleOf(stacks)],
    cards: [
      ...causes.map((cause) => causeCard(cause, view, told)),
      ...restCards(result, view),
      ...failureCards(stacks, view),
    ],
    footer: nextStep(result, view),
  };
}

function titleOf(stacks: readonly CheckedStack[]): string {
  const words = { changes: 'with changes', clean: 'with none', error: 'could not be planned' };
  if (stacks.every(({ status }) => status === 'clean')) return `${count(stacks.length, 'stack')}: no changes`;
  const counts = Object.entries(words).flatMap(([status, word]) => {
    const { length } = stacks.filter((stack) => stack.status === status);
    return length > 0 ? `${length} ${word}` : [];
  });
  return `${count(stacks.length, 'stack')}: ${counts.join(', ')}`;
}

function headingOf({ reaches: [first], returning, isByHand, changeCount }: CheckedCause): Span[] {
  const { verdict, diagnosis, attributes, followers } = first;
  const isSure = !verdict.likely || verdict.basis === 'history';
  const when = !returning ? '' : isSure ? ' by every apply' : ', probably by every apply';
  const isNew = diagnosis.action === 'create' && attributes.length > 0;
  const deed =
    isNew && returning ? ' is new, and will then be changed by every apply' : ` is ${DONE[diagnosis.action]}${when}`;
  const byHand = `${verdict.likely ? 'probably ' : ''}${diagnosis.action === 'create' ? 'deleted' : 'changed'}`;
  // The worst may be a follower: a database that is replaced because a name above it changes.
  const worse = followers.find(({ severity }) => severity === first.severity && severity !== diagnosis.severity);
  const more = changeCount - (worse ? 2 : 1);
  return [
    { code: diagnosis.address },
    isByHand ? ` was ${byHand} outside Terraform` : deed,
    ...(worse ? [', so ', { code: worse.address }, ` is ${DONE[worse.action]}`] : []),
    more > 0 ? ` (and ${count(more, 'more change')})` : '',
  ];
}

/** `--write` plans the other stacks itself, and says afterwards what to run. */
const SETTLED: readonly Doubt[] = ['shared-file', 'new-provider'];

const adviceOn = (reach: Reach, { verbose }: CheckView): Advice =>
  adviceOnFix({ ...reach, doubts: reach.doubts.filter((doubt) => verbose || !SETTLED.includes(doubt)) });

/** One line, unless the remedy is another in some stacks: there the value may be a trigger, or be needed as it is. */
function remedyParts({ reaches, patches, isContested }: CheckedCause, view: CheckView): Part[] {
  if (isContested) return [text('Do', prose(CONTESTED_WORDS))];
  const byRemedy = groupBy(reaches, ({ verdict: { remedy }, declined }) => [remedy.kind, remedy.way, declined].join());
  return [...byRemedy.values()].map((same) => {
    const open = patches.filter((patch) => !patch.outcome && patch.reaches.some((reach) => same.includes(reach)));
    const stacks = [...new Set(same.map(({ stack }) => stack.name))];
    return text('Do', [
      ...(byRemedy.size > 1 ? ['In ', ...names(stacks, view), ': '] : []),
      ...prose(adviceOn(same[0] as Reach, view).fix + (open.length > 0 ? ` \`${flagsFor(open)}\` does that.` : '')),
    ]);
  });
}

const flagsFor = (patches: CheckedCause['patches']): string =>
  patches.every(({ safety }) => safety === 'safe') ? '--write' : '--write --all';

/** `told` has the advice of earlier entries, and what each is known by. */
function causeCard(cause: CheckedCause, view: CheckView, told: Map<string, string>): Card {
  const { reaches, severity, stacks, patches, isByHand } = cause;
  const [first] = reaches;
  const { address } = first.diagnosis;
  const advice = [text('Why', prose(adviceOn(first, view).why)), ...remedyParts(cause, view)];
  const toldAt = told.get(JSON.stringify(advice));
  if (!toldAt) told.set(JSON.stringify(advice), first.source && !isByHand ? lineOf(first.source, view) : address);
  const where = joined([first.source ? [lineOf(first.source, view)] : [], names(stacks, view)], ', in ');
  const outcomes = new Set(patches.flatMap(({ outcome }) => (outcome ? outcomeWords(outcome) : [])));
  return {
    tone: severity,
    badge: isByHand ? 'by hand' : severity,
    heading: headingOf(cause),
    parts: [
      ...diffParts(first.attributes, most(view, MOST_ATTRIBUTES)),
      ...whoParts(isByHand ? first.who?.get(address) : undefined, cause.changeCount > 1 ? address : undefined),
      ...(toldAt ? [text('Why', [`The cause and the remedy are those of ${toldAt}, above.`])] : advice),
      text('Where', where),
      ...[...outcomes].map((words) => text('Patch', prose(words))),
      ...(view.verbose ? patches.map(({ shown }) => patchPart(shown)) : []),
    ],
  };
}

/** What has no entry is counted. Of ordinary changes, those that destroy something are named. */
function restCards({ stacks, leftOut }: CheckResult, view: CheckView): Card[] {
  const waiting = stacks.flatMap(({ stack, waiting: own }) => own.map((change) => ({ ...change, stack: stack.name })));
  const named = waiting
    .filter(({ severity }) => view.verbose || rankOf(severity) >= rankOf('high'))
    .sort((one, other) => rankOf(other.severity) - rankOf(one.severity));
  const list = listOf(named, most(view, MOST_NAMES), ({ address, action, stack }) => [
    { code: address },
    ` is ${DONE[action]}, in ${stack}`,
  ]);
  const those = (holds: (stack: CheckedStack) => boolean): string[] =>
    stacks.filter(holds).map(({ stack }) => stack.name);
  const card = (badge: string, words: string, where: readonly string[], parts: Part[] = []): Card[] =>
    where.length > 0 ? [{ tone: 'plain', badge, heading: [words, ...names(where, view)], parts }] : [];
  const ignored = stacks.reduce((sum, stack) => sum + stack.ignored, 0);
  const tone = worst(waiting.map(({ severity }) => severity));
  return [
    ...card(
      'waiting',
      `${count(waiting.length, 'ordinary change waits', 'ordinary changes wait')} for an apply, in `,
      those((stack) => stack.waiting.length > 0),
      named.length > 0 ? [list] : [],
    ).map((one) => ({ ...one, tone })),
    ...card(
      'waiting',
      'No resource changes, but the state or an output does, in ',
      those((one) => one.status === 'changes' && one.ignored + one.waiting.length + one.causes.length === 0),
    ),
    ...card(
      'ignored',
      `Your rules cover ${count(ignored, 'change')}, in `,
      those((stack) => stack.ignored > 0),
    ),
    ...card(
      'partial',
      'Not every resource was looked at, in ',
      those(({ status, mode }) => status !== 'error' && mode !== 'complete'),
    ),
    ...card(
      'left out',
      'These do not look like stacks: ',
      leftOut.map(({ name }) => name),
    ),
  ];
}

/** Expired credentials fail every stack in the same words, which are said once. */
function failureCards(stacks: readonly CheckedStack[], view: CheckView): Card[] {
  const told = stacks.flatMap(({ stack, failure }) => {
    const where = failure?.kind === 'failed' && failure.place && lineOf(failure.place, view);
    return failure ? [{ name: stack.name, ...failureWords(failure, view.settingOf(stack.folder)), where }] : [];
  });
  return [...groupBy(told, ({ why, fix, where }) => [why, fix, where].join()).values()].map((same) => {
    const { why, fix, where } = same[0] as (typeof told)[number];
    return {
      tone: 'trouble',
      badge: 'error',
      heading: [same.map(({ name }) => name).join(', '), ' could not be planned'],
      parts: [
        text('Why', prose(why)),
        ...(fix ? [text('Do', prose(fix))] : []),
        ...(where ? [text('Where', [where])] : []),
      ],
    };
  });
}

/** The command that ends the most, or what is left to do after it. */
function nextStep({ causes }: CheckResult, view: CheckView): Span[] | undefined {
  const patches = causes.flatMap((cause) => cause.patches);
  const written = patches.filter(({ outcome }) => outcome?.kind === 'kept');
  const open = patches.filter(({ outcome }) => !outcome);
  const init = written.some((patch) => patch.init === 'upgrade')
    ? 'init -upgrade'
    : written.some((patch) => patch.init) && 'init';
  const then = init ? `run ${init} in those stacks, commit their lock files, and apply` : 'then apply';
  const done =
    written.length > 0 ? [`Wrote ${count(written.length, 'patch', 'patches')}. Read the diff, ${then}.`] : [];
  if (open.length === 0) {
    const source = causes.find(({ isByHand }) => !isByHand)?.reaches[0].source;
    return done.length > 0
      ? done
      : source && [
          `${patches.length > 0 ? 'No patch was kept' : 'No patch ends these'}. Start at ${lineOf(source, view)}.`,
        ];
  }
  const reaches = open.flatMap((patch) => patch.reaches);
  const ended = new Set(reaches.flatMap(({ changes, followers }) => [...changes, ...followers]));
  const changes = count([...ended].filter(({ action }) => action !== 'read').length, 'change');
  const where = count(new Set(reaches.map(({ stack }) => stack)).size, 'stack');
  return joined([done, [`To end ${changes} in ${where}: `, { code: `${view.command} ${flagsFor(open)}` }]], ' ');
}
