import { LONGEST_ADDRESS_LINE } from './address.js';
import { readJsonDocument } from './json/document.js';
import type { JsonObject } from './json/lossless.js';
import type { Selection } from './json/selection.js';
import { StreamReader } from './json/stream.js';
import { TestRuns } from './json/test-runs.js';
import { type Apply, EMPTY_PLAN, type Environment, type Plan } from './model.js';
import { Outcomes } from './outcomes.js';
import { Refusal } from './refusal.js';
import { ApplyText } from './text/apply.js';
import { EnvironmentText } from './text/environment.js';
import { TextPlans } from './text/plans.js';
import { isLogLine, type Line, NO_BREAK_SPACE } from './text/unwrap.js';
import { WrappedLines } from './text/wrapped-lines.js';

export interface UnitContents {
  readonly unit: string | undefined;
  readonly plans: readonly Plan[];
  readonly apply?: Apply;
  /** Errors, and no plan or apply that they could belong to. */
  readonly failure?: Apply;
  readonly environment: Environment;
  /** Plans that cannot be read. */
  readonly unread: readonly Refusal[];
  /** Something else that was found, such as a state. It is reported only if the file holds no plan or apply. */
  readonly mistake?: Refusal;
}

/** `~ aws_instance.web` on a line of its own is how 0.11 heads a resource. */
const LEGACY_HEADER = /^(?:-\/\+|[-+~]|<=) [\w-]+\.[\w.[\]-]+(?: \((?:new resource required|tainted)\)){0,2}$/;
const STATE_HEADER = /^# [\w-]+\.\S+:$/;

/** Gathers all that one working directory printed, in whatever form. */
export class UnitReader {
  private readonly unit: string | undefined;
  private readonly outcomes = new Outcomes();
  private readonly text = new TextPlans();
  private readonly applyText = new ApplyText(this.outcomes);
  private readonly environment = new EnvironmentText();
  private readonly stream = new StreamReader(this.outcomes);
  private readonly tests = new TestRuns();
  private readonly wrapped = new WrappedLines(this);
  private readonly jsonPlans: Plan[] = [];
  private mistake: Refusal | undefined;
  private legacy = false;
  private insideOutput = false;

  constructor(unit: string | undefined) {
    this.unit = unit;
  }

  /** Whether the next line belongs to a value, even if it looks like the start of a JSON document. */
  get insideValue(): boolean {
    return this.insideOutput || this.text.insideBlock;
  }

  get insideBlock(): boolean {
    return this.text.insideBlock;
  }

  pushLine(line: Line): void {
    // Terraform escapes a no-break space in a quoted value, so only a heredoc can hold one of its own.
    const isContent = this.text.insideHeredoc && /^[-+~!]? {3}/.test(line.text);
    const isPlain = isContent || !line.text.includes(NO_BREAK_SPACE);
    this.wrapped.push(isPlain ? line : { ...line, text: line.text.replaceAll(NO_BREAK_SPACE, ' ') });
  }

  read({ text: whole, time }: Line, rejoined: boolean): void {
    const line = this.text.insideBlock ? whole : whole.slice(0, LONGEST_ADDRESS_LINE);
    if (rejoined) this.text.doubtLayout();
    if (isLogLine(line)) {
      this.environment.push(line);
      return;
    }
    if (this.insideOutput) {
      this.insideOutput = !/^\s*EOT\b/.test(line);
      return;
    }
    if (this.text.push(line, time)) return;
    const text = line.trim();
    this.insideOutput = /= <<-?EOT$/.test(text) && (this.outcomes.complete || /^[-+~] /.test(text));
    this.applyText.push(line, time);
    this.environment.push(text);
    this.legacy ||= this.text.current.introduced && LEGACY_HEADER.test(text);
    if (STATE_HEADER.test(text)) this.mistake ??= new Refusal({ reason: 'state' });
  }

  pushMessage(message: JsonObject, text: string): void {
    this.tests.push(message, text);
    if (typeof message.type === 'string') this.stream.push(message);
    else this.environment.push(JSON.stringify(message));
  }

  noteDamagedMessage(): void {
    this.stream.damaged = true;
  }

  pushDocument(selection: Selection): void {
    const { plan, versions, refusal } = readJsonDocument(selection, this.unit);
    if (plan) this.jsonPlans.push(plan);
    for (const [name, version] of versions) this.environment.versions.set(name, version);
    this.mistake ??= refusal;
  }

  finish(): UnitContents {
    const { unit, outcomes, stream } = this;
    this.wrapped.flush();
    this.applyText.finish();
    if (stream.version) this.environment.versions.set('terraform', stream.version);
    const read = this.readPlans();
    const plans = read.filter((plan): plan is Plan => !(plan instanceof Refusal));
    const unread = read.filter((plan) => plan instanceof Refusal);
    const apply = outcomes.toApply(unit, plans.at(-1)?.changes ?? stream.planned);
    return {
      unit,
      plans,
      apply: outcomes.began ? apply : undefined,
      failure: outcomes.failed && !outcomes.began && read.length === 0 ? apply : undefined,
      environment: this.environment.toEnvironment(),
      unread,
      mistake: this.mistake,
    };
  }

  private readPlans(): (Plan | Refusal)[] {
    const { unit, outcomes } = this;
    const drafts = this.text.finish();
    const ofTests = this.tests.finish(this.stream.damaged);
    if (ofTests) return ofTests;
    // A job that prints the plan and then `show -json` has one plan, and the JSON tells more.
    if (this.jsonPlans.length > 0) return this.jsonPlans;
    if (this.legacy && drafts.every(({ changes }) => changes.length === 0)) {
      return [new Refusal({ reason: 'too-old' })];
    }
    const failed = outcomes.failed && !outcomes.began;
    const streamed = this.stream.toPlan(unit);
    if (drafts.length > 0) return drafts.map((draft) => draft.toPlan(unit));
    if (streamed) return [streamed];
    const { refreshed, time } = this.text.current;
    if (outcomes.began || (refreshed.size === 0 && !this.stream.version)) return [];
    if (failed) return refreshed.size > 0 ? [{ ...EMPTY_PLAN, format: 'text', unit, mode: 'errored', time }] : [];
    return [new Refusal({ reason: 'truncated', part: 'result' })];
  }
}
