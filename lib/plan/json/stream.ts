import { parseAddress } from '../address.js';
import { type Action, EMPTY_PLAN, type Import, type Mode, OUTPUT, type Plan, type ResourceChange } from '../model.js';
import type { PlanNote } from '../note.js';
import type { Outcomes } from '../outcomes.js';
import { refreshedOnlyChanges } from '../refresh.js';
import { checkLimit } from '../refusal.js';
import { agrees, onlyInvokes, type Tally } from '../tally.js';
import { type Json, type JsonObject, objectIn, stringIn } from './lossless.js';

const ACTIONS = new Map<unknown, Action>([
  ...(['create', 'read', 'update', 'replace', 'delete'] as const).map((action) => [action, action] as const),
  ['remove', 'forget'],
]);

const REASONS = new Map<unknown, string>([
  ['tainted', 'replace_because_tainted'],
  ['requested', 'replace_by_request'],
  ['cannot_update', 'replace_because_cannot_update'],
  ['replace_triggered_by', 'replace_by_triggers'],
]);

const addressIn = (holder: JsonObject, key = 'resource'): string => stringIn(objectIn(holder[key]).addr) ?? '';

const countIn = (json: Json | undefined): number => (typeof json === 'number' ? json : Number.NaN);

function readChange(change: JsonObject): ResourceChange[] {
  const action = ACTIONS.get(change.action);
  if (!action) return [];
  const address = addressIn(change);
  const reason = REASONS.get(change.reason) ?? stringIn(change.reason);
  return [{ address, type: parseAddress(address).type, action, reason, before: null, after: null, replacePaths: [] }];
}

/** Reads the messages of `plan -json` and `apply -json`. */
export class StreamReader {
  version: string | undefined;
  /** A message was not valid JSON. It may have been the warning that the plan is targeted. */
  damaged = false;
  private time: number | undefined;
  private summary: Tally | undefined;
  private targeted = false;
  private readonly changes: ResourceChange[] = [];
  private readonly drift: ResourceChange[] = [];
  private readonly refreshed = new Set<string>();
  private hasPlannedChange = false;
  private hasMoveAsDrift = false;
  private readonly moves: [string, string][] = [];
  private readonly imports: Import[] = [];
  private outputs: ResourceChange[] = [];
  private readonly outcomes: Outcomes;

  constructor(outcomes: Outcomes) {
    this.outcomes = outcomes;
  }

  get planned(): readonly ResourceChange[] {
    return this.changes;
  }

  push(message: JsonObject): void {
    const time = Date.parse(stringIn(message['@timestamp']) ?? '') || undefined;
    this.time ??= time;
    if (message.type === 'version') this.version = stringIn(message.terraform ?? message.tofu);
    else if (message.type === 'planned_change') this.takeChange(objectIn(message.change));
    else if (message.type === 'resource_drift') this.takeDrift(objectIn(message.change));
    else if (message.type === 'change_summary') this.takeSummary(objectIn(message.changes));
    else if (message.type === 'outputs' && !this.outcomes.began) this.takeOutputs(objectIn(message.outputs));
    else if (message.type === 'diagnostic') this.takeDiagnostic(objectIn(message.diagnostic));
    else if (message.type === 'refresh_start') this.refreshed.add(addressIn(objectIn(message.hook)));
    else this.takeHook(message.type, objectIn(message.hook));
    if (this.outcomes.began) this.outcomes.time = time ?? this.outcomes.time;
  }

  /** The apply of a saved plan repeats its changes with no summary: that is no plan of its own. */
  toPlan(unit: string | undefined): Plan | undefined {
    if (!this.summary && (this.outcomes.began || this.changes.length === 0)) return undefined;
    const { changes, moves, imports, outputs, time } = this;
    const mode = this.mode();
    const notes: PlanNote[] = this.damaged ? [{ kind: 'stream' }, { kind: 'damaged-stream' }] : [{ kind: 'stream' }];
    const plan = {
      ...EMPTY_PLAN,
      format: 'stream',
      unit,
      mode,
      time,
      changes,
      moves,
      imports,
      outputs,
      notes,
    } as const;
    if (mode === 'refresh-only') return { ...plan, drift: this.drift };
    if (mode === 'complete' && !this.hasPlannedChange) return { ...plan, maybeRefreshOnly: true };
    return { ...plan, refreshedOnlyChanges: refreshedOnlyChanges(this.refreshed, changes) };
  }

  private mode(): Mode {
    if (this.outcomes.failed && !this.outcomes.began) return 'errored';
    if (this.damaged || !this.summary || !agrees(this.summary, this.changes)) return 'fragment';
    if (this.targeted || onlyInvokes(this.summary)) return 'targeted';
    if (this.isPlainlyRefreshOnly()) return 'refresh-only';
    const destroysAll = this.changes.every(({ action, reason }) => action === 'delete' && !reason);
    return this.changes.length > 0 && destroysAll ? 'destroy' : 'complete';
  }

  /** An ordinary plan would create a deleted object again, and would list a move among its planned changes. */
  private isPlainlyRefreshOnly(): boolean {
    return !this.hasPlannedChange && (this.hasMoveAsDrift || this.drift.some(({ action }) => action === 'delete'));
  }

  private takeChange(change: JsonObject): void {
    this.hasPlannedChange = true;
    if (change.previous_resource) this.moves.push([addressIn(change, 'previous_resource'), addressIn(change)]);
    if (change.importing)
      this.imports.push({ address: addressIn(change), id: stringIn(objectIn(change.importing).id) });
    checkLimit('changes', this.changes.push(...readChange(change)));
  }

  private takeOutputs(outputs: JsonObject): void {
    this.outputs = Object.entries(outputs).flatMap(([name, output]) =>
      readChange({ action: objectIn(output).action, resource: { addr: `${OUTPUT}.${name}` } }),
    );
  }

  private takeDrift(change: JsonObject): void {
    this.hasMoveAsDrift ||= change.action === 'move';
    this.drift.push(...readChange(change));
  }

  private takeSummary({ operation, add, change, remove, action_invocation }: JsonObject): void {
    const tally = { add: countIn(add), change: countIn(change), destroy: countIn(remove) };
    if (operation === 'plan') this.summary = { ...tally, invoke: countIn(action_invocation ?? 0) };
    else this.outcomes.complete = true;
  }

  private takeDiagnostic({ severity, summary, detail, address }: JsonObject): void {
    if (severity === 'error')
      this.outcomes.error([summary, detail].map(stringIn).filter(Boolean).join('\n'), stringIn(address));
    else if (summary === 'Resource targeting is in effect') this.targeted = true;
  }

  private takeHook(type: unknown, hook: JsonObject): void {
    if (!ACTIONS.has(hook.action) || hook.action === 'read') return;
    if (type === 'apply_start') this.outcomes.started(addressIn(hook));
    if (type === 'apply_complete') this.outcomes.finished(addressIn(hook), hook.action === 'delete');
  }
}
