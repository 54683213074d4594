import { ADDRESS, LONGEST_ADDRESS_LINE } from '../address.js';
import type { Mode } from '../model.js';
import { isPlanCommandSkippingRefresh } from '../refresh.js';
import { checkLimit } from '../refusal.js';
import { onlyInvokes } from '../tally.js';
import { BodyReader } from './body.js';
import { Draft } from './draft.js';
import { unescapeHtml } from './entities.js';
import { applyNote, type Header, parseHeader, parseOpening } from './header.js';
import { OutputsReader } from './outputs.js';
import { refreshedIdIn } from './related.js';

const TOOL = '(?:Terraform|OpenTofu)';
const INTRODUCTION = new RegExp(
  `^(?:${TOOL} (?:used the selected providers|will perform the following actions|planned the following actions)|An execution plan has been generated)`,
);
const DRIFT = /^Note: Objects have changed outside of/;
const FOOTER = /^(?:\*\*)?Plan:(?:\*\*)?\s+(?:\d+ to import, )?(\d+) to add, (\d+) to change, (\d+) to destroy/;
const INVOKED = /Actions: (\d+) to invoke/;
const INVOCATION = new RegExp(`^# (${ADDRESS}) will be invoked$`);
const REFRESH = new RegExp(`^(${ADDRESS}): Refreshing state`);
const DATA_READ = /: Read complete after /;
const RULE = /^[-─]{20}/;
const FAILED = /^Planning failed\.|but then encountered a\b/;
/** The header or first line of a block, with its quotes as HTML entities. */
const ESCAPED_START = /^\s*(?:# [\w.[\]-]+\[|\S{1,11}\s+(?:resource|data) )&(?:quot|#34|#x22);/;
const FENCE = /^(?:```|~~~)/;
const ENDINGS: readonly (readonly [RegExp, Mode])[] = [
  [/^No changes\. (?:Your infrastructure matches|Infrastructure is up-to-date)/, 'complete'],
  [/^You can apply this plan to save these new output/, 'complete'],
  [/^No changes\. Your infrastructure still matches|^This is a refresh-only plan/, 'refresh-only'],
  [/^No changes\. No objects need to be destroyed/, 'destroy'],
  [/^No current changes\./, 'targeted'],
];

const isLandmark = (text: string): boolean =>
  FENCE.test(text) || FOOTER.test(text) || INTRODUCTION.test(text) || parseHeader(text) !== undefined;

/** Finds the text plans among a unit's lines, whatever else lies between them. */
export class TextPlans {
  private readonly drafts = [new Draft()];
  private header: Header | undefined;
  private body: BodyReader | undefined;
  private outputs: OutputsReader | undefined;
  private htmlEscaped = false;
  private followsRefresh = false;

  get insideBlock(): boolean {
    return this.body !== undefined;
  }

  get insideHeredoc(): boolean {
    return this.body?.insideHeredoc ?? false;
  }

  /** The white space in the block that is being read may not be the original's. */
  doubtLayout(): void {
    if (this.body) this.body.guessedLayout = true;
  }

  get current(): Draft {
    return this.drafts.at(-1) as Draft;
  }

  /** Returns whether the line was part of a resource block. */
  push(raw: string, time: number | undefined): boolean {
    if (!this.body && ESCAPED_START.test(raw)) this.htmlEscaped = true;
    const line = this.htmlEscaped ? unescapeHtml(raw) : raw;
    const text = line.trim().slice(0, LONGEST_ADDRESS_LINE);
    if (this.outputs && (FENCE.test(text) || !this.outputs.takes(line))) this.endOutputs();
    if (this.body && (this.body.quotes(line) || !isLandmark(text))) {
      this.body.push(line);
      if (this.body.result) this.endBlock();
      return true;
    }
    if (text === '') return false;
    if (this.body) this.endBlock();
    const inBlock = this.readBlockStart(text.replace(/^(?:<pre>|<code>){1,4}/, ''));
    if (!inBlock) this.readProse(text);
    if (this.current.hasContent || this.current.refreshed.size > 0) this.current.time ??= time;
    return inBlock;
  }

  finish(): Draft[] {
    if (this.header) this.endBlock();
    this.endOutputs();
    const drafts = this.drafts.filter((draft) => draft.hasContent);
    const isEcho = (draft: Draft, at: number): boolean => {
      const [previous, next] = [drafts[at - 1], drafts[at + 1]];
      const isTitle =
        next !== undefined && next.changes.length > 0 && draft.changes.length === 0 && draft.repeats(next);
      return isTitle || (previous !== undefined && draft.repeats(previous));
    };
    return drafts.filter((draft, at) => !isEcho(draft, at));
  }

  private readBlockStart(text: string): boolean {
    const header = parseHeader(text);
    if (header) {
      if (this.header) this.endBlock();
      this.beginBlock(header);
      return true;
    }
    const opening = parseOpening(text);
    if (opening && (this.header || opening.action)) {
      if (!this.header) {
        this.beginBlock(opening);
        this.current.noteMissingHeader(opening);
      }
      if (this.header) this.header.createsFirst = opening.createsFirst;
      this.body = new BodyReader((this.header ?? opening).action, opening.masksBraces);
      if (opening.closed) {
        this.body.push('}');
        this.endBlock();
      }
      return true;
    }
    if (!this.header) return false;
    if (isLandmark(text)) this.endBlock();
    else applyNote(this.header, text);
    return this.header !== undefined;
  }

  private beginBlock(header: Header): void {
    if (this.current.ended || (!header.drift && this.current.has(header))) this.startDraft();
    // A header with a planned action ends the section on changes outside Terraform.
    if (header.action && !header.drift) this.current.inDrift = false;
    this.header = header;
  }

  private endBlock(): void {
    const header = this.header as Header;
    const whole = this.body?.result !== undefined;
    if (!whole) this.body?.abandon();
    this.current.add(header, this.body);
    this.current.cutInside = whole ? undefined : header.address;
    this.header = this.body = undefined;
  }

  private endOutputs(): void {
    if (this.outputs) this.current.outputs = this.outputs.finish();
    this.outputs = undefined;
  }

  private readProse(text: string): void {
    const refreshed = REFRESH.exec(text)?.[1];
    const footer = FOOTER.exec(text);
    const ending = ENDINGS.find(([pattern]) => pattern.test(text))?.[1];
    const opens = INTRODUCTION.test(text) || DRIFT.test(text);
    const { ended, changes, introduced } = this.current;

    if (refreshed || opens) {
      if (ended || changes.length > 0) this.startDraft();
      if (refreshed) this.current.refreshed.set(refreshed, refreshedIdIn(text));
      else Object.assign(this.current, { introduced: true, inDrift: DRIFT.test(text) });
    } else if (footer) {
      if (ended) this.startDraft();
      this.current.footer = { add: Number(footer[1]), change: Number(footer[2]), destroy: Number(footer[3]) };
      this.current.targeted ||= onlyInvokes({ ...this.current.footer, invoke: Number(INVOKED.exec(text)?.[1] ?? 0) });
    } else if (ending) {
      if (text.startsWith('No ') && (ended || changes.length > 0)) this.startDraft();
      this.current.ending ??= ending;
    } else if (isPlanCommandSkippingRefresh(text)) {
      if (ended) this.startDraft();
      this.current.targeted = true;
    } else if (FENCE.test(text) && !ended && !introduced && changes.length > 0) {
      this.startDraft();
    }
    if (text === 'Changes to Outputs:') {
      this.current.noteOutputs(this.followsRefresh);
      this.outputs = new OutputsReader();
    }
    const invoked = INVOCATION.exec(text)?.[1];
    if (invoked) this.current.invocations.add(invoked);
    if (!RULE.test(text)) this.followsRefresh = Boolean(refreshed) || DATA_READ.test(text);
    if (FAILED.test(text)) this.current.errored = true;
    if (text.includes('Warning: Resource targeting is in effect')) this.current.targeted = true;
  }

  private startDraft(): void {
    checkLimit('plans', this.drafts.push(new Draft()));
  }
}
