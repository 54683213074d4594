import { ignorablePart } from '../../diagnose/code/outside-writer.js';
import { ignoreEntry } from '../../diagnose/quotes.js';
import { isWhole, showPath } from '../../mask/show.js';
import { ignoreChanges } from '../editing/ignore-changes.js';
import { declined } from '../fix.js';
import type { Performer } from '../workspace.js';

/** Leaves one value to whoever else writes it. */
export const ignore: Performer = (symptom) => {
  const { difference, instance, origin, mask } = symptom;
  const { path } = difference;
  const isReachable = ignorablePart(symptom, path).length === path.length && origin.instance === instance;
  // A key that only the service has would come into the code, which is printed and committed.
  if (origin.isUnset && !isWhole(showPath(path, mask))) return declined('secret');
  const edits = isReachable ? ignoreChanges(instance.block, ignoreEntry(symptom, path)) : undefined;
  return edits && { way: 'ignore-changes', safety: 'review', edits };
};
