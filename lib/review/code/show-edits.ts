import { structuredPatch } from 'diff';
import { SourceMask } from '../../fix/source-mask.js';
import type { Mask } from '../../mask/mask.js';
import { MASK } from '../../mask/patterns.js';
import { FREE_TEXT, isSecretPlace, placeAt } from '../../mask/place.js';
import type { Difference } from '../../plan/diff/differences.js';
import { contains } from '../../plan/value.js';
import { locationOf } from '../../source/syntax/lines.js';
import type { Range } from '../../source/syntax/tree.js';
import { shorten } from '../../util/shorten.js';
import type { Behind, BranchEdit, ShownBranchEdit } from './behind.js';

const CONTEXT_LINES = 2;
/** Files that differ in more lines are named, and not shown. */
const MOST_EDITS = 1000;
const LONGEST_LINE = 2000;

/** What is known of a file, by its path from the root module's folder. */
export interface Files {
  /** Every reader of the repository can read it, and people wrote it in HCL. */
  isShared(path: string): boolean;
  fromTop(path: string): string;
}

/** Shows the lines that an edit changes, and of those around them no literal and no comment. */
export class EditViewer {
  private readonly files: Files;
  private readonly sourceMasks = new Map<Mask, SourceMask>();
  private readonly shown = new Map<Mask, Map<string, ShownBranchEdit | undefined>>();

  constructor(files: Files) {
    this.files = files;
  }

  show(values: readonly { readonly code?: Behind; readonly difference?: Difference }[], mask: Mask): ShownBranchEdit[] {
    const edits = new Map<string, BranchEdit>();
    for (const { code, difference } of values) {
      for (const edit of code?.edits ?? []) {
        const key = JSON.stringify([edit.path, edit.head?.start, edit.base?.start]);
        const isSecret = edit.isSecret || edits.get(key)?.isSecret || (difference && holdsSecret(difference, mask));
        edits.set(key, { ...edit, isSecret });
      }
    }
    // Thousands of instances may have one edit behind them.
    const shown = this.shown.get(mask) ?? new Map<string, ShownBranchEdit | undefined>();
    this.shown.set(mask, shown);
    return [...edits].flatMap(([place, edit]) => {
      const key = `${place}${Boolean(edit.isSecret)}`;
      if (!shown.has(key)) shown.set(key, this.showEdit(edit, mask));
      return shown.get(key) ?? [];
    });
  }

  /** Undefined where the lines are the same, and only what they refer to is not: that is an edit of its own. */
  private showEdit(edit: BranchEdit, mask: Mask): ShownBranchEdit | undefined {
    const file = this.files.fromTop(edit.path);
    const [base, head] = [edit.base, edit.head].map((range) => range && this.sideOf(range, edit, mask));
    if ([edit.base, edit.head].some((range) => range?.file.text.includes('\0'))) return { file, lines: [] };
    const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
    const hunks = structuredPatch('', '', base?.text ?? '', head?.text ?? '', '', '', options)?.hunks;
    if (!hunks || (!base && !head)) return { file, lines: [] };
    const lines = hunks.flatMap(({ oldStart, newStart, lines: own }, at) => {
      let [old, planned] = [oldStart - 1, newStart - 1];
      const shown = own.flatMap((line) => {
        if (line.startsWith('-')) return `-${base?.changed(old++)}`;
        if (line.startsWith('+')) return `+${head?.changed(planned++)}`;
        old++;
        return ` ${head?.outline(planned++)}`;
      });
      return at === 0 ? shown : [' …', ...shown];
    });
    const line = head && head.first + Math.max(0, (hunks[0]?.newStart ?? 1) - 1) + 1;
    return hunks.length > 0 ? { file, line, lines: lines.map((one) => shorten(one, LONGEST_LINE)) } : undefined;
  }

  private sideOf(range: Range, { isSecret, path }: BranchEdit, mask: Mask): WholeLines {
    const { text, dialect } = range.file;
    const all = text.split(/\r?\n/);
    const first = locationOf(range).line - 1;
    const last = locationOf({ ...range, start: Math.max(range.start, range.end - 1) }).line;
    const source = this.sourceMasks.get(mask) ?? new SourceMask([mask], new Set());
    this.sourceMasks.set(mask, source);
    const outline = (at: number): string => (dialect === 'template' ? '…' : source.line(text, first + at).outline);
    const asFreeText = mask.lines(all, FREE_TEXT);
    const changed = (at: number): string => {
      if (isSecret) return dialect === 'template' ? MASK : outline(at);
      const isShared = dialect === 'hcl' && this.files.isShared(path);
      return isShared ? source.line(text, first + at).masked() : asFreeText(first + at);
    };
    return {
      first,
      text: `${all.slice(first, last).join('\n')}\n`,
      changed: (at) => changed(at).trimEnd(),
      outline: (at) => outline(at).trimEnd(),
    };
  }
}

/** The whole lines of a range. They are counted from `first`, which counts from 0 in the file. */
interface WholeLines {
  readonly first: number;
  readonly text: string;
  changed(at: number): string;
  outline(at: number): string;
}

/** The old value of a password is in no plan, so no mask knows it. */
const holdsSecret = ({ path, before, after }: Difference, mask: Mask): boolean =>
  isSecretPlace(placeAt(mask.top, path)) || contains(before, 'sensitive') || contains(after, 'sensitive');
