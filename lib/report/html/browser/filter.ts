import { rankOf } from '../../../diagnose/model.js';
import { matchesWildcard } from '../../../util/wildcard.js';
import { plainText, printable } from '../../message.js';
import { type PageData, type PageEntry, type PageFinding, type PageStack, STATUS_TAGS } from '../page-data.js';
import type { View } from './view.js';

export interface FilterMatch {
  readonly stack: PageStack;
  readonly entry: PageEntry;
  /** Those of the entry's findings that pass the filter themselves. */
  readonly findings: readonly PageFinding[];
}

export interface FilterResult {
  /** The stacks that pass the filter by their names alone, whatever their findings are. */
  readonly stacks: readonly PageStack[];
  /** Worst first. A group with rivals in several stacks is here once for each. */
  readonly matches: readonly FilterMatch[];
  /** The typed words that were taken for the names of stacks. */
  readonly stackWords: readonly string[];
}

/** Ways for a word to name stacks, strictest first: `team-a` is a whole folder, or else a part of `team-a-prod`. */
const isFolderOf = (name: string, word: string): boolean => `/${name}/`.includes(`/${word.replace(/^\/|\/$/g, '')}/`);
const isPartOf = (name: string, word: string): boolean => isFolderOf(asFolders(name), asFolders(word));
const fitsPattern = (name: string, word: string): boolean => word.includes('*') && matchesWildcard(word, name);
const asFolders = (text: string): string => text.replace(/[-_. ]/g, '/');

const isInFolder = (name: string, folder: string): boolean =>
  folder.endsWith('/') ? name.startsWith(folder) : name === folder;

const normalised = (text: string): string => printable(text).toLowerCase().replace(/\s+/g, ' ').trim();

const searchTexts = new WeakMap<PageFinding, string>();

/** All that the page prints of a finding outside its card, and the names that its card holds. */
function searchable(finding: PageFinding, { statuses, fix }: PageEntry, { fixes }: PageData): string {
  const known = searchTexts.get(finding);
  if (known !== undefined) return known;
  const { id, address, heading, ids, names, terms } = finding;
  const tags = [statuses[0], ...statuses.flatMap((status) => STATUS_TAGS[status] ?? [])];
  const fixTitle = (fix && fixes.find((one) => one.id === fix.id)?.title) ?? [];
  const text = normalised(
    [id, address, plainText(heading), ids, plainText(fixTitle), ...tags, ...names, ...terms].join(' '),
  );
  searchTexts.set(finding, text);
  return text;
}

/** Open ones come first, then muted ones, then resolved ones. */
const weightOf = ({ statuses: [status], severity }: PageEntry): number =>
  status === 'open' ? 1 + rankOf(severity) : status === 'muted' ? 0 : -1;

const worstFirst = ({ entry: one }: FilterMatch, { entry: other }: FilterMatch): number =>
  weightOf(other) - weightOf(one) || other.findings.length - one.findings.length || one.group - other.group;

/** Applies every filter but the status, which the totals are told apart by. */
export function select(page: PageData, view: View): FilterResult {
  const { stackWords, inStacks, terms, texts } = readWords(page, normalised(view.text ?? ''));
  const candidates = page.stacks.filter(
    (stack) => (!view.folder || isInFolder(stack.name, view.folder)) && inStacks.every((named) => named.has(stack)),
  );
  const matches = candidates.flatMap((stack) => {
    const notInName = texts.filter((text) => !normalised(stack.name).includes(text));
    const passes = (finding: PageFinding, entry: PageEntry): boolean =>
      (!view.kind || finding.kind === view.kind) &&
      terms.every((term) => finding.terms.includes(term)) &&
      notInName.every((text) => searchable(finding, entry, page).includes(text));
    return stack.entries
      .filter(
        ({ severity, fix }) => (!view.severity || severity === view.severity) && (!view.fix || fix?.id === view.fix),
      )
      .map((entry) => ({ stack, entry, findings: entry.findings.filter((finding) => passes(finding, entry)) }))
      .filter(({ findings }) => findings.length > 0);
  });
  const needsFinding = terms.length > 0 || view.kind || view.severity || view.fix;
  const stacks = candidates.filter(
    ({ name }) => !needsFinding && texts.every((text) => normalised(name).includes(text)),
  );
  return { stacks, matches: matches.sort(worstFirst), stackWords };
}

/** Sorts typed words into names of stacks, terms such as `perpetual`, and any other text. Quotes make a word text. */
function readWords({ stacks }: PageData, typed: string) {
  const [stackWords, terms, texts]: [string[], string[], string[]] = [[], [], []];
  const inStacks: Set<PageStack>[] = [];
  const anyFinding = (fits: (finding: PageFinding) => boolean): boolean =>
    stacks.some(({ entries }) => entries.some(({ findings }) => findings.some(fits)));
  // In a phrase from a row, such as `changed by hand`, `by` does not mean the stack `cost-by-team`.
  const isPhrase = typed.includes(' ') && anyFinding(({ heading }) => normalised(plainText(heading)).includes(typed));
  if (isPhrase) return { stackWords, inStacks, terms, texts: [typed] };

  for (const word of typed.split(' ').filter(Boolean)) {
    const isTerm = anyFinding((finding) => finding.terms.includes(word));
    const named = (isTerm ? [isFolderOf] : [isFolderOf, fitsPattern, isPartOf])
      .map((names) => stacks.filter(({ name }) => names(normalised(name), word)))
      .find(({ length }) => length > 0);
    if (named) {
      stackWords.push(word);
      inStacks.push(new Set(named));
    } else if (isTerm) terms.push(word);
    else texts.push(word.startsWith('"') ? word.replace(/^"|"$/g, '') : word);
  }
  return { stackWords, inStacks, terms, texts };
}

export const withStatus = (matches: readonly FilterMatch[], status: string | undefined): FilterMatch[] =>
  matches.filter(({ entry }) => !status || entry.statuses.some((one) => one === status));

/** Keeps the first entry of each group, so that rivals in two stacks count once. */
export function onceEach(matches: readonly FilterMatch[]): FilterMatch[] {
  const seen = new Set<number>();
  return matches.filter(({ entry }) => !seen.has(entry.group) && seen.add(entry.group));
}
