import { ignoreEntry } from '../../diagnose/quotes.js';
import { ignorablePart } from '../../inspect/outside-writer.js';
import { namesAccess } from '../../knowledge/access.js';
import { siteAt } from '../../knowledge/lookup.js';
import { isWhole, showPath } from '../../mask/show.js';
import { addToLifecycle } from '../editing/lifecycle.js';
import { declined } from '../fix.js';
import type { Performer } from '../workspace.js';

/** Leaves one value to whoever else writes it. */
export const ignore: Performer = (symptom) => {
  const { difference, instance, origin, mask } = symptom;
  // For an element that comes or goes, the verdict names its list.
  const path = symptom.verdict.remedy.ignorable?.entry.path ?? difference.path;
  if (namesAccess(siteAt(symptom, path))) return declined('hides-access');
  const isReachable = ignorablePart(symptom, path).length === path.length && origin.instance === instance;
  // A key that only the service has would come into the code, which is printed and committed.
  if (origin.isUnset && !isWhole(showPath(path, mask))) return declined('secret');
  const edits = isReachable ? addToLifecycle(instance.block, 'ignore_changes', ignoreEntry(symptom, path)) : undefined;
  return edits && { way: 'ignore-changes', edits };
};
