import { type Document, isMap, isNode, isScalar, LineCounter, parseAllDocuments, visit } from 'yaml';
import type * as z from 'zod';
import type { KnowledgeEntry } from '../../knowledge/entry.js';
import { ENTRY_ERRORS } from '../../report/errors/knowledge.js';
import { entriesSchema } from './entry-schema.js';
import { type EntryFault, unknownNames } from './known-names.js';

export interface ParsedEntries {
  readonly entries: readonly KnowledgeEntry[];
  readonly faults: readonly { readonly line: number; readonly message: string }[];
}

/** Reads the text of a knowledge file, and checks its YAML, its entries' fields, and their types and paths. */
export function parseEntries(text: string): ParsedEntries {
  const lineCounter = new LineCounter();
  const parts = parseAllDocuments(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' }).map(
    checked,
  );
  const faults = parts
    .flatMap((part) => part.faults)
    .map(({ offset, message }) => ({ line: lineCounter.linePos(offset).line, message }));
  return { entries: parts.flatMap((part) => part.entries), faults: faults.sort((one, other) => one.line - other.line) };
}

interface CheckedDocument {
  readonly entries: readonly KnowledgeEntry[];
  readonly faults: readonly { readonly offset: number; readonly message: string }[];
}

function checked(document: Document.Parsed): CheckedDocument {
  const notYaml = (offset: number, message: string): CheckedDocument => ({
    entries: [],
    faults: [{ offset, message }],
  });
  const [error] = document.errors;
  if (error) return notYaml(error.pos[0], ENTRY_ERRORS.notYaml(error.message));

  let value: unknown;
  try {
    value = document.toJS() ?? [];
  } catch (fault) {
    // YAML takes an unquoted `*.protocol` for an alias.
    return notYaml(offsetOfAlias(document), ENTRY_ERRORS.badAlias((fault as Error).message));
  }

  const { data: entries = [], error: invalid } = entriesSchema.safeParse(value, { reportInput: true });
  const faults = invalid
    ? invalid.issues.flatMap(faultsOf)
    : entries.flatMap((entry, index) =>
        unknownNames(entry).map(({ at, message }) => ({ at: [index, ...at], message })),
      );
  return {
    entries,
    faults: faults.map(({ at, message }) => {
      const field = at.filter((step) => typeof step === 'string').join('.');
      return { offset: offsetOf(document, at), message: field ? `${field}: ${message}` : message };
    }),
  };
}

function faultsOf(issue: z.core.$ZodIssue): EntryFault[] {
  const at = issue.path as EntryFault['at'];
  if (at.length === 0) return [{ at, message: ENTRY_ERRORS.notAList }];
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => ({ at: [...at, key], message: ENTRY_ERRORS.unknownField }));
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    // Of a name and a mapping, the one that the value is a faulty case of.
    const isOfAnotherType = ([first]: readonly z.core.$ZodIssue[]): boolean =>
      first?.code === 'invalid_type' && first.path.length === 0;
    const nearest = issue.errors.find((faults) => !isOfAnotherType(faults)) ?? issue.errors[0] ?? [];
    return nearest.flatMap((inner) => faultsOf({ ...inner, path: [...at, ...inner.path] }));
  }
  return [{ at, message: ENTRY_ERRORS.badValue(issue) }];
}

/** Where the field's name stands, or, for one that is missing, what should hold it. */
function offsetOf(document: Document.Parsed, at: EntryFault['at']): number {
  if (at.length === 0) return document.contents?.range[0] ?? 0;
  const holder = document.getIn(at.slice(0, -1), true);
  const node = isMap(holder)
    ? holder.items.find(({ key }) => isScalar(key) && key.value === at.at(-1))?.key
    : document.getIn(at, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, at.slice(0, -1));
}

function offsetOfAlias(document: Document.Parsed): number {
  let offset = 0;
  visit(document, {
    Alias(_, alias) {
      offset = alias.range?.[0] ?? 0;
      return alias.resolve(document) ? undefined : visit.BREAK;
    },
  });
  return offset;
}
