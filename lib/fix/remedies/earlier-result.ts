import { secondsIn } from '../../inspect/purpose.js';
import { documentIn } from '../../plan/json/lossless.js';
import { stringsIn, type Value } from '../../plan/value.js';
import { volatileCall } from '../../source/origin.js';
import { bornAs, type Traced, textIn } from '../../source/traced.js';

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const DATE_FIELDS = ['YYYY', 'MM', 'DD', 'hh', 'mm', 'ss'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
/** They change nothing of the text that passes through them. */
const VERBATIM = new Set(['jsonencode', 'yamlencode', 'format', 'join', 'templatefile', 'coalesce', 'try']);

/** Works back from a value in the state to what the call at the end of its route gave. Undefined if it cannot be sure. */
export function resultBehind(route: readonly Traced[], value: Value): string | undefined {
  let text: string | undefined = stringsIn(documentIn(value) ?? value).join('\n');
  for (const [at, traced] of route.entries()) {
    const call = volatileCall(traced);
    if (call) return onlyMatch(text, call.name === 'uuid' ? UUID : TIME);
    text = undone(traced, route[at + 1] as Traced, text);
    if (text === undefined) return undefined;
  }
  return undefined;
}

function onlyMatch(text: string, pattern: RegExp): string | undefined {
  const matches = new Set(text.match(pattern));
  return matches.size === 1 ? [...matches][0] : undefined;
}

/** A text that holds the value of `part`, from one that holds the value which is made of it. */
function undone(traced: Traced, part: Traced, text: string): string | undefined {
  const expression = bornAs(traced);
  const inputs = traced.inputs?.() ?? [];
  if (traced.members || (expression?.kind === 'call' && VERBATIM.has(expression.name))) return text;
  if (expression?.kind === 'template') {
    const texts = inputs.map(textIn);
    const [before, after] = [texts.slice(0, inputs.indexOf(part)), texts.slice(inputs.indexOf(part) + 1)];
    const [start, end] = [before, after].map((side) => (side.includes(undefined) ? '' : side.join(''))) as [
      string,
      string,
    ];
    return text.startsWith(start) && text.endsWith(end) ? text.slice(start.length, text.length - end.length) : text;
  }
  if (expression?.kind !== 'call') return undefined;
  const [first, second] = inputs.map(textIn);
  if (expression.name === 'formatdate' && first) return unformatted(first, text);
  if (expression.name === 'timeadd' && second) return earlierBy(second, onlyMatch(text, TIME));
  return undefined;
}

/** For the formats in which times get into names and tags: numbers, and names such as `Mar` and `Wed`. */
function unformatted(format: string, text: string): string | undefined {
  const tokens = format.match(/'[^']*'|Y+|M+|D+|h+|m+|s+|Z+|E+|[^']/g) ?? [];
  const patterns = tokens.map((token) => {
    if (DATE_FIELDS.includes(token)) return `(\\d{${token.length}})`;
    if (token === 'MMM') return `(${MONTHS.join('|')})`;
    if (token === 'EEE') return '[A-Z][a-z]{2}';
    if (token.startsWith('Z')) return '(?:Z|UTC|\\+00:?00)';
    return token.replaceAll("'", '').replace(/[^\w\s]/g, '\\$&');
  });
  // Bounded: every piece of the pattern has a fixed length.
  const matches = [...text.matchAll(new RegExp(`(?<!\\d)${patterns.join('')}(?!\\d)`, 'g'))];
  const fields = tokens.map((token) => (token === 'MMM' ? 'MM' : token)).filter((token) => DATE_FIELDS.includes(token));
  const [year, month = '01', day = '01', hour = '00', minute = '00', second = '00'] = DATE_FIELDS.map((field) =>
    fields.includes(field) ? matches[0]?.[fields.indexOf(field) + 1] : undefined,
  );
  const monthNumber = MONTHS.includes(month) ? String(MONTHS.indexOf(month) + 1).padStart(2, '0') : month;
  const time = `${year}-${monthNumber}-${day}T${hour}:${minute}:${second}Z`;
  return matches.length === 1 && !Number.isNaN(Date.parse(time)) ? time : undefined;
}

function earlierBy(duration: string, time: string | undefined): string | undefined {
  const date = new Date(Date.parse(time ?? '') - secondsIn(duration) * 1000);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString().replace('.000', '');
}
