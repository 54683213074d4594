import { asMasked } from './brand.js';
import { isAction, isClosedToken, isCount } from './grammar.js';
import type { Masked } from './masked.js';
import { readsAsName } from './name-shape.js';
import { namesASecret } from './names.js';
import { HIDDEN, hideCredentials } from './patterns.js';

const MOST_CHARACTERS = 600;
const MASKED = '(masked)';

/** From an opening quote to its closing one, or to the end of the line. An apostrophe inside a word is neither. */
const QUOTED = /(?<!\w)(["'`]).{0,2400}?(?:\1(?!\w)|$)/gm;
/** What a provisioner's command printed, and the lists and maps that Go prints. Bounded: by four times `MOST_CHARACTERS`. */
const ECHOED = /(?<=\bOutput:\s)\s*\S.*|\{.*\}|\[(?!\d{0,4}\])[^\]]*\]/gs;
/** A word, between the brackets and the punctuation around it. Bounded: as the error is. */
const WORD = /^(\({0,4})(.*?)([).,:;]{0,4})$/s;

/** `InvalidParameterValue`. `CorrectHorseBattery` has neither such a beginning nor such an ending. */
const ERROR_CODE =
  /^(?:(?:Invalid|NoSuch|Missing|Malformed|Unauthorized|Unsupported|Insufficient|TooMany|Expired)[A-Za-z.]{0,60}|(?:[A-Z][A-Za-z.]{0,60})?(?:Exception|Error|Fault|Failure|Failed|NotFound|Exists|Exceeded|Denied|InUse|Violation|Conflict|Forbidden))$/;
/** The word after one of these is the value that was refused, unless the sentence just goes on. */
const ANNOUNCES_VALUE = /^(?:values?|got|given|received|input|string|key|near|=|--?\w.*)$/i;
const GOES_ON = new Set(
  `is was are were be been has have had does do did must should can cannot could may will would not no too only
  for of in to at with without from on by as into over under after before between during than
  and or but if when while since unless because the a an this that these which it its
  invalid required expired failed variable`.split(/\s+/),
);

interface Word {
  readonly lead: string;
  readonly core: string;
  readonly trail: string;
}

/**
 * An apply's error, fit to be stored. An apply arrives without the plan that says what is secret, so the provider's
 * sentences are shown, and every place in them where a value is echoed is masked.
 */
export function maskError(error: string): Masked {
  const start = error.slice(0, 4 * MOST_CHARACTERS).replaceAll(MASKED, HIDDEN);
  const text = hideCredentials(start).replace(QUOTED, HIDDEN).replace(ECHOED, HIDDEN);
  const words = (text.match(/\S+/g) ?? []).map((word): Word => {
    const [, lead = '', core = '', trail = ''] = WORD.exec(word) ?? [];
    return { lead, core, trail };
  });
  let at = -1;
  const masked = text
    .replace(/\S+/g, (word) => {
      const { lead, trail } = words[++at] as Word;
      return isShown(words, at) ? word : lead + HIDDEN + trail;
    })
    .replace(/\(\ufffc\)|\ufffc(?: \ufffc){0,1000}/g, MASKED);
  return asMasked(masked.length > MOST_CHARACTERS ? `${masked.slice(0, MOST_CHARACTERS)}…` : masked);
}

function isShown(words: readonly Word[], at: number): boolean {
  const { core } = words[at] as Word;
  if (/^[-=<>]{0,2}$/.test(core) || ERROR_CODE.test(core) || GOES_ON.has(core)) return true;
  if (isAnnounced(words, at)) return false;
  if (
    isClosedToken(core) ||
    isCount(core) ||
    (/^[a-z\d_]{1,80}\.[a-z_]{1,80}(?:\[\d{1,4}\])?$/.test(core) && readsAsName(core.replace(/\[.*/, '')))
  )
    return true;
  // The AWS SDK's `operation error RDS: ModifyDBInstance,`.
  if (words[at - 3]?.core === 'operation' && /^[A-Z][A-Za-z]{3,60}$/.test(core)) return true;
  if (isAction(core)) return words[at - 1]?.core === 'perform';
  const isProse = /^[\p{L}_'-]{1,200}$|^[A-Z]{1,5}\d$/u.test(core) && readsAsName(core.replace("'", ''));
  return isProse && !standsAlone(words, at);
}

/** `got sunshine`, `password: sunshine`, `the password is sunshine`. */
function isAnnounced(words: readonly Word[], at: number): boolean {
  const { core = '', trail = '' } = words[/^(?:is|was|of)$/.test(words[at - 1]?.core ?? '') ? at - 2 : at - 1] ?? {};
  return !ERROR_CODE.test(core) && !/[.,;]/.test(trail) && (ANNOUNCES_VALUE.test(core) || namesASecret(core));
}

/** It is no part of a sentence, or is what one is about: `(sunshine)`, `refused: sunshine`, `sunshine is too short`. */
function standsAlone(words: readonly Word[], at: number): boolean {
  const [before, { lead, trail }, next] = [words[at - 1], words[at] as Word, words[at + 1]];
  if (lead !== '' && trail.startsWith(')')) return true;
  const startsClause = before === undefined || before.trail.endsWith(':');
  return startsClause && trail !== ':' && (trail !== '' || next === undefined || /^(?:is|was|does)$/.test(next.core));
}
