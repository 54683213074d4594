import { parseAddress } from '../address.js';
import type { Mode, ReadOptions, ResourceChange } from '../model.js';
import { checkLimit, Refusal } from '../refusal.js';
import type { Value } from '../value.js';
import { actionOf, readChange } from './change.js';
import {
  collectMarked,
  isObject,
  type Json,
  type JsonObject,
  objectIn,
  type PackedJson,
  pack,
  parseRaw,
  type RawJson,
  stringsAmong,
  toValue,
  unpack,
} from './lossless.js';
import type { Selector } from './scanner.js';
import { StateSelection } from './state.js';
import { endOfUnchanged } from './unchanged.js';

type Building = Record<string, Json | undefined>;

const SCALARS = ['format_version', 'terraform_version', 'timestamp', 'complete', 'errored'];
const OTHER_DOCUMENTS = ['provider_selections', 'encryption_version', 'lineage', 'driftwatch', 'driftwatch_places'];

const blank = (): Building => Object.create(null);

/** The parts of a JSON document that are needed, gathered while it is scanned. */
export class Selection {
  /** The small values at the top, and `true` for the big ones that are there. */
  readonly top = blank();
  /** The entries of `resource_changes` that change, move or import something. Their values only with `keepJson`. */
  readonly entries: JsonObject[] = [];
  readonly changes: ResourceChange[] = [];
  readonly drift: { readonly address: string; readonly packed: PackedJson }[] = [];
  /** `configuration.root_module`, with the blocks that change and no constants. */
  readonly configuration = blank();
  /** The entries of `output_changes` that change. */
  readonly outputs = blank();
  /** The addresses in `action_invocations`. */
  readonly invocations = new Set<string>();
  readonly secrets = new Set<string>();
  /** How many managed resources of the state are in `resource_changes`, and how many of these do not change. */
  readonly managed = { planned: 0, unchanged: 0 };
  readonly state: StateSelection;
  /** It was made by `plan -invoke`. */
  isInvocation = false;
  readonly keepsJson: boolean;
  private readonly changedBlocks = new Set<string>();
  private variables: JsonObject = {};
  private declaredVariables: JsonObject = {};

  constructor({ keepState = false, keepJson = false }: ReadOptions = {}) {
    this.keepsJson = keepJson;
    this.state = new StateSelection(keepState);
  }

  get selector(): Selector {
    return {
      keys: {
        ...Object.fromEntries([...SCALARS, ...OTHER_DOCUMENTS].map((key) => [key, this.keep(key)])),
        ...Object.fromEntries(
          ['planned_values', 'values', 'resources', 'provider_schemas'].map((key) => [key, this.notice(key)]),
        ),
        variables: { take: (raw) => this.takeVariables(parseRaw(raw)) },
        resource_changes: {
          ...this.notice('resource_changes'),
          each: { skip: (text, at) => this.skipUnchanged(text, at), take: (raw) => this.takeChange(raw) },
        },
        resource_drift: { each: { take: (raw) => this.takeDrift(raw) } },
        action_invocations: { each: { take: (raw) => this.takeInvocation(objectIn(parseRaw(raw))) } },
        output_changes: { take: (raw) => this.takeOutputs(objectIn(parseRaw(raw))) },
        prior_state: {
          open: () => this.noteDriftAsChanges(),
          keys: { values: { keys: { root_module: this.state.selector } } },
        },
        configuration: { keys: { root_module: this.configurationModule() } },
      },
      close: () => this.takeSensitiveVariables(),
    };
  }

  /** Drift is all that a refresh-only plan has to tell. In any other, it only helps to explain a change. */
  driftFor(mode: Mode): PackedJson[] {
    const changed = new Set(this.entries.map(({ address }) => address));
    return this.drift
      .filter(({ address }) => mode === 'refresh-only' || changed.has(address))
      .map(({ packed }) => packed);
  }

  variableValues(): Map<string, Value> {
    const isSensitive = (name: string): boolean => objectIn(this.declaredVariables[name]).sensitive === true;
    const given = Object.entries(this.variables);
    return new Map(given.map(([name, variable]) => [name, toValue(objectIn(variable).value, isSensitive(name))]));
  }

  private keep(key: string): Selector {
    return {
      take: (raw) => {
        this.top[key] = parseRaw(raw);
      },
    };
  }

  private notice(key: string): Selector {
    return {
      open: () => {
        this.top[key] = true;
      },
    };
  }

  private takeVariables(variables: Json): void {
    this.variables = objectIn(variables);
  }

  private skipUnchanged(text: RawJson, at: number): number {
    const end = endOfUnchanged(text, at);
    if (end > 0) {
      this.managed.planned++;
      this.managed.unchanged++;
    }
    return end;
  }

  private takeChange(raw: RawJson): void {
    const entry = parseRaw(raw);
    if (
      !isObject(entry) ||
      typeof entry.address !== 'string' ||
      stringsAmong(objectIn(entry.change).actions).length === 0
    ) {
      throw new Refusal({ reason: 'damaged', part: 'entry' });
    }
    const change = objectIn(entry.change);
    const unchanged = stringsAmong(change.actions).join() === 'no-op';
    if (entry.mode === 'managed' && change.before && !entry.deposed) this.managed.planned++;
    if (unchanged) {
      this.managed.unchanged += Number(entry.mode === 'managed');
      this.takeSecrets(change);
      if (!entry.previous_address && !change.importing) return;
    }
    const { actions, importing } = change;
    checkLimit('changes', this.entries.push(this.keepsJson ? entry : { ...entry, change: { actions, importing } }));
    this.changes.push(...readChange(entry));
    if (!unchanged) this.state.noteChange(entry.address, change);
    this.changedBlocks.add(parseAddress(entry.address).block);
  }

  private takeDrift(raw: RawJson): void {
    const { address, change } = objectIn(parseRaw(raw));
    this.takeSecrets(objectIn(change));
    if (typeof address === 'string') this.drift.push({ address, packed: pack(raw) });
  }

  /** A refresh-only plan has no changes, so rivals are looked for around what it found changed. */
  private noteDriftAsChanges(): void {
    if (this.entries.length + this.managed.planned > 0) return;
    for (const { packed } of this.drift) this.state.noteUpdate(objectIn(unpack(packed).change));
  }

  private takeInvocation(invocation: JsonObject): void {
    this.isInvocation ||= invocation.invoke_action_trigger !== undefined;
    if (typeof invocation.address === 'string') this.invocations.add(invocation.address);
  }

  private takeOutputs(outputs: JsonObject): void {
    for (const [name, change] of Object.entries(outputs)) {
      this.takeSecrets(objectIn(change));
      if (actionOf({ change })) this.outputs[name] = change;
    }
  }

  private takeSecrets(change: JsonObject): void {
    collectMarked(change.before, change.before_sensitive, this.secrets);
    collectMarked(change.after, change.after_sensitive, this.secrets);
  }

  private takeSensitiveVariables(): void {
    for (const [name, declared] of Object.entries(this.declaredVariables)) {
      if (objectIn(declared).sensitive !== true) continue;
      this.takeSecrets({ after: objectIn(this.variables[name]).value, after_sensitive: true });
    }
  }

  private configurationModule(): Selector {
    const open = [{ prefix: '', module: this.configuration, call: blank() }];
    const current = (): (typeof open)[number] => open.at(-1) as (typeof open)[number];
    const into = (holder: 'module' | 'call', key: string): Selector => ({
      take: (raw) => {
        current()[holder][key] = withoutConstants(parseRaw(raw));
      },
    });
    const keys: Record<string, Selector> = {
      resources: { each: { take: (raw) => this.takeBlock(raw, current()) } },
      outputs: into('module', 'outputs'),
      variables: {
        take: (raw) => {
          if (open.length === 1) this.declaredVariables = objectIn(parseRaw(raw));
        },
      },
    };
    keys.module_calls = {
      each: {
        keys: { expressions: into('call', 'expressions'), depends_on: into('call', 'depends_on'), module: { keys } },
        open: (name) => {
          const { prefix, module: parent } = current();
          const module = blank();
          const call: Building = { module };
          parent.module_calls ??= blank();
          (parent.module_calls as Building)[name] = call;
          open.push({ prefix: `${prefix}module.${name}.`, module, call });
        },
        close: () => open.pop(),
      },
    };
    return { keys };
  }

  private takeBlock(raw: RawJson, { prefix, module }: { prefix: string; module: Building }): void {
    // With sorted keys, as from `jq -S`, the configuration comes before the changes and all of it must be kept.
    const address = /^\{"address":"([\w.-]+)"/.exec(raw)?.[1];
    if (address && this.top.resource_changes && !this.changedBlocks.has(prefix + address)) return;
    const { address: parsed, expressions, depends_on } = objectIn(parseRaw(raw));
    if (typeof parsed !== 'string') return;
    if (this.top.resource_changes && !this.changedBlocks.has(prefix + parsed)) return;
    module.resources ??= [];
    (module.resources as Json[]).push({ address: parsed, expressions: withoutConstants(expressions), depends_on });
  }
}

/** `${timestamp()}`, but not the escaped `$${timestamp()}`. */
const CALL_IN_TEMPLATE = /(?<!\$)\$\{[^}]{0,200}?\w\(/;

function withoutConstants(json: Json | undefined): Json | undefined {
  if (Array.isArray(json)) return json.map((item) => withoutConstants(item) ?? null);
  if (!isObject(json)) return json;
  if ('constant_value' in json) {
    // Of code in JSON syntax, Terraform gives every template as a constant, whatever it refers to or calls.
    if ('references' in json) return { references: json.references as Json };
    return callsAFunction(json.constant_value) ? {} : { constant_value: null };
  }
  return Object.fromEntries(Object.entries(json).map(([key, child]) => [key, withoutConstants(child)]));
}

function callsAFunction(json: Json | undefined): boolean {
  if (typeof json === 'string') return CALL_IN_TEMPLATE.test(json);
  return (Array.isArray(json) || isObject(json)) && Object.values(json).some(callsAFunction);
}
