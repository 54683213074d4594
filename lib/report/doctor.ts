import { misplacedFolders } from '../history/findings/stack-health.js';
import type { FleetStack } from '../history/summaries/digest.js';
import { misplacedSpans, TROUBLE_NAMES, troubleSpans, untrackedSpans } from './history-words.js';
import { type Card, type Message, plainText, prose, text } from './message.js';
import { count } from './words.js';

export interface Check {
  readonly name: string;
  /** What is wrong and what to do; nothing, if it passed. */
  readonly problem?: string;
}

export function fleetChecks(
  fleet: readonly FleetStack[],
  untracked: readonly { name: string; branch: string }[],
  target: string,
): Check[] {
  const troubles = fleet.flatMap(({ name, troubles: own }) =>
    own.map((trouble) => ({
      name: `${name}: ${TROUBLE_NAMES[trouble.type].toLowerCase()}`,
      problem: plainText(troubleSpans(trouble, name, target)),
    })),
  );
  const layout = misplacedFolders(fleet).map((folder) => ({
    name: 'The layout of the drop',
    problem: plainText(misplacedSpans(folder)),
  }));
  const branches = untracked.map(({ name, branch }) => ({
    name: `${name}: no tracked run`,
    problem: plainText(untrackedSpans(name, branch)),
  }));
  const problems = [...troubles, ...layout, ...branches];
  return problems.length > 0 ? problems : [{ name: `${count(fleet.length, 'stack')}, none in trouble` }];
}

export function doctorMessage(checks: readonly Check[]): Message {
  const failed = checks.filter(({ problem }) => problem).length;
  const cards = checks.map(
    ({ name, problem }): Card => ({
      tone: problem ? 'critical' : 'good',
      badge: problem ? 'fix' : 'ok ',
      heading: [name],
      parts: problem ? [text(undefined, prose(problem))] : [],
    }),
  );
  return { title: [failed > 0 ? `${count(failed, 'thing')} to fix` : 'All is well'], cards };
}
