import { hasPasswordShape, mentionsCredential } from '../mask/line.js';
import type { Mask } from '../mask/masker.js';
import { isPairValue, namesASecret } from '../mask/names.js';
import { hideCredentials, MASK } from '../mask/patterns.js';
import { memoized } from '../util/memoize.js';

/** `password = var.password` has no value in it, but `password = hunter2` in a heredoc has. */
const REFERENCE =
  /(?<![\w.-])(?:var|local|each|count|path|module|data|[a-z]{1,30}_\w{1,100})\.[a-z_][\w.[\]*-]{0,300}/g;
/** It names arguments and keys, and holds no value. */
const IGNORED_PATHS = /^ {0,40}ignore_changes {1,80}= \[[\w.,:/"[\] -]{0,1000}\]\r?$/;
const HEADER = /^ {0,40}[\w-]{1,200}(?: "[\w-]{1,200}"){0,2} {1,80}(?:= )?[{[]\r?$/;
const KEY = /([\w.-]{1,200})"? {0,80}[=:]/g;
/** A long run of letters and digits, such as a key or a line of a PEM block. */
const RANDOM_WORD = /[A-Za-z\d+/]{24,200}/;
// biome-ignore lint/suspicious/noTemplateCurlyInString: the masks take this for a variable, and let it be.
const VARIABLE = '${x}';
/** How far under `variable "password"` or `name = "TOKEN"` its value may stand. */
const MOST_LINES_TO_VALUE = 5;

export interface Masks {
  /** They hide all that is not known to be harmless, which in code is much that is. */
  readonly strict: readonly Mask[];
  /** They hide what the plan marks as sensitive. */
  readonly marked: readonly Mask[];
}

/** Hides secrets in lines of the user's code, which may have a password written into it. */
export class SourceMask {
  private readonly masks: Masks;
  private readonly secrets: readonly string[];
  private readonly valuesInFile = memoized(valuesOfSecrets);

  constructor(masks: Masks, secrets: ReadonlySet<string>) {
    this.masks = masks;
    this.secrets = [...secrets].filter((secret) => secret !== '');
  }

  /** Gives the function that masks one line of a file, or of what a patch makes of it. */
  within(file: string, patched = ''): (line: string) => string {
    const values = [this.valuesInFile(file), valuesOfSecrets(patched)];
    return (line) => {
      if (values.some((lines) => lines.has(line.trimEnd()))) return line.replace(/=.*/, `= ${MASK}`);
      const known = this.secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), line);
      const rest = this.masks.marked.reduce((masked, mask) => mask.text(masked), known);
      const strictly = (code: string): string => this.masks.strict.reduce((masked, mask) => mask.text(masked), code);
      const bare = rest.replace(REFERENCE, VARIABLE);
      return mayHoldSecret(rest, bare) && strictly(bare) !== bare ? strictly(rest) : rest;
    };
  }
}

/** `bare` is the line without its references. */
function mayHoldSecret(line: string, bare: string): boolean {
  const isOnlyCode =
    HEADER.test(line) ||
    IGNORED_PATHS.test(line) ||
    (bare !== line && !/["#]|\/[/*]/.test(line) && /^ *[\w-]+ +=/.test(line));
  if (isOnlyCode) return false;
  const keys = Array.from(bare.matchAll(KEY), ([, key = '']) => key);
  const values = bare.replace(/^ *[\w-]+ +=/, '');
  const hasRandomWord = /\d/.test(RANDOM_WORD.exec(values)?.[0] ?? '');
  return (
    keys.some(namesASecret) ||
    hideCredentials(bare) !== bare ||
    hasRandomWord ||
    hasPasswordShape(values) ||
    values.split(/\W/).some(mentionsCredential)
  );
}

/** The lines such as `default = "…"` whose secret is named in a line above them. */
function valuesOfSecrets(text: string): Set<string> {
  const lines = text.split('\n');
  const nameIn = (line: string): string | undefined =>
    /^\s*(?:variable|name|key) +(?:= )?"([^"]{1,200})"/.exec(line)?.[1];
  const found = new Set<string>();
  for (const [at, line] of lines.entries()) {
    const key = /^\s*(\w+) += "[^"$]/.exec(line)?.[1] ?? '';
    if (key !== 'default' && !isPairValue(key)) continue;
    const name = lines
      .slice(Math.max(at - MOST_LINES_TO_VALUE, 0), at)
      .map(nameIn)
      .findLast(Boolean);
    if (name && namesASecret(name)) found.add(line.trimEnd());
  }
  return found;
}
