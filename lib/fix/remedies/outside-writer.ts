import { code } from '../../diagnose/phrases.js';
import { differencesInside } from '../../plan/diff/differences.js';
import { scalarText, unmarked } from '../../plan/value.js';
import { ignorablePart, ignoreChanges, ignoreEntry } from '../editing/ignore-changes.js';
import type { Remedy } from '../workspace.js';
import { spelledOut } from './server-default.js';

/**
 * Leaves one value or one key to a controller or a scanner. Rules, members, policies and switches are never left to
 * another writer, since that is how access is opened.
 */
export const outsideWriter: Remedy = (symptom, workspace) => {
  const { cause, difference, instance, attribute } = symptom;
  if ((cause !== 'competing-owner' && cause !== 'external-change') || !symptom.survived) return undefined;
  const { path } = difference;
  const written = unmarked(difference.before);
  const isOneValue =
    difference.shape === 'value' && scalarText(written) !== undefined && typeof path.at(-1) === 'string';
  const isReachable = ignorablePart(symptom, path).length === path.length && path[0] !== 'tags_all';
  if (!isOneValue || typeof written === 'boolean' || differencesInside(difference) || !isReachable) return undefined;
  // Two resources of one configuration need one owner, not a blind eye.
  if (attribute.rivalAddress || symptom.origin.instance !== instance) return undefined;
  // The code says nothing of this argument, so nothing speaks against the value that it has.
  if (cause === 'external-change' && symptom.origin.isUnset && symptom.origin.traced.block) {
    const edits = spelledOut(symptom, workspace);
    const why = `The code leaves ${code(attribute.path)} out, and something else sets it after each apply. Check that the value is right: the patch adopts it.`;
    return edits && { cause, safety: 'review', why, edits };
  }
  const entry = ignoreEntry(symptom, path);
  const edits = ignoreChanges(instance.block, entry);
  const why = `Something else writes ${code(attribute.path)} after each apply. Check in the audit log that it is meant to: \`ignore_changes\` leaves this one value to it, and also hides your own edits to it.`;
  return edits && { cause, safety: 'review', why, edits };
};
