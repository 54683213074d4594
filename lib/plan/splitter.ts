import { LOG_ENTRY_START, logSelectors, textOfEntry } from './json/log.js';
import { parseObject, stringIn } from './json/lossless.js';
import { JsonScanner, type Selector } from './json/scanner.js';
import { Selection } from './json/selection.js';
import { checkLimit, LIMITS, Refusal } from './refusal.js';
import { LearnedPrefix } from './text/learned-prefix.js';
import { SplitComments } from './text/split-comments.js';
import { type Line, unwrap } from './text/unwrap.js';
import type { UnitReader } from './unit.js';
import type { Units } from './units.js';

const NEWLINE = 0x0a;
/** A line that has grown this long is looked at before it ends, so that a JSON plan is never held whole. */
const LONG_LINE_BYTES = 2 ** 14;
/** The keys that a plan, a state or `version -json` can begin with, in the tool's order or sorted. */
const FIRST_KEY =
  /^\s*"(?:format_version|terraform_version|applyable|checks|complete|configuration|errored|planned_values|resource_changes|variables|platform|meta|encrypted_data|version)"\s*:/;
/** The first key of a line of a `-json` stream, of a JSON `TF_LOG`, or of Terragrunt's JSON log. */
const MESSAGE_START = /^\{\s*"(?:@\w+|time|level|type)"/;
const LIST_START = /^\[\s*(?:[{"]|$)/;
const ATLANTIS_PROJECT = /^### \d+\. (?:project: `([^`]+)` )?dir: `([^`]+)` workspace: `([^`]+)`/;

interface OpenDocument {
  readonly scanner: JsonScanner;
  readonly selection: Selection;
  readonly reader: UnitReader;
}

/** Cuts a file into lines and JSON documents, and hands each to the reader of its unit. */
export class Splitter {
  hasContent = false;
  lineCount = 0;
  private readonly comments = new SplitComments((line) => this.pushWhole(line));
  private readonly prefix = new LearnedPrefix();
  private held: Buffer[] = [];
  private heldBytes = 0;
  /** Each line is a JSON message, also where the text inside them is in the middle of a resource block. */
  private beganWithMessage = false;
  private project: string | undefined;
  /** A `{` on a line of its own, until the next line shows whether it opens a plan. */
  private brace: Line | undefined;
  private document: OpenDocument | undefined;
  /** The document's bytes go to its scanner as they are, with no prefixes to take off. */
  private direct = false;

  private readonly units: Units;
  /** Reads the text inside a log that comes as JSON. It has no such splitter itself, so nesting ends there. */
  private readonly inner: Splitter | undefined;

  constructor(units: Units, isInner = false) {
    this.units = units;
    this.inner = isInner ? undefined : new Splitter(units, true);
  }

  push(chunk: Buffer): void {
    let at = 0;
    while (at < chunk.length) {
      if (this.direct) {
        at = this.feed(chunk, at);
        continue;
      }
      const end = chunk.indexOf(NEWLINE, at);
      if (end < 0) {
        this.hold(chunk.subarray(at));
        return;
      }
      if (this.heldBytes === 0) this.pushRaw(chunk.toString('utf8', at, end));
      else this.pushRaw(this.release(chunk.subarray(at, end)).toString());
      at = end + 1;
    }
  }

  finish(): void {
    if (this.heldBytes > 0) this.pushRaw(this.release().toString());
    this.comments.flush();
    this.inner?.finish();
    if (this.document || (this.brace && this.lineCount === 1)) {
      throw new Refusal({ reason: 'truncated', part: 'json' });
    }
  }

  private hold(part: Buffer): void {
    const wasShort = this.heldBytes < LONG_LINE_BYTES;
    this.held.push(part);
    this.heldBytes += part.length;
    checkLimit('pieceBytes', this.heldBytes);
    if (!wasShort || this.heldBytes < LONG_LINE_BYTES || this.document) return;

    const line = unwrap(Buffer.concat(this.held, LONG_LINE_BYTES).toString());
    if (!line || !this.opensDocument(line)) return;
    this.comments.flush();
    const bytes = this.release();
    this.open(line);
    this.direct = true;
    this.push(bytes.subarray(bytes.indexOf(line.text.trimStart().slice(0, 2))));
  }

  private release(last?: Buffer): Buffer {
    const bytes = Buffer.concat(last ? [...this.held, last] : this.held);
    this.held = [];
    this.heldBytes = 0;
    return bytes;
  }

  private pushRaw(raw: string, unit?: string): void {
    const parts = raw.includes('\r') ? partsBetweenReturns(raw) : [raw];
    this.lineCount += parts.length;
    checkLimit('lines', this.lineCount);
    for (const part of parts) {
      if (unit === undefined) this.comments.push(part);
      else this.pushWhole(part, unit);
    }
  }

  private pushWhole(raw: string, unit?: string): void {
    const line = unwrap(raw);
    if (line) this.pushLine(unit === undefined ? this.prefix.strip(line) : { ...line, unit, prefixed: true });
  }

  private pushLine(line: Line): void {
    const { text } = line;
    if (this.brace && text.trim() !== '') {
      if (FIRST_KEY.test(text) || (!this.hasContent && /^\s*"/.test(text)))
        this.open(this.brace).scanner.feed(Buffer.from('{'));
      this.brace = undefined;
    }
    if (this.document) {
      this.pushDocumentLine(line);
      return;
    }

    const reader = this.readerOf(line);
    const start = text.trimStart();
    const isWholeMessage = text.startsWith('{"@level"') || (this.beganWithMessage && !line.prefixed);
    if (start.startsWith('{') && (isWholeMessage || !reader.insideValue)) {
      if (start.trimEnd() === '{') {
        this.brace = line;
        return;
      }
      if (this.pushMessage(start, line)) return;
    }
    if (this.opensDocument(line)) {
      this.open(line);
      this.pushDocumentLine(line);
      return;
    }
    this.hasContent ||= start !== '';
    const [, project, folder, workspace] = ATLANTIS_PROJECT.exec(text) ?? [];
    if (folder) this.project = project ?? (workspace === 'default' ? folder : `${folder}/${workspace}`);
    reader.pushLine(line);
  }

  /** Returns whether the line is a JSON message or an entry of a JSON log. */
  private pushMessage(text: string, line: Line): boolean {
    const isMessage = MESSAGE_START.test(text);
    if (!isMessage && !LOG_ENTRY_START.test(text)) return false;
    const message = parseObject(text);
    const logged = message && !('@level' in message) ? textOfEntry(message) : undefined;
    if (!isMessage && logged === undefined) return false;
    this.beganWithMessage ||= !this.hasContent;
    this.hasContent = true;
    if (typeof message?.msg === 'string') {
      const unit = stringIn(message.prefix ?? message['working-dir']) ?? line.unit;
      for (const inner of message.msg.split('\n')) this.pushRaw(inner, unit);
    } else if (logged !== undefined) {
      this.inner?.push(Buffer.from(logged));
    } else if (message) {
      this.readerOf(line).pushMessage(message, text);
    } else if (text.includes('"terraform.ui"') || text.includes('"tofu.ui"')) {
      this.readerOf(line).noteDamagedMessage();
    }
    return true;
  }

  private opensDocument(line: Line): boolean {
    const start = line.text.trimStart().slice(0, 200);
    if (start.startsWith('[')) return !this.hasContent && this.inner !== undefined && LIST_START.test(start);
    const isMessage = MESSAGE_START.test(start) || LOG_ENTRY_START.test(start);
    if (!/^\{\s*"/.test(start) || isMessage || this.readerOf(line).insideValue) return false;
    return !this.hasContent || FIRST_KEY.test(start.slice(1));
  }

  private open(line: Line): OpenDocument {
    const selection = new Selection(this.units.options);
    const scanner = new JsonScanner(this.selectorFor(line, selection));
    this.hasContent = true;
    this.document = { selection, scanner, reader: this.readerOf(line) };
    return this.document;
  }

  /** A document may be a plan or a log, and only its keys tell which. */
  private selectorFor({ text }: Line, { selector }: Selection): Selector {
    const log = logSelectors((logged) => this.inner?.push(Buffer.from(logged)));
    return text.trimStart().startsWith('[') ? log.list : { ...selector, keys: { ...log.keys, ...selector.keys } };
  }

  private pushDocumentLine(line: Line): void {
    const bytes = Buffer.from(`${line.text}\n`);
    let end = this.feed(bytes, 0);
    // Plans that are written one after the other may share a line.
    while (!this.document && this.opensDocument({ ...line, text: bytes.toString('utf8', end, end + 200) })) {
      this.open({ ...line, text: '{' });
      end = this.feed(bytes, end);
    }
    if (this.document) this.direct = !line.prefixed && !this.comments.isActive;
    else if (end < bytes.length - 1) this.pushLine({ ...line, text: bytes.toString('utf8', end, bytes.length - 1) });
  }

  private feed(chunk: Buffer, from: number): number {
    const { scanner, selection, reader } = this.document as OpenDocument;
    const end = scanner.feed(chunk, from);
    if (scanner.done) {
      this.document = undefined;
      this.direct = false;
      this.units.addDocument(selection, reader);
    }
    return end;
  }

  private readerOf(line: Line): UnitReader {
    return this.units.readerOf(line.unit ?? this.project);
  }
}

/** A carriage return ends a line, or lets the next write over it. */
function partsBetweenReturns(raw: string): string[] {
  const parts = raw.split('\r', LIMITS.lines + 1);
  return parts.slice(0, Math.max(0, parts.findLastIndex(Boolean)) + 1);
}
