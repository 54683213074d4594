import { parsePath } from '../plan/path.js';
import { asMasked } from './brand.js';
import { sizeOfBlob } from './encoded.js';
import { Mask } from './mask.js';
import type { ShownChange } from './masked.js';
import { HIDDEN, MASK } from './patterns.js';
import { type Place, placeAt, placeOfContent, placeOfItem, placeOfResource, placeUnder } from './place.js';
import { showPathFrom } from './show.js';

// What was masked by looser rules, and stored as text. The plan is gone, so only the place can tell what is secret.
// It does without schemas, which not every function carries, and so masks a little more than a new plan needs.

interface OldValues {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export interface MaskedAgain {
  readonly shown: ShownChange & { readonly inside?: readonly ShownChange[] };
  /** Masks a sentence, in which backticks enclose the paths and values of this attribute. */
  prose(text: string): string;
  /** A snippet is made from the path or the old value, and would do harm with a mask in it. */
  keepsSnippet(hcl: string): boolean;
}

export function maskAgain(old: OldValues & { readonly inside?: readonly OldValues[] }, type: string): MaskedAgain {
  const mask = new Mask(placeOfResource(type));
  const place = placeAt(mask.top, parsePath(old.path));
  const shown = maskValues(old, mask.top, mask);
  const inside = old.inside?.map((part) => maskValues(part, placeOfContent(place), mask));
  const paths = [old, ...(old.inside ?? [])]
    .map(({ path }, at) => [path, (at === 0 ? shown : inside?.[at - 1])?.path ?? ''] as const)
    .filter(([path, masked]) => path !== masked);
  const maskCode = (code: string): string => {
    const named = paths.reduce((rest, [path, masked]) => rest.replaceAll(path, () => masked), code);
    return named === code && /^(?:["[{…]|jsonencode\()/.test(code) ? maskLiteral(code, place, mask) : named;
  };
  return {
    shown: { ...shown, inside },
    prose: (text) => text.replace(/`([^`]*)`/g, (_, code) => `\`${maskCode(code)}\``),
    keepsSnippet: (hcl) => paths.length === 0 && (shown.before === old.before || hcl.startsWith('lifecycle')),
  };
}

function maskValues({ path, before, after }: OldValues, top: Place, mask: Mask): ShownChange {
  const isLine = /^line \d+$/.test(path);
  const steps = isLine ? [] : parsePath(path);
  const place = placeAt(top, steps);
  return {
    path: isLine ? asMasked(path) : showPathFrom(top, steps, mask),
    before: asMasked(maskLiteral(before, place, mask)),
    after: asMasked(maskLiteral(after, place, mask)),
  };
}

/** A string, which may have lost its end; a bare key; a number; a bracket. Bounded: a value has at most 240 characters. */
const TOKEN =
  /"((?:[^"\\]|\\.?){0,240})("?)( = )?|([\p{L}\p{N}_-]{1,240})(?: = |(?=…))|(?<!… |[\w.])(\d[\d.]{0,240})|jsonencode\(|[[\]{}]/gu;

/** A value as `show` writes it: HCL, with `…` where it was cut. */
function maskLiteral(literal: string, top: Place, mask: Mask): string {
  // With its start gone, nothing tells what is inside a string, or which name stood before it.
  if (literal.startsWith('…') && literal.length > 1) return `…${MASK}`;
  const around: Place[] = [];
  let place = top;
  return literal.replace(
    TOKEN,
    (token, content?: string, closer?: string, equals?: string, bare?: string, digits?: string) => {
      if (bare !== undefined || equals) {
        const key = bare ?? unescaped(content ?? '');
        place = placeUnder(around.at(-1) ?? top, key);
        return mask.key(key, place) === key ? token : `"${MASK}" = `;
      }
      if (digits !== undefined) return mask.number(digits, place);
      if (content !== undefined) return maskString(unescaped(content), Boolean(closer), place, mask);
      if (token === ']' || token === '}') place = around.pop() ?? top;
      else if (token === 'jsonencode(') place = placeOfContent(place);
      else {
        around.push(place);
        if (token === '[') place = placeOfItem(place);
      }
      return token;
    },
  );
}

function maskString(text: string, isClosed: boolean, place: Place, mask: Mask): string {
  // The word at a cut may be the start of a secret.
  const whole = isClosed ? text : text.slice(0, Math.max(text.lastIndexOf(' '), text.lastIndexOf('\n')) + 1);
  const masked = mask.text(whole.replaceAll(MASK, HIDDEN), place);
  if (masked === MASK) return sizeOfBlob(text) ?? MASK;
  return isClosed ? JSON.stringify(masked) : `${JSON.stringify(masked).slice(0, -1)}…`;
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };
const unescaped = (content: string): string => content.replace(/\\(.)/g, (whole, letter) => ESCAPES[letter] ?? whole);
