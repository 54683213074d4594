import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { PlanError } from '../../../check/failure.js';
import type { Layout } from '../../../check/find/layout.js';
import type { Stack } from '../../../check/stack.js';
import { Turns } from '../../../util/turns.js';
import { refusesVarFile, varFileFlags } from '../binary-plan.js';
import { LOCK_FILE, toolOf } from '../verify.js';
import { CommandError, type Exit, StackCommands } from './command.js';
import { keepsStateInCache, makeDataFolder, placeModules, usersDataFolder } from './data-folder.js';
import { FolderGuards } from './folder-guard.js';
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

const UNATTENDED = {
  TF_IN_AUTOMATION: '1',
  TF_INPUT: '0',
  GIT_TERMINAL_PROMPT: '0',
  // Without this, a stack that has no lock file downloads its providers again. Checksums that are locked still hold.
  TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE: 'true',
};

/** By their names since Terragrunt 0.73, and before. Left to itself, it may create or update the state's bucket. */
const UNATTENDED_TERRAGRUNT = {
  TG_NON_INTERACTIVE: 'true',
  TERRAGRUNT_NON_INTERACTIVE: 'true',
  TG_NO_COLOR: 'true',
  TG_TF_FORWARD_STDOUT: 'true',
  TERRAGRUNT_FORWARD_TF_STDOUT: 'true',
  TG_BACKEND_BOOTSTRAP: 'false',
  TERRAGRUNT_FAIL_ON_STATE_BUCKET_CREATION: 'true',
  TG_DISABLE_BUCKET_UPDATE: 'true',
  TERRAGRUNT_DISABLE_BUCKET_UPDATE: 'true',
};

const QUIETLY = ['-no-color', '-input=false', '-lock=false'];
const HAS_CHANGES = 2;
const ASKS_FOR_INIT = /\b(?:terraform|tofu)\s{1,9}init\b|Required plugins are not installed/;
const LOCKED_PROVIDER = /^provider "[^"]{1,300}" \{\s{1,9}version\s{1,9}= "[^"]{1,80}"/gm;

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
    const env = this.environmentOf(stack, own);
    const commands = new StackCommands({ ...this.options, tool: this.toolOf(stack), folder: stack.folder, env });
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
    const { layout } = this.options;
    const isHosted = layout.modulesOf(stack).some((folder) => layout.index.of(folder)?.isHosted);
    const workspace = env.TF_WORKSPACE && !isHosted ? 'default' : env.TF_WORKSPACE;
    const run = (cache: string | undefined): Promise<void> =>
      withVariables(varFileFlags(stack.varFiles), (flags) =>
        commands.succeed([...args, ...flags], { env: { TF_PLUGIN_CACHE_DIR: cache, TF_WORKSPACE: workspace } }),
      );
    // The user's cache would keep links to providers that are gone when this ends.
    if (stack.isUnit && this.cacheTurns) return run(process.env.TF_PLUGIN_CACHE_DIR);

    const cache = join(own, 'providers');
    try {
      await this.providers.lend(init ? [stack.folder] : this.needsOf(stack), cache, run);
    } catch (error) {
      // A lock file from another kind of machine has no checksum for an unpacked provider, only for its download.
      if (!(error instanceof CommandError) || !/\bcache\b/.test(error.errors)) throw error;
      await run(mkdtempSync(cache));
    }
    // Terragrunt may run `init` again by itself.
    env.TF_PLUGIN_CACHE_DIR = this.providers.linkedInto(cache);
    if (!stack.isUnit) placeModules(stack.folder, data);
  }

  private needsOf(stack: Stack): string[] {
    const lock = this.options.layout.index.files.read(join(stack.folder, LOCK_FILE)) ?? '';
    const needs = lock.match(LOCKED_PROVIDER) ?? [this.options.layout.providerNeedsOf(stack)];
    return needs.filter(Boolean).map((need) => `${this.toolOf(stack)} ${need}`);
  }

  private environmentOf({ isUnit, workspace, tool }: Stack, own: string): NodeJS.ProcessEnv {
    const env: NodeJS.ProcessEnv = { ...process.env, ...UNATTENDED, ...(workspace && { TF_WORKSPACE: workspace }) };
    if (!isUnit) return env;
    const program = this.namedTool() ?? tool;
    return {
      ...env,
      ...UNATTENDED_TERRAGRUNT,
      ...(!this.cacheTurns && { TG_DOWNLOAD_DIR: join(own, 'cache'), TERRAGRUNT_DOWNLOAD: join(own, 'cache') }),
      ...(program && program !== 'terragrunt' && { TG_TF_PATH: program, TERRAGRUNT_TFPATH: program }),
    };
  }

  /** Commands run in each stack's folder, so a path is made absolute. */
  private namedTool(): string | undefined {
    const { tool } = this.options;
    return tool && /[/\\]/.test(tool) ? resolve(tool) : tool;
  }

  private toolOf({ isUnit, tool, folder }: Stack): string {
    if (isUnit) return 'terragrunt';
    const named = this.namedTool() ?? tool;
    if (named) return named;
    const isTofus = toolOf(folder) === 'tofu' || readdirSync(folder).some((name) => /\.tofu(?:\.json)?$/.test(name));
    const likely = isTofus ? ['tofu', 'terraform'] : ['terraform', 'tofu'];
    return likely.find(isInstalled) ?? (likely[0] as string);
  }
}

const isInstalled = (tool: string): boolean =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .some((folder) => [tool, `${tool}.exe`].some((name) => existsSync(join(folder, name))));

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
