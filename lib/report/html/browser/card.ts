import { shellWord } from '../../../util/shell-word.js';
import { diffLines, type Part } from '../../message.js';
import type { PageFinding, PageStack } from '../page-data.js';
import { command, copyable } from './copy.js';
import { data } from './data.js';
import { code, element, type NodeContent, spansOf } from './dom.js';
import { runTable } from './grid.js';

const DIFF_WIDTH = 90;
const DIFF_CLASSES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed' };

const labelled = (label: string, ...content: NodeContent[]): HTMLElement =>
  element('p', 'labelled', element('b', '', label, ' '), element('span', '', content));

export function partOf(part: Part): NodeContent {
  switch (part.is) {
    case 'text':
      if (part.label) return labelled(part.label, spansOf(part.spans));
      return element('p', part.faint ? 'faint' : '', spansOf(part.spans));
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

export function card(finding: PageFinding, stack: PageStack): HTMLElement {
  const { id, isOpen, isPatchable } = finding;
  const parts = finding.parts.map((position) => partOf(data.parts[position] as Part));
  const patch = isPatchable && [
    labelled('Patch', 'Run this beside the code, on a new plan. ', code('--write'), ' applies the safe patches.'),
    command(`fix plan.json --stack ${shellWord(stack.name)}`, 'patches it'),
  ];
  const more = [
    labelled('ID', element('a', { href: `#${id}`, 'aria-label': `${id}: link to this finding` }, code(id))),
    command(`show ${id}`, 'shows it'),
    isOpen && command(`snooze ${id} --for 14d --reason 'WHY'`, 'snoozes it'),
  ];
  return element('div', 'card', element('div', 'parts', parts, patch, more), runTable(finding, stack));
}
