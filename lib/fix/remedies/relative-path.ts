import { machinePathOf } from '../../inspect/machine-path.js';
import { placesAlong } from '../../source/origin.js';
import type { Use } from '../../source/uses.js';
import { declined } from '../fix.js';
import { sitesAlong } from '../substitution.js';
import type { Performer } from '../workspace.js';

export const relativePath: Performer = (symptom, workspace) => {
  const found = machinePathOf(symptom, workspace);
  if (!found) return undefined;
  const { route, birth, relative, isComputed } = found;
  const trail = placesAlong(route);
  if (!isComputed && !symptom.survived) return declined('unproved');
  if (symptom.forcesReplacement) return declined('would-replace', trail);

  const needsEdit = (use: Use): boolean =>
    use.instance.block.type === 'data' ||
    workspace
      .symptomsAt(use)
      .some(({ verdict, forcesReplacement }) => verdict.cause === 'local-path' && !forcesReplacement);
  const site = [...sitesAlong(route, birth.expression)].find(
    ({ hop }) =>
      hop.context.scope === birth.context.scope &&
      workspace.servesOnly(hop.expression, { key: 'relative path', isOf: needsEdit }),
  );
  return site && { way: 'in-place', keepsMeaning: true, trail, edits: [site.edit(relative)] };
};
