import type { Advice } from '../diagnose/model.js';
import { asMasked } from './brand.js';
import { sizeOfBlob } from './encoded.js';
import { maskError } from './error.js';
import type { ShownChange } from './masked.js';
import { Mask } from './masker.js';
import { isPairName, isPairValue, trustAt, trustUnder } from './names.js';
import { HIDDEN, MASK } from './patterns.js';
import { Trust } from './trust.js';

/** Raise this when masking gets stricter, so that what was stored under looser rules is masked again. */
export const MASKING_VERSION = 3;

interface Stored {
  readonly advice: Advice;
  readonly attribute?: ShownChange & { readonly inside?: readonly ShownChange[]; readonly masking?: number };
  readonly evidence: { readonly error?: string };
}

const mask = new Mask();

/** Masks a stored attribute, its advice and its error by today's rules. The plan is gone, so only shapes and names can tell. */
export function maskStored<Item extends Stored>(item: Item): Item {
  const { attribute, advice } = item;
  const { error } = item.evidence;
  const evidence = error === undefined ? item.evidence : { ...item.evidence, error: maskError(error) };
  if (!attribute || isMaskedEnough(attribute, advice)) return { ...item, evidence };

  const trust = trustAt(namesIn(attribute.path));
  const shown = maskChange(attribute, trust);
  const inside = attribute.inside?.map((part) =>
    maskChange(
      part,
      namesIn(part.path).reduce<Trust>((around, name) => trustUnder(name, around), trust),
    ),
  );
  const maskCode = (span: string, code: string): string => {
    if (shown.path !== attribute.path && code.includes(attribute.path))
      return span.replace(attribute.path, () => shown.path);
    return /^(?:["[{]|jsonencode\()/.test(code) ? `\`${maskLiteral(code, trust)}\`` : span;
  };
  const maskProse = (prose: string): string => prose.replace(/`([^`]*)`/g, maskCode);
  // A snippet is made from the path or the old value, and would do harm with a mask in it.
  const quotesValue = shown.before !== attribute.before && !advice.hcl?.startsWith('lifecycle');
  const hcl = quotesValue || shown.path !== attribute.path ? undefined : advice.hcl;
  return {
    ...item,
    evidence,
    attribute: { ...attribute, ...shown, inside },
    advice: { ...advice, why: maskProse(advice.why), fix: maskProse(advice.fix), hcl },
  };
}

/**
 * Masking again hides harmless values too, since the names beside them are gone. Version 2 differs only in that it
 * could take `user:Password` for an IAM action, so what has nothing of that shape is left alone.
 */
function isMaskedEnough(attribute: NonNullable<Stored['attribute']>, advice: Advice): boolean {
  if (attribute.masking === 2) return !/[a-z\d-]:[A-Z]/.test(JSON.stringify([attribute, advice]));
  return attribute.masking === MASKING_VERSION;
}

const namesIn = (path: string): string[] => path.split(/[.[\]"]/).filter((step) => !/^\d*$/.test(step));

const maskChange = ({ path, before, after }: ShownChange, trust: Trust): ShownChange => ({
  path: asMasked(path.replace(/[^.[\]"]+/g, (step) => maskText(step, Trust.name))),
  before: asMasked(maskLiteral(before, trust)),
  after: asMasked(maskLiteral(after, trust)),
});

const maskText = (text: string, trust: Trust): string =>
  mask.text(text.replaceAll(MASK, HIDDEN), trust).replaceAll(HIDDEN, MASK);

/** A string, which may have lost its end, or a bare key. Bounded: a stored value has at most 240 characters. */
const STRING_OR_KEY = /"((?:[^"\\]|\\.?){0,240})("?)( = )?|([\p{L}\p{N}_-]{1,240}) = /gu;

/** A value as the first release wrote it: HCL, with `…` where it was cut. */
function maskLiteral(literal: string, around: Trust): string {
  // With its start gone, nothing tells what is inside a string, or which name stood before it.
  if (literal.startsWith('…') && literal.length > 1) return `…${MASK}`;
  let key = '';
  let pairName = '';
  return literal.replace(
    STRING_OR_KEY,
    (_, content: string | undefined, closer, equals, bareKey: string | undefined) => {
      if (bareKey !== undefined || equals) {
        key = bareKey ?? content ?? '';
        return bareKey === undefined ? `"${maskText(key, Trust.name)}" = ` : `${maskText(key, Trust.name)} = `;
      }
      const text = unescaped(content ?? '');
      if (isPairName(key)) pairName = text;
      const name = isPairValue(key) && pairName ? pairName : key;
      // The word at a cut may be the start of a secret.
      const whole = closer ? text : text.slice(0, Math.max(text.lastIndexOf(' '), text.lastIndexOf('\n')) + 1);
      const masked = maskText(whole, name ? trustUnder(name, around) : around);
      if (masked === MASK) return sizeOfBlob(text) ?? MASK;
      return closer ? JSON.stringify(masked) : `${JSON.stringify(masked).slice(0, -1)}…`;
    },
  );
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };
const unescaped = (content: string): string => content.replace(/\\(.)/g, (whole, letter) => ESCAPES[letter] ?? whole);
