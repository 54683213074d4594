import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PlanError } from '../../../check/failure.js';
import type { Stack } from '../../../check/stack.js';
import type { Layout } from '../../../discover/layout.js';
import { Turns } from '../../../util/turns.js';
import { refusesVarFile, varFileFlags } from '../binary-plan.js';
import { CommandError, type Exit, StackCommands } from './command.js';
import { keepsStateInCache, makeDataFolder, placeModules, usersDataFolder } from './data-folder.js';
import { FolderGuards } from './folder-guard.js';
import { environmentFor, programFor } from './programs.js';
import { ProviderCache } from './provider-cache.js';

export interface PlannerOptions {
  readonly layout: Layout;
  readonly tool?: string;
  /** For each stack, in milliseconds. */
  readonly timeout: number;
  readonly signal: AbortSignal;
}

export interface PlanRequest {
  /** What a patch needs of `init`. */
  readonly init?: 'install' | 'upgrade';
  onStep?(step: 'init' | 'plan'): void;
}

/** It lasts only until the function that it is given to returns. */
export interface SavedPlan {
  /** The file that holds its JSON. */
  readonly json: string;
  /** It changes nothing at all, not even an output. */
  readonly isEmpty: boolean;
}

const QUIETLY = ['-no-color', '-input=false', '-lock=false'];
const HAS_CHANGES = 2;
const ASKS_FOR_INIT = /\b(?:terraform|tofu)\s{1,9}init\b|Required plugins are not installed/;

/** Plans stacks with the user's own programs. It never applies, takes no lock, and leaves nothing behind. */
export class Planner {
  /** Saved plans hold secrets, and only this user can open it. */
  readonly scratch = mkdtempSync(join(tmpdir(), 'driftwatch-'));
  private readonly options: PlannerOptions;
  private readonly guards = new FolderGuards();
  private readonly providers = new ProviderCache(join(this.scratch, 'providers'));
  /** Units whose states are in their caches have to be planned there, where two at a time would collide. */
  private readonly cacheTurns?: Turns;

  constructor(options: PlannerOptions) {
    this.options = options;
    const units = [...options.layout.units.keys()];
    // A unit's plan also works in the folders of its dependencies, so all of them are guarded until the end.
    for (const unit of units) this.guards.hold(unit, true);
    if (units.some(keepsStateInCache)) this.cacheTurns = new Turns();
  }

  close(): void {
    try {
      this.guards.releaseAll();
    } finally {
      rmSync(this.scratch, { recursive: true, force: true });
    }
  }

  /** Throws a `PlanError` if the stack cannot be planned. */
  async plan<Result>(stack: Stack, request: PlanRequest, use: (plan: SavedPlan) => Promise<Result>): Promise<Result> {
    if (!existsSync(stack.folder)) throw new PlanError({ kind: 'no-folder' });
    const own = mkdtempSync(join(this.scratch, 'stack-'));
    const release = this.guards.hold(stack.folder, stack.isUnit);
    const save = (): Promise<SavedPlan> => this.save(stack, request, own);
    try {
      return await use(await (stack.isUnit && this.cacheTurns ? this.cacheTurns.take(save) : save()));
    } finally {
      rmSync(own, { recursive: true, force: true });
      release();
    }
  }

  private async save(stack: Stack, request: PlanRequest, own: string): Promise<SavedPlan> {
    const { tool } = this.options;
    const env = environmentFor(stack, tool, this.cacheTurns ? undefined : join(own, 'cache'));
    const commands = new StackCommands({ ...this.options, tool: programFor(stack, tool), folder: stack.folder, env });
    const [saved, json] = [join(own, 'plan'), join(own, 'plan.json')];
    const variables = varFileFlags(stack.varFiles);
    const plan = async (): Promise<Exit> => {
      request.onStep?.('plan');
      const refusal = await checkWorkspace(stack, commands, own);
      return refusal ?? commands.run(['plan', ...QUIETLY, '-detailed-exitcode', `-out=${saved}`, ...variables]);
    };

    const isInitialised =
      !stack.isUnit && stack.backendConfig.length === 0 && existsSync(usersDataFolder(stack.folder));
    let exit = isInitialised && !request.init ? await plan() : undefined;
    if (!exit || (exit.status === 1 && ASKS_FOR_INIT.test(exit.errors))) {
      request.onStep?.('init');
      await this.init(stack, request, { commands, env, own });
      exit = await plan();
    }
    if (exit.status !== 0 && exit.status !== HAS_CHANGES) throw new CommandError(exit);
    await withVariables(variables, (flags) => commands.succeed(['show', '-json', ...flags, saved], { output: json }));
    return { json, isEmpty: exit.status === 0 };
  }

  /** Points `env` at what it has set up. */
  private async init(
    stack: Stack,
    { init }: PlanRequest,
    { commands, env, own }: { commands: StackCommands; env: NodeJS.ProcessEnv; own: string },
  ): Promise<void> {
    const data = join(own, 'data');
    if (!stack.isUnit) {
      makeDataFolder(stack, data);
      env.TF_DATA_DIR = data;
    }
    const backend = stack.backendConfig.map((setting) => `-backend-config=${setting}`);
    // These overrule TF_CLI_ARGS_init, by which it could copy a state or take other versions.
    const args = ['init', ...QUIETLY, '-force-copy=false', `-upgrade=${init === 'upgrade'}`, ...backend];
    // `init` in a workspace that does not exist may create it. HCP Terraform alone has no `default` to start in.
    const { layout, tool } = this.options;
    const isHosted = layout.modulesOf(stack).some((folder) => layout.index.of(folder)?.isHosted);
    const workspace = env.TF_WORKSPACE && !isHosted ? 'default' : env.TF_WORKSPACE;
    const run = (cache: string | undefined): Promise<void> =>
      withVariables(varFileFlags(stack.varFiles), (flags) =>
        commands.succeed([...args, ...flags], { env: { TF_PLUGIN_CACHE_DIR: cache, TF_WORKSPACE: workspace } }),
      );
    // The user's cache would keep links to providers that are gone when this ends.
    if (stack.isUnit && this.cacheTurns) return run(process.env.TF_PLUGIN_CACHE_DIR);

    const cache = join(own, 'providers');
    // A patch that adds a provider makes other needs of the same code.
    const occasion = `${programFor(stack, tool)} ${init}`;
    await this.providers.install(
      { folder: stack.folder, occasion, needs: layout.providerNeedsOf(stack), own: cache },
      run,
    );
    // Terragrunt may run `init` again by itself.
    env.TF_PLUGIN_CACHE_DIR = this.providers.linkedInto(cache);
    if (!stack.isUnit) placeModules(stack.folder, data);
  }
}

/** Only newer releases take variables for `init` and `show`, and then they may need them. */
async function withVariables(
  flags: readonly string[],
  run: (flags: readonly string[]) => Promise<void>,
): Promise<void> {
  try {
    await run(flags);
  } catch (error) {
    if (!(error instanceof CommandError) || flags.length === 0 || !refusesVarFile(error.errors)) throw error;
    await run([]);
  }
}

/** A plan in a workspace that does not exist would create it. Returns the exit of a `workspace list` that failed. */
async function checkWorkspace({ workspace }: Stack, commands: StackCommands, own: string): Promise<Exit | undefined> {
  const wanted = workspace ?? process.env.TF_WORKSPACE;
  if (!wanted || wanted === 'default') return undefined;
  const output = join(own, 'workspaces');
  const exit = await commands.run(['workspace', 'list', '-no-color'], { output });
  if (exit.status !== 0) return { ...exit, status: 1 };
  if (readFileSync(output, 'utf8').split(/\s+/).includes(wanted)) return undefined;
  throw new PlanError({ kind: 'no-workspace', workspace: wanted });
}
