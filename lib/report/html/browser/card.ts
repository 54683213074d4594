import { shellWord } from '../../../util/shell-word.js';
import { diffLines, type Part } from '../../message.js';
import type { PageFinding, PageStack } from '../page-data.js';
import { command, commandCopiers, copyable, linkCopier } from './copy.js';
import { data } from './data.js';
import { code, element, fill, type NodeContent, spansOf } from './dom.js';
import { runTable } from './grid.js';
import { fragmentOf } from './view.js';

const DIFF_WIDTH = 90;
const DIFF_CLASSES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed' };

const labelled = (label: string, ...content: NodeContent[]): HTMLElement =>
  element('p', 'labelled', element('b', '', label, ' '), element('span', '', content));

export function partOf(part: Part): NodeContent {
  switch (part.is) {
    case 'text': {
      const sentence = element('span', '', spansOf(part.spans));
      if (part.label) return labelled(part.label, sentence, commandCopiers(sentence));
      return element('p', part.faint ? 'faint' : '', sentence);
    }
    case 'diff': {
      const lines = diffLines(part.changes, DIFF_WIDTH).map(({ symbol, line }) =>
        element('span', DIFF_CLASSES[symbol] ?? '', `${symbol} ${line}`),
      );
      return element('pre', 'diff', lines);
    }
    case 'hcl':
      return copyable(part.code, 'the fix');
    case 'list':
      return element(
        'ul',
        '',
        part.items.map((spans) => element('li', '', spansOf(spans))),
      );
  }
}

export const partsAt = (positions: readonly number[]): NodeContent =>
  positions.map((position) => partOf(data.parts[position] as Part));

export function card(finding: PageFinding, stack: PageStack): HTMLElement {
  const { id, isOpen, isPatchable } = finding;
  const home = element('a', { href: fragmentOf({ folder: stack.name }) }, stack.name);
  const where = labelled('Stack', home, element('span', 'faint', ' · finding ', code(id)), ' ', linkCopier(id));
  const patch = isPatchable && [
    labelled('Patch', 'Run this beside the code, on a new plan. ', code('--write'), ' applies the safe patches.'),
    command(`fix plan.json --stack ${shellWord(stack.name)}`, 'patches it'),
  ];
  const timeline = [labelled('History', 'When it opened, ended and came back:'), command(`show ${id}`, 'shows it')];
  const parts = [where, partsAt(finding.parts), patch, timeline, isOpen && snoozer(id)];
  return element('div', 'card', element('div', 'parts', parts), runTable(finding, stack));
}

/** There is no command until there is a reason, since a placeholder would be pasted and stored as it is. */
function snoozer(id: string): NodeContent {
  const reason = element('input', {
    placeholder: 'Type a reason to get the command',
    'aria-label': 'Reason to snooze',
  });
  const slot = element('div', '');
  reason.addEventListener('input', () => {
    const words = reason.value.trim();
    fill(slot, words !== '' && command(`snooze ${id} --for 14d --reason ${shellWord(words)}`, 'snoozes it'));
  });
  return [labelled('Snooze', reason), slot];
}
