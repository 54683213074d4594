import type { Fix, Safety } from '../fix/fix.js';
import type { SourceMask } from '../fix/source-mask.js';
import { locationOf, startOfLine, startOfNextLine } from '../source/syntax/lines.js';
import type { Range } from '../source/syntax/tree.js';
import { shorten } from '../util/shorten.js';
import { adviceOnFix } from './advice/patch.js';
import { type Card, printable, prose, type Span, type Tone, text } from './message.js';
import { diffParts } from './parts.js';
import { painted, type Screen, type Style, toTerminal } from './render/terminal.js';
import { count } from './words.js';

/** A fix with its unified diff, which is empty for a manual one. */
export interface ShownFix extends Fix {
  readonly patch: string;
  /** It is in the files now. */
  readonly written: boolean;
}

const TONES: Readonly<Record<Safety, Tone>> = { safe: 'good', review: 'medium', manual: 'low' };
const DIFF_STYLES: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '@': 'dim' };
const MOST_ATTRIBUTES = 5;
const LONGEST_LINE = 200;

export function fixJson(fix: ShownFix): object {
  const { addresses, verdict, safety, source, via, patch, written, declined } = fix;
  const { why, fix: advice } = adviceOnFix(fix);
  return {
    addresses,
    cause: verdict.cause,
    remedy: verdict.remedy.kind,
    safety,
    declined: declined ?? null,
    source: locationOf(source),
    via: via.map(locationOf),
    why: `${why} ${advice}`,
    patch: patch || null,
    written,
  };
}

/** Each cause with its lines, as a compiler shows them, and then its patch. `pathOf` leads from here to a file. */
export function fixesText(
  fixes: readonly ShownFix[],
  mask: SourceMask,
  pathOf: (file: string) => string,
  screen: Screen,
): string {
  const paint = (style: Style | undefined, raw: string): string => painted(style, raw, screen);
  const plain = (line: string): string => printable(shorten(line.replaceAll('\t', ' ').trimEnd(), LONGEST_LINE));

  function excerpt(place: Range, isSource: boolean, width: number, patch: string): string[] {
    const { file, start, end } = place;
    const [from, { line }] = [startOfLine(file, start), locationOf(place)];
    const raw = file.text.slice(from, startOfNextLine(file, start)).trimEnd();
    const isInPatch = patch.split('\n').some((changed) => changed.trimEnd() === `-${raw}`);
    const shown = plain(isInPatch ? raw : mask.line(file.text, line - 1).outline);
    const gutter = (label: string): string => paint('blue', `  ${label.padStart(width)} |`);
    const carets =
      ' '.repeat(start - from) + '^'.repeat(Math.max(Math.min(end - from, raw.length) - (start - from), 1));
    return [
      `${paint('blue', `  ${' '.repeat(width)}${isSource ? '-->' : 'via'}`)} ${printable(pathOf(file.path))}:${line}`,
      `${gutter(String(line))} ${shown}`,
      // Masking and escaping move the text, so the marks would point at the wrong part.
      ...(isSource && shown === raw ? [`${gutter('')} ${paint('yellow', carets)}`] : []),
    ];
  }

  const blocks = fixes.map((fix) => {
    const places = [fix.source, ...fix.via];
    const width = Math.max(...places.map((place) => String(locationOf(place).line).length));
    const lines = places.flatMap((place, at) => excerpt(place, at === 0, width, fix.patch));
    const diff = fix.patch
      .split('\n')
      .slice(0, -1)
      .map((line) =>
        `  ${paint(/^(?:---|\+\+\+) /.test(line) ? 'bold' : DIFF_STYLES[line.charAt(0)], plain(line))}`.trimEnd(),
      );
    const head = toTerminal({ title: [], cards: [cardOf(fix)] }, screen);
    return [head, ...lines, ...(diff.length > 0 ? ['', ...diff] : []), '', ''].join('\n');
  });
  return blocks.join('') + toTerminal({ title: summaryOf(fixes), cards: [] }, screen).trimEnd();
}

function cardOf(fix: ShownFix): Card {
  const {
    addresses: [address = '', ...others],
    attributes,
    verdict,
    safety,
  } = fix;
  const advice = adviceOnFix(fix);
  return {
    tone: TONES[safety],
    badge: safety,
    heading: [{ code: address }, `${others.length > 0 ? ` and ${others.length} more` : ''}: ${verdict.cause}`],
    parts: [...diffParts(attributes, MOST_ATTRIBUTES), text('Why', prose(advice.why)), text('Do', prose(advice.fix))],
  };
}

function summaryOf(fixes: readonly ShownFix[]): Span[] {
  if (fixes.length === 0) return ['Nothing to fix.'];
  const waiting = (safety: Safety): number => fixes.filter((fix) => fix.safety === safety && !fix.written).length;
  const written = fixes.filter((fix) => fix.written);
  const isAdoption = fixes.some(({ verdict: { remedy } }) => remedy.kind === 'adopt' && remedy.what === 'live');
  const flags = isAdoption ? '--write' : '--write --all';
  const sentences = [
    written.length > 0 && `Wrote ${count(written.length, 'patch', 'patches')}.`,
    written.some(({ init }) => init) && 'Run terraform init before the next plan.',
    waiting('safe') > 0 && `${count(waiting('safe'), 'safe patch', 'safe patches')}: apply with --write.`,
    waiting('review') > 0 && `${count(waiting('review'), 'patch', 'patches')} for review: apply with ${flags}.`,
    waiting('manual') > 0 && `${waiting('manual')} to do by hand.`,
  ];
  return [sentences.filter(Boolean).join(' ')];
}
