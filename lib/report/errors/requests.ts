import { shellWord } from '../../util/shell-word.js';

// What the service says when it cannot do what was asked.

export type RequestProblem =
  | { readonly kind: 'no-finding' | 'nothing-to-snooze'; readonly id: string }
  | { readonly kind: 'no-stack' | 'no-new-name'; readonly stack: string }
  | { readonly kind: 'name-taken'; readonly from: string; readonly to: string }
  | { readonly kind: 'other-key'; readonly folder: string }
  | { readonly kind: 'other-fingerprint'; readonly stack: string; readonly stored: number; readonly known: number };

export function requestProblemText(problem: RequestProblem, target = ''): string {
  switch (problem.kind) {
    case 'no-finding':
      return `There is no finding ${problem.id}. \`driftwatch findings --all${target}\` lists them.`;
    case 'nothing-to-snooze':
      return `Finding ${problem.id} is resolved: there is nothing to snooze.`;
    case 'no-stack':
      return `There is no stack ${problem.stack}. Give its name as its alerts do: its path under the drop.`;
    case 'no-new-name':
      return `Give ${problem.stack} another name, such as prod/network.`;
    case 'name-taken':
      return `${problem.to} has a history of its own, which a rename would lose. If it is only the first runs of ${problem.from} under its new name, run \`driftwatch forget ${shellWord(problem.to)}${target}\`, and rename again.`;
    case 'other-key':
      return `The key in ${problem.folder} is not the one that its table was made with. Put that one back, or scan into a new folder.`;
    case 'other-fingerprint':
      return `The plans of ${problem.stack} were stored with fingerprint ${problem.stored}, and this release reads fingerprint ${problem.known}. Upgrade driftwatch.`;
  }
}
