import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import pMap from 'p-map';
import { fileSource } from '../../adapters/files/file-source.js';
import { posixPath } from '../../adapters/terraform/code-folder.js';
import { CodeLeads } from '../../adapters/terraform/code-leads.js';
import { CommandError } from '../../adapters/terraform/planner/command.js';
import type { Planner, PlanRequest, SavedPlan } from '../../adapters/terraform/planner/planner.js';
import type { FixRequest } from '../../adapters/terraform/read-code.js';
import { diagnose } from '../../analysis/diagnose.js';
import { type CheckedStack, failedStack } from '../../check/causes.js';
import { PlanError } from '../../check/failure.js';
import { withoutIgnored } from '../../check/ignored.js';
import { outlineOf } from '../../check/outline.js';
import type { Stack } from '../../check/stack.js';
import { type PlacedPlan, sortChanges } from '../../check/stack-causes.js';
import { placedFailure } from '../../discover/placed-failure.js';
import type { Knowledge } from '../../knowledge/knowledge.js';
import { type Environment, mergeEnvironments } from '../../plan/model.js';
import { notAPlan, readContents } from '../../plan/read.js';
import { skipsRefresh } from '../../plan/refresh.js';
import { asRefusal, Refusal } from '../../plan/refusal.js';
import { count } from '../../report/words.js';
import { keyedHashWith } from '../../service/context.js';
import { RequestError } from '../../service/errors.js';
import { knowledgeWith } from '../../settings/knowledge/files.js';
import { MOST_BYTES_WITH_STATE, withLockFile } from '../explain-code.js';
import { complainOf, problemIn } from '../output.js';
import type { AskWho } from '../read-trail.js';
import type { Feed } from './feed.js';
import type { HistoryOf } from './history.js';
import type { CheckOptions } from './options.js';
import { Progress } from './progress.js';
import type { Survey } from './survey.js';

export interface PlanningRound extends Pick<PlanRequest, 'init'> {
  readonly title: string;
  readonly feed?: Feed;
  readonly historyOf?: HistoryOf;
  readonly askWho?: AskWho;
  /** The plans are only compared, so their code is not read. */
  readonly isTrial?: boolean;
}

/** Plans stacks, several at once, and keeps of each plan only what is to be told. */
export class Checker {
  private readonly survey: Survey;
  private readonly planner: Planner;
  private readonly options: CheckOptions;
  private readonly knowledge: Knowledge;
  private readonly code: CodeLeads;
  private readonly hash = keyedHashWith(randomUUID());

  constructor(survey: Survey, planner: Planner, options: CheckOptions) {
    this.survey = survey;
    this.planner = planner;
    this.options = options;
    this.knowledge = knowledgeWith(survey.settings.knowledge);
    this.code = new CodeLeads(survey.directory);
  }

  async check(stacks: readonly Stack[], round: PlanningRound): Promise<CheckedStack[]> {
    const progress = new Progress(round.title, stacks.length);
    const one = async (stack: Stack): Promise<CheckedStack> => {
      const checked = await this.checkStack(stack, round, progress);
      const { status, changes } = checked;
      const outcomes = { clean: 'no changes', error: 'could not be planned', changes: count(changes.length, 'change') };
      progress.end(stack.name, status === 'changes' && changes.length === 0 ? 'not empty' : outcomes[status]);
      return checked;
    };
    try {
      // After Ctrl-C, each program must have ended before its files are taken away.
      return await pMap(stacks, one, { concurrency: this.options.jobs, stopOnError: false });
    } catch (error) {
      throw (error as AggregateError).errors[0];
    } finally {
      progress.close();
    }
  }

  private async checkStack(stack: Stack, round: PlanningRound, progress: Progress): Promise<CheckedStack> {
    const request: PlanRequest = { init: round.init, onStep: (step) => progress.step(stack.name, step) };
    try {
      return await this.planner.plan(stack, request, async (saved) => {
        progress.erase();
        const checked = await this.read(stack, saved, round).catch((error) => {
          // A bug of ours that one plan brings out costs that stack alone.
          throw problemIn(error) ? error : asRefusal(error);
        });
        await round.feed?.takePlan(stack, saved.json, checked.who && [...checked.who]);
        return checked;
      });
    } catch (error) {
      if (!(error instanceof PlanError || error instanceof Refusal)) throw error;
      progress.erase();
      await round.feed?.takeFailure(stack, error instanceof CommandError ? error.errors : '');
      if (error instanceof Refusal) return failedStack(stack, { kind: 'refused', problem: error.problem });
      return failedStack(stack, placedFailure(error.failure, stack, this.survey.layout, this.survey.pathOf));
    }
  }

  private async read(
    stack: Stack,
    saved: SavedPlan,
    { isTrial, historyOf, askWho }: PlanningRound,
  ): Promise<CheckedStack> {
    const keepState = !isTrial && !saved.isEmpty && statSync(saved.json).size <= MOST_BYTES_WITH_STATE;
    const { plans, environments } = await readContents(await fileSource(saved.json), { keepState });
    const plan = plans.find(({ format }) => format === 'json');
    if (!plan) throw notAPlan();

    const isEmpty = saved.isEmpty && plan.changes.length === 0;
    const { knowledge } = this;
    const request: FixRequest = { plan, knowledge, afterApply: this.options.afterApply ?? false };
    const all =
      isTrial || plan.changes.length === 0
        ? withoutCode(request)
        : await this.withCode(stack, request, environments, historyOf);
    const { changes, leads } = withoutIgnored(all, this.survey.settings.ignore, stack.name, Date.now());
    const { TF_CLI_ARGS = '', TF_CLI_ARGS_plan: planFlags = '' } = process.env;
    return {
      stack,
      status: isEmpty ? 'clean' : 'changes',
      mode: skipsRefresh(`${TF_CLI_ARGS} ${planFlags}`) ? 'targeted' : plan.mode,
      changes,
      ignored: all.changes.length - changes.length,
      ...sortChanges(changes, leads),
      outline: this.options.write ? outlineOf(plan, all.changes, this.hash) : undefined,
      who: askWho && new Map(await askWho(plan, knowledge, stack.name)),
    };
  }

  /** The code is an extra: a unit's remote module, or a file that cannot be read, must not cost the plan. */
  private async withCode(
    stack: Stack,
    given: FixRequest,
    environments: readonly Environment[],
    historyOf?: HistoryOf,
  ): Promise<PlacedPlan> {
    const { folder, varFiles } = stack;
    const { layout } = this.survey;
    const sideFiles = await withLockFile(mergeEnvironments(environments), folder);
    const request = { ...given, sideFiles, ...(await historyOf?.(stack, sideFiles)) };
    const module = layout.moduleOf(folder);
    if (module === undefined || !layout.index.of(module)) return withoutCode(request);
    try {
      const fromFolder = (path: string): string => posixPath(folder, path) || '.';
      return await this.code.of(folder, {
        ...request,
        unitModule: fromFolder(module),
        varFiles: varFiles.map(fromFolder),
      });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      complainOf(stack.name, 'Its code could not be followed, so its changes are told without lines or patches.');
      return withoutCode(request);
    }
  }
}

const withoutCode = ({ plan, ...options }: FixRequest): PlacedPlan => ({
  changes: diagnose(plan, undefined, options).changes.map((change) => ({ ...change, places: [] })),
  leads: [],
});
