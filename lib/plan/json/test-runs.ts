import type { Plan } from '../model.js';
import { checkLimit, Refusal } from '../refusal.js';
import { arrayIn, type Json, type JsonObject, objectIn, stringIn } from './lossless.js';
import { readJsonPlan } from './plan.js';
import { JsonScanner } from './scanner.js';
import { Selection } from './selection.js';

const managedIn = (resources: Json | undefined): string[] =>
  arrayIn(resources)
    .map(objectIn)
    .flatMap(({ mode, address }) => (mode === 'managed' ? String(address) : []));

const managedUnder = (module: JsonObject): string[] => [
  ...managedIn(module.resources),
  ...arrayIn(module.child_modules).map(objectIn).flatMap(managedUnder),
];

/** Reads `terraform test -json -verbose`, and OpenTofu's like. Only a `plan` run that follows an apply is a plan here. */
export class TestRuns {
  private readonly plans: Plan[] = [];
  /** By test file: the resources that its runs have applied. */
  private readonly applied = new Map<string, Set<string>>();
  private isTest = false;
  private status: string | undefined;

  /** `text` is the message as it was written. */
  push(message: JsonObject, text: string): void {
    const file = stringIn(message['@testfile']) ?? '';
    this.isTest ||= stringIn(message.type)?.startsWith('test_') ?? false;
    if (message.type === 'test_summary') this.status = stringIn(objectIn(message.test_summary).status);
    if (message.type === 'test_state') this.takeState(file, objectIn(message.test_state));
    if (message.type === 'test_plan') this.takePlan(file, message, text);
  }

  /** Undefined if the messages were not those of a test. */
  finish(isDamaged: boolean): (Plan | Refusal)[] | undefined {
    if (!this.isTest) return undefined;
    // A run that failed, or whose line is lost, may have been the one with a diff.
    if (this.status === undefined || isDamaged)
      return [...this.plans, new Refusal({ reason: 'truncated', part: 'test' })];
    if (this.status === 'fail' || this.status === 'error')
      return [...this.plans, new Refusal({ reason: 'not-a-plan', but: 'failed-test' })];
    if (this.plans.length > 0) return this.plans;
    return [new Refusal({ reason: 'not-a-plan', but: 'test' })];
  }

  private takeState(file: string, state: JsonObject): void {
    const root = objectIn(state.root_module ?? objectIn(state.values).root_module);
    this.applied.set(file, new Set([...(this.applied.get(file) ?? []), ...managedUnder(root)]));
  }

  private takePlan(file: string, message: JsonObject, text: string): void {
    const [applied, planned] = [this.applied.get(file), managedIn(objectIn(message.test_plan).resource_changes)];
    // A run that applies a helper module has a state of its own, so the first plan of the main one still creates all.
    if (!applied || (planned.length > 0 && !planned.some((address) => applied.has(address)))) return;
    const selection = new Selection();
    new JsonScanner({ keys: { test_plan: selection.selector } }).feed(Buffer.from(text));
    const plan = readJsonPlan(selection, `${file}: ${stringIn(message['@testrun'])}`);
    checkLimit('plans', this.plans.push({ ...plan, isTestAfterApply: true }));
  }
}
