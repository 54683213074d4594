import { Planner } from '../../adapters/terraform/planner/planner.js';
import { type CheckedStack, causesAcross } from '../../check/causes.js';
import { patchesOf } from '../../check/patches.js';
import type { CheckResult } from '../../check/result.js';
import { checkJson, listJson } from '../../report/check/json.js';
import { leftOutLines, stackLines } from '../../report/check/list.js';
import { checkMessage } from '../../report/check/message.js';
import { toMarkdown } from '../../report/render/markdown.js';
import { count } from '../../report/words.js';
import { RequestError } from '../../service/errors.js';
import { keepHeapSmall } from '../../util/heap.js';
import { shellWord } from '../../util/shell-word.js';
import { onInterruption } from '../../util/signals.js';
import { Checker } from '../check/checker.js';
import type { Feed } from '../check/feed.js';
import type { HistoryOf } from '../check/history.js';
import type { CheckOptions } from '../check/options.js';
import { type Survey, surveyOf } from '../check/survey.js';
import { writeEverywhere } from '../check/write.js';
import { applyGate, weighed } from '../gate.js';
import { EXIT, print, printJson, printText, remark } from '../output.js';

export async function run(given: string | undefined, options: CheckOptions): Promise<void> {
  keepHeapSmall();
  const dir = given ?? '.';
  const format = options.json ? 'json' : options.format;
  const survey = await surveyOf(dir, options);
  const { stacks, leftOut } = survey;
  if (options.list) {
    if (format === 'json') return printJson(listJson(stacks, leftOut, survey));
    printText(() => stackLines(stacks, survey).join('\n'));
    for (const line of leftOutLines(leftOut)) remark(line);
    return;
  }

  const result = await withPlanner(survey, options, (planner) => checkAll(survey, planner, options));
  const view = { ...survey, directory: dir, command: commandFor(dir, options), verbose: options.verbose ?? false };
  if (format === 'json') printJson(checkJson(result, survey));
  else if (format === 'markdown') process.stdout.write(toMarkdown(checkMessage(result, view)));
  else print(checkMessage(result, view));

  const changes = result.stacks.flatMap((stack) => stack.changes).filter(({ action }) => action !== 'read');
  if (result.stacks.some(({ failure }) => failure)) process.exitCode = EXIT.failed;
  else if (options.failOn)
    applyGate(
      options.failOn,
      changes.map((change) => weighed(change, options.afterApply)),
      result.stacks,
      [],
    );
}

async function checkAll(survey: Survey, planner: Planner, options: CheckOptions): Promise<CheckResult> {
  const checker = new Checker(survey, planner, options);
  const stacks = await planAll(survey, checker, planner.scratch, options);
  const causes = causesAcross(stacks, options.afterApply ?? false).map((cause) => ({
    cause,
    patches: patchesOf(cause),
  }));
  const chosen = causes.flatMap(({ patches = [] }) => patches).filter(({ safety }) => safety === 'safe' || options.all);
  const outcomes = options.write ? await writeEverywhere(chosen, stacks, survey, checker) : undefined;
  return {
    stacks,
    leftOut: survey.leftOut,
    causes: causes.map(({ cause, patches }) => ({
      ...cause,
      isContested: !patches,
      patches: (patches ?? []).map((patch) => ({ ...patch, outcome: outcomes?.get(patch) })),
    })),
  };
}

/** The watch's code, with its store and AWS's clients, is loaded only where it is asked for. */
async function planAll(
  survey: Survey,
  checker: Checker,
  scratch: string,
  options: CheckOptions,
): Promise<CheckedStack[]> {
  const title = `Planning ${count(survey.stacks.length, 'stack')}`;
  const askWho = options.who ? (await import('../read-trail.js')).askingWho() : undefined;
  let stacks: CheckedStack[] = [];
  async function planWith(historyOf?: HistoryOf): Promise<void> {
    const plan = async (feed?: Feed): Promise<void> => {
      stacks = await checker.check(survey.stacks, { title, feed, historyOf, askWho });
    };
    if (options.state === undefined && !options.push) return plan();
    return (await import('../check/feed.js')).withFeed(survey, options, scratch, plan);
  }
  await (options.history ? (await import('../check/history.js')).withHistory(survey, options, planWith) : planWith());
  return stacks;
}

/** However `work` ends, the checkout is put back and the saved plans are deleted. */
async function withPlanner<Result>(
  { layout }: Survey,
  { tool, timeout }: CheckOptions,
  work: (planner: Planner) => Promise<Result>,
): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort(new RequestError('It was interrupted. The checkout is as it was.'));
  const stopListening = onInterruption(interrupt);
  // Nobody may be reading any more, after a hang-up or `2>&1 | head`, and that must not stop the tidying up.
  process.stderr.on('error', interrupt);
  const planner = new Planner({ layout, tool, timeout, signal: interruption.signal });
  try {
    return await work(planner);
  } finally {
    planner.close();
    stopListening();
    process.stderr.off('error', interrupt);
  }
}

function commandFor(dir: string, { config, stack = [], tool, afterApply, history, deployment }: CheckOptions): string {
  const words = [
    dir === '.' ? [] : dir,
    config === undefined ? [] : ['--config', config],
    stack.flatMap((pattern) => ['--stack', pattern]),
    tool === undefined ? [] : ['--tool', tool],
    afterApply ? '--after-apply' : [],
    history ? ['--history', ...(deployment === undefined ? [] : ['--deployment', deployment])] : [],
  ];
  return ['driftwatch', 'check', ...words.flat()].map(shellWord).join(' ');
}
