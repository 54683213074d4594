import { leafOf } from '../../knowledge/conventions.js';
import { KEPT_VERBATIM, ORDERED_KEYS, PLAIN_DATA, READ_STRICTLY } from '../../knowledge/hints.js';
import { isKnownToBeRewritten } from '../../knowledge/sites.js';
import { exact } from '../../plan/diff/canonical.js';
import { type Difference, differencesInside, differencesOf } from '../../plan/diff/differences.js';
import { documentIn } from '../../plan/json/lossless.js';
import { namesOf } from '../../plan/path.js';
import { childrenOf, entryOf, is, scalarText, type Value } from '../../plan/value.js';
import { isPolicy, normalPolicy } from '../equivalence/policy.js';
import { unlessKnown } from '../equivalence/spelling.js';
import { looseXml, xmlContent } from '../equivalence/xml.js';
import { editedContents, yamlContent } from '../equivalence/yaml.js';
import { type Evidence, LIKELY, POSSIBLE, provedBy, surest, weakest } from '../evidence.js';
import { ignorableOf } from '../quotes.js';
import { type Likeness, likeness, type Observation } from '../rule.js';
import { emptyValue } from './empty-value.js';
import type { Equivalence } from './equivalence.js';
import { identifierForm } from './identifier-form.js';
import { orderIsFree, reordered } from './reordered.js';
import { valueFormat } from './value-format.js';

/** A difference inside a document, as an attribute of its own. */
export const within = (seen: Observation, inner: Difference): Observation => ({
  ...seen,
  names: [...seen.names, ...namesOf(inner.path)],
  inDocument: true,
  difference: inner,
  before: inner.before,
  after: inner.after,
});

const changesType = ({ before, after }: Difference): boolean =>
  scalarText(before) !== undefined && scalarText(before) === scalarText(after);

/** The same content is no proof: `user_data` is kept byte for byte, and an edit of its layout restarts the instance. */
function evidenceThatItIsParsed(seen: Observation): Evidence {
  // A fact about a document says nothing of another that is only a string inside it.
  if (seen.inDocument) return LIKELY;
  const looksVerbatim = KEPT_VERBATIM.test(seen.names.join('.')) || ORDERED_KEYS.test(leafOf(seen));
  return isKnownToBeRewritten('equivalent-document', seen)
    ? provedBy('fact', 'known-new-layout')
    : unlessKnown('layout', seen, looksVerbatim ? POSSIBLE : LIKELY);
}

/** How sure it is that one difference inside a document means nothing. Undefined if its values do not look alike. */
export function innerEvidence(seen: Observation, inner: Difference): Evidence | undefined {
  const part = within(seen, inner);
  const found = surest([emptyValue, reordered, equivalentDocument, valueFormat].map((rule) => rule(part)));
  const orders = inner.reordered.map((path) => orderIsFree({ ...seen, names: [...seen.names, ...namesOf(path)] }));
  if (found) return weakest(found.evidence, orders);
  const named = identifierForm(part);
  return named && weakest(POSSIBLE, [named.evidence, ...orders]);
}

function comparePolicies(before: Value, after: Value, parsed: Evidence): Evidence | undefined {
  if (exact(before) === exact(after)) return parsed;
  if (differencesOf(before, after).some(({ shape }) => shape !== 'order')) return undefined;
  // What is shown has changed places, but what the text hides, such as an Effect, has stayed.
  const statements = [...childrenOf(entryOf(after, 'Statement'))];
  const tradesOnePart = statements.some((one) => is(one, 'mapping') && one.partial && one.entries.size === 1);
  return weakest(parsed, [tradesOnePart ? POSSIBLE : LIKELY]);
}

function compareContents(
  seen: Observation,
  before: Value,
  after: Value,
  language: 'json' | 'yaml',
): Likeness | undefined {
  const parsed = evidenceThatItIsParsed(seen);
  if (exact(before) === exact(after))
    return { ...likeness(parsed, `${language}-layout`), hint: language === 'json' ? 'compact-json' : undefined };
  if (isPolicy(before) && isPolicy(after)) {
    const evidence = comparePolicies(normalPolicy(before), normalPolicy(after), parsed);
    return evidence && likeness(evidence, 'policy');
  }
  const isStrict =
    language === 'yaml' || (READ_STRICTLY.test(leafOf(seen)) && !/container_definitions/.test(leafOf(seen)));
  const parts: Evidence[] = [];
  for (const inner of differencesInside(seen.difference) ?? differencesOf(before, after)) {
    const evidence = innerEvidence(seen, inner);
    if (!evidence) return undefined;
    const isTyped = changesType(inner) || (inner.before === null && inner.after === null);
    parts.push(weakest(evidence, [isStrict && isTyped ? POSSIBLE : undefined]));
  }
  // With no difference to show, one side has a key that is null and the other lacks it, which a reader may tell apart.
  const evidence = weakest(parsed, parts.length > 0 ? parts : [LIKELY]);
  return likeness(evidence, `${language}-details`);
}

function compareYaml(seen: Observation): Likeness | undefined {
  // A first line such as #cloud-config is no mere comment.
  const directive = (value: Value): string | undefined => /^#[!\w].*/.exec(scalarText(value) ?? '')?.[0].trim();
  if (directive(seen.before) !== directive(seen.after)) return undefined;
  const under = (version: '1.1' | '1.2'): Likeness | undefined => {
    const [before, after] = [seen.before, seen.after].map(
      (side) => documentIn(side) ?? yamlContent(scalarText(side) ?? '', version),
    );
    return before === undefined || after === undefined ? undefined : compareContents(seen, before, after, 'yaml');
  };
  // Most edits show in the few entries whose text differs, which saves parsing both documents.
  const edited = editedContents(scalarText(seen.before) ?? '', scalarText(seen.after) ?? '');
  if (edited && !compareContents(seen, ...edited, 'yaml')) return undefined;
  const modern = under('1.2');
  if (!modern) return undefined;
  return {
    ...modern,
    evidence: weakest(modern.evidence, [under('1.1')?.evidence ?? POSSIBLE, doubtOverComments(seen)]),
  };
}

/** Markdown can pass for YAML with comments, and tools read markers in comments: only in plain data do they mean nothing. */
function doubtOverComments(seen: Observation): Evidence | undefined {
  const [old, planned] = [seen.before, seen.after].map((side) =>
    scalarText(side)
      ?.match(/(?<=^|\s)#.*\S/g)
      ?.sort()
      .join('\n'),
  );
  if (old === planned) return undefined;
  return old === undefined || PLAIN_DATA.test(leafOf(seen)) ? LIKELY : POSSIBLE;
}

function likenessOf(seen: Observation): Likeness | undefined {
  const { before, after } = seen;
  if (![before, after].every((side) => typeof side === 'string' || is(side, 'decoded'))) return undefined;
  const [oldJson, newJson] = [documentIn(before), documentIn(after)];
  if (oldJson !== undefined && newJson !== undefined) return compareContents(seen, oldJson, newJson, 'json');
  const [old, planned] = [scalarText(before) ?? '', scalarText(after) ?? ''];
  const xml = xmlContent(old);
  if (xml && xml === xmlContent(planned)) return likeness(evidenceThatItIsParsed(seen), 'xml-layout');
  if (/^\s*</.test(old))
    return looseXml(old) === looseXml(planned)
      ? likeness(weakest(LIKELY, [evidenceThatItIsParsed(seen)]), 'xml-escapes')
      : undefined;
  // One line with a colon in it is more often a sentence than YAML.
  return old.trim().includes('\n') || planned.trim().includes('\n') ? compareYaml(seen) : undefined;
}

export const equivalentDocument: Equivalence = (seen) => {
  const alike = likenessOf(seen);
  if (!alike) return undefined;
  return {
    evidence: alike.evidence,
    cause: 'equivalent-document',
    reason: { kind: 'respelled', difference: alike.difference, recurs: seen.drift && true },
    remedy: { kind: 'write-as-returned', hint: alike.hint, ignorable: ignorableOf(seen) },
  };
};
