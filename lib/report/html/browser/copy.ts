import { printable } from '../../message.js';
import { data } from './data.js';
import { button, byId, element, type NodeContent } from './dom.js';

const FEEDBACK_MS = 2000;

/** A button that copies the text of `source`, and says whether it could. */
function copyButton(label: string, source: HTMLElement): HTMLButtonElement {
  const copier = button(label, async () => {
    const outcome = await copy(source);
    copier.textContent = outcome;
    byId('announcer').textContent = outcome;
    setTimeout(() => {
      copier.textContent = label;
      byId('announcer').textContent = '';
    }, FEEDBACK_MS);
  });
  return copier;
}

/** Lines of code, with a button that copies them as they are shown. */
export function copyable(text: string, name: string): HTMLElement {
  const lines = element('pre', '');
  lines.textContent = text.split('\n').map(printable).join('\n');
  const copier = copyButton('Copy', lines);
  copier.setAttribute('aria-label', `Copy ${name}`);
  return element('div', 'copyable', lines, copier);
}

/** A button for each command that a sentence names. */
export const commandCopiers = (sentence: HTMLElement): NodeContent =>
  [...sentence.querySelectorAll('code')]
    .filter(({ textContent }) => textContent?.startsWith('driftwatch '))
    .map((source) => [' ', copyButton('Copy command', source)]);

/** The link leaves the filters out, and keeps the query, which may be a signature. */
export function linkCopier(finding: string): NodeContent {
  const link = element('span', { class: 'link', hidden: 'hidden' }, new URL(`#${finding}`, location.href).href);
  return [copyButton('Copy link', link), link];
}

/** A command of the CLI, with the flags that lead it to this report's findings. */
export const command = (words: string, purpose: string): HTMLElement =>
  copyable(`driftwatch ${words}${data.target}`, `the command that ${purpose}`);

async function copy(source: HTMLElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(source.textContent ?? '');
    return 'Copied';
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    source.hidden = false;
    getSelection()?.selectAllChildren(source);
    return 'Selected: copy it';
  }
}
