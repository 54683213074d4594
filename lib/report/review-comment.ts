import { withoutRunnerCommands } from '../util/runner-commands.js';
import type { Detail, Message } from './message.js';
import { toMarkdown } from './render/markdown.js';
import { andMore } from './words.js';

export const FULL_REVIEW: Detail = { cards: 200, items: 50 };

const LESS_AND_LESS: readonly Detail[] = [
  FULL_REVIEW,
  { cards: 50, items: 20 },
  { cards: 20, items: 10 },
  { cards: 0, items: 200 },
  { cards: 0, items: 20 },
  { cards: 0, items: 0 },
];
const restOf = (plans: number): string => `\n\n${andMore(plans, 'plan', 'in the log of the job')}`;

/** GitLab obeys a line of a note that starts with a slash, such as `/merge`. A character of no width stops it. */
const withoutCommands = (text: string): string => withoutRunnerCommands(text).replace(/^\//gm, '\u200b/');

/** The fullest Markdown of these messages that has no more than so many characters. */
export function reviewComment(build: (detail: Detail) => readonly Message[], mostCharacters: number): string {
  let comment = '';
  for (const detail of LESS_AND_LESS) {
    comment = withoutCommands(build(detail).map(toMarkdown).join('\n'));
    if (comment.length <= mostCharacters) return comment;
  }
  // Only headings are left, each on a line of its own, so a cut between lines leaves nothing open.
  const end = Math.max(0, comment.lastIndexOf('\n### ', mostCharacters - restOf(comment.length).length));
  return comment.slice(0, end) + restOf(comment.slice(end).match(/^### /gm)?.length ?? 0);
}
