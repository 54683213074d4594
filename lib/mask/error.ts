import { asMasked } from './brand.js';
import type { Masked } from './masked.js';
import { namesASecret } from './names.js';
import { HIDDEN, hideCredentials } from './patterns.js';
import { maskTerm } from './terms.js';
import { Trust } from './trust.js';

const MOST_CHARACTERS = 600;
const MASKED = '(masked)';

/** From an opening quote to its closing one, or to the end of the line. An apostrophe inside a word is neither. */
const QUOTED = /(?<!\w)(["'`]).{0,2400}?(?:\1(?!\w)|$)/gm;

/** A word, between the brackets and the punctuation around it. */
const WORD = /^([([]{0,4})(.*?)([)\].,:;]{0,4})$/s;

/**
 * The codes of errors and the names of attributes, which free text would not show: `InvalidParameterValue`,
 * `master_password`. `CorrectHorseBattery` has neither their beginnings nor their endings.
 */
const ERROR_CODE =
  /^(?:(?:Invalid|NoSuch|Missing|Malformed|Unauthorized|Unsupported|Insufficient|TooMany|Expired)[A-Za-z.]{0,60}|[A-Z][A-Za-z.]{0,60}(?:Exception|Error|Fault|Failure|Failed|NotFound|Exists|Exceeded|Denied|InUse|Violation|Conflict))$/;
const ATTRIBUTE = /^(?:master|admin|administrator|client|auth|login|user)_?(?:user_?)?(?:password|secret|token)$/i;

/**
 * An apply's error, fit to be stored. Providers quote the values that they reject, and an apply arrives without
 * the plan that says which are secret: so all that is quoted goes, and so does every word that could be a value.
 */
export function maskError(error: string): Masked {
  const start = error.slice(0, 4 * MOST_CHARACTERS).replaceAll(MASKED, HIDDEN);
  let previous = '';
  let isAssigned = false;
  const masked = hideCredentials(start)
    .replace(QUOTED, HIDDEN)
    .replace(/\S+/g, (word) => {
      const [, lead = '', core = '', trail = ''] = WORD.exec(word) ?? [];
      if (word === '=' || word === ':') {
        isAssigned = namesASecret(previous);
        return word;
      }
      previous = core;
      const isCode = ERROR_CODE.test(core);
      const shown = isAssigned ? HIDDEN : isCode || ATTRIBUTE.test(core) ? core : maskTerm(core, Trust.text);
      // The word after `password:` or `--token` is the secret, however plain.
      isAssigned = !isCode && namesASecret(core) && (trail === ':' || core.startsWith('-')) && !core.includes('=');
      return lead + shown + trail;
    })
    .replaceAll(HIDDEN, MASKED);
  return asMasked(masked.length > MOST_CHARACTERS ? `${masked.slice(0, MOST_CHARACTERS)}…` : masked);
}
