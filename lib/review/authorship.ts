import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import { rankOf, type Severity } from '../diagnose/model.js';
import { rate } from '../diagnose/severity.js';
import { verdictIn } from '../diagnose/verdict.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { ShownChange } from '../mask/masked.js';
import type { ShownVerdict } from '../mask/verdict.js';
import { comesBack } from './baseline.js';
import { type ChangeVerdict, keyOfChange, type Verdict } from './model.js';

/** What the author does to one resource, without what the tracked branch does to it too. */
export interface AuthoredChange {
  readonly change: Diagnosis;
  readonly verdict: ChangeVerdict;
  readonly attributes: readonly Attribute[];
  /** The deferred reads behind it that the author has edited. */
  readonly reads: readonly { readonly address: string; readonly edits: readonly ShownChange[] }[];
  readonly severity: Severity;
  readonly noise: boolean;
  readonly comeback?: Comeback;
}

/** Why one apply is unlikely to end a change, and what would. */
export interface Comeback {
  readonly attribute: Attribute;
  readonly verdict: ShownVerdict;
}

export interface KnownChange {
  readonly change: Diagnosis;
  readonly verdict: ChangeVerdict;
}

/** A change that the verdict does not mention is the author's. */
export function verdictsOf({ changes }: Verdict): (change: Diagnosis) => ChangeVerdict {
  const byKey = new Map(changes.map((one) => [keyOfChange(one), one]));
  return (change) =>
    byKey.get(keyOfChange(change)) ?? {
      address: change.address,
      known: false,
      knownPaths: [],
      blindPaths: [],
      edits: [],
      follows: [],
    };
}

/** The author's changes, worst first, and the rest. A deferred read stands under the change that it feeds. */
export function splitByAuthor(
  changes: readonly Diagnosis[],
  verdict: Verdict,
  knowledge: Knowledge,
): { authored: AuthoredChange[]; known: KnownChange[] } {
  const verdictOf = verdictsOf(verdict);
  const all = changes.map((change) => ({ change, verdict: verdictOf(change) }));
  const isRead = ({ change }: KnownChange): boolean => change.action === 'read';
  const editedReads = all.filter((one) => isRead(one) && !one.verdict.known && one.verdict.edits.length > 0);
  const readAt = new Map(editedReads.map((one) => [one.change.address, one.verdict]));
  const managed = all.filter((one) => !isRead(one) && !one.verdict.known);
  const fed = new Set(managed.flatMap((one) => one.verdict.follows));

  const authored = [...managed, ...editedReads.filter(({ change }) => !fed.has(change.address))].map((one) => ({
    ...authoredPartOf(one, knowledge),
    reads: isRead(one) ? [] : one.verdict.follows.flatMap((address) => readAt.get(address) ?? []),
  }));
  return {
    authored: authored.sort((one, other) => rankOf(other.severity) - rankOf(one.severity)),
    known: all.filter((one) => !isRead(one) && one.verdict.known),
  };
}

function authoredPartOf({ change, verdict }: KnownChange, knowledge: Knowledge): Omit<AuthoredChange, 'reads'> {
  const known = new Set(verdict.knownPaths);
  const own = change.attributes.filter(({ path }) => !known.has(path));
  const driving = own.filter(({ drives }) => drives);
  // Beside a replacement, an edit drives nothing, and must still be shown.
  const isEdit = ({ drives, cause, before, after }: Attribute): boolean =>
    drives || (cause !== 'computed-unknown' && (known.size > 0 || (before !== 'null' && after !== 'null')));
  const edits = own.filter(isEdit);
  const attributes = [edits, own, change.attributes.filter(({ drives }) => drives)].find(({ length }) => length) ?? [];
  const comeback = comebackOf(driving);
  if (known.size === 0 || own.length === 0)
    return { change, verdict, attributes, comeback, severity: change.severity, noise: change.noise };

  const noise = attributes.every((attribute) => attribute.noise);
  const action = verdict.sameAction && driving.length === 0 ? 'update' : change.action;
  const { severity } = rate({ ...change, knowledge, action, attributes, noise });
  return { change, verdict, attributes, comeback, severity, noise };
}

function comebackOf(driving: readonly Attribute[]): Comeback | undefined {
  const evident = driving.find(({ cause }) => comesBack(cause));
  if (evident) return { attribute: evident, verdict: verdictIn(evident) };
  // It looks like ordinary work, and this very attribute is known not to take hold.
  const reported = driving.find(({ survivor }) => survivor?.basis === 'fact' && comesBack(survivor.cause));
  return reported?.survivor && { attribute: reported, verdict: reported.survivor };
}
