import { maskCodeLine, passwordsIn, withoutLiterals } from '../mask/code.js';
import type { Mask } from '../mask/mask.js';
import { MASK } from '../mask/patterns.js';
import { memoized } from '../util/memoize.js';

/** How far under `variable "password"` or `name = "TOKEN"` its value may stand. */
const MOST_LINES_TO_NAME = 5;

/** One line of the user's code, in the forms in which it may be shown. */
export interface SourceLine {
  readonly text: string;
  /** With no literal and no comment: for a line that no patch changes. */
  readonly outline: string;
  /** The words in it that look like passwords, though nothing calls them that. */
  passwords(): string[];
  /** It, or what a patch puts in its place, with only the known secrets masked. */
  masked(text?: string): string;
}

/** Hides secrets in the user's code, which may have a password written into any string or comment. */
export class SourceMask {
  private readonly masks: readonly Mask[];
  private readonly secrets: readonly string[];
  private readonly linesOf = memoized((file) => ({
    lines: file.split('\n'),
    outlines: withoutLiterals(file).split('\n'),
  }));

  /** `secrets` are texts in the code that turned out to be secret, though the plan does not hold them. */
  constructor(masks: readonly Mask[], secrets: ReadonlySet<string>) {
    this.masks = masks;
    this.secrets = [...secrets].filter((secret) => secret !== '');
  }

  /** `at` counts from 0. */
  line(file: string, at: number): SourceLine {
    const { lines, outlines } = this.linesOf(file);
    const [own = '', outline = ''] = [lines[at], outlines[at]];
    const above = lines.slice(Math.max(0, at - MOST_LINES_TO_NAME), at);
    return {
      text: own,
      outline: this.withoutKnown(outline),
      passwords: () => passwordsIn(own, outline),
      masked: (text = own) => maskCodeLine(this.withoutKnown(text), above),
    };
  }

  private withoutKnown(line: string): string {
    const rest = this.secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), line);
    return this.masks.reduce((masked, mask) => mask.marked(masked), rest);
  }
}
