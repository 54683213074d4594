import { ADDRESS } from '../address.js';
import type { Action } from '../model.js';
import { REPLACE_AND_FORGET } from '../tally.js';

/** The comment above a resource block, and the notes under it. */
export interface Header {
  address: string;
  deposed?: string;
  /** None for a pure move or import. */
  action?: Action;
  reason?: string;
  drift?: boolean;
  movedFrom?: string;
  imported?: boolean;
  importId?: string;
  createsFirst?: true;
  /** Terraform put off planning this resource, so the plan is not complete. */
  deferred?: boolean;
}

const HEADER = new RegExp(String.raw`^#\s+(${ADDRESS})(?: \(deposed object (\w+)\))? ((?:will|must|is|has|was) .*)$`);

const PHRASES: readonly (readonly [RegExp, Partial<Header>])[] = [
  [/^will be created/, { action: 'create' }],
  [/^will be updated in-place/, { action: 'update' }],
  [/^will be destroyed/, { action: 'delete' }],
  [/^will be read during apply/, { action: 'read' }],
  [
    /^(?:must be|will be|is tainted, so (?:it )?must be) replaced.*will not be destroyed/,
    { action: 'replace', reason: REPLACE_AND_FORGET },
  ],
  [/^is tainted, so (?:it )?must be replaced/, { action: 'replace', reason: 'replace_because_tainted' }],
  [/^will be replaced, as requested/, { action: 'replace', reason: 'replace_by_request' }],
  [/^will be replaced due to changes/, { action: 'replace', reason: 'replace_by_triggers' }],
  [/^must be replaced/, { action: 'replace', reason: 'replace_because_cannot_update' }],
  [/^will (?:no longer be managed|be removed from)/, { action: 'forget' }],
  [/^will be imported/, { imported: true }],
  [/^has (?:been )?changed/, { action: 'update', drift: true }],
  [/^has been deleted/, { action: 'delete', drift: true }],
  [/^was deferred/, { deferred: true }],
];

const NOTES: readonly (readonly [RegExp, Partial<Header>])[] = [
  [/^#?\s*\(config refers to values not yet known/, { reason: 'read_because_config_unknown' }],
  [/^#?\s*\(depends on a resource or a module with/, { reason: 'read_because_dependency_pending' }],
  [/^#?\s*\(config will be reloaded to verify a check/, { reason: 'read_because_check_nested' }],
  [/^#?\s*\(because index .* out of range/, { reason: 'delete_because_count_index' }],
  [/^#?\s*\(because key .* not in for_each/, { reason: 'delete_because_each_key' }],
  [/^#?\s*\(because resource (?:uses|does not use)/, { reason: 'delete_because_wrong_repetition' }],
  [/^#?\s*\(because .* was moved to/, { reason: 'delete_because_no_move_target' }],
  [/^#?\s*\(because enabled is false/, { reason: 'delete_because_enabled_false' }],
  [/^#?\s*\(because module\.\S+ is not in/, { reason: 'delete_because_no_module' }],
  [/^#?\s*\(because .* not in configuration/, { reason: 'delete_because_no_resource_config' }],
  [/^#?\s*\(imported from/, { imported: true }],
];

const OPENING =
  /^(-\/\+|\+\/-|\+\/\.|\.\/\+|<=|!~|[-+~!.])?\s*(resource|data) "([^"]+)" "([^"]+)"\s*(\{|\*{3})\s*(\}|\*{3})?$/;

const SYMBOLS: Readonly<Record<string, Action>> = {
  '+': 'create',
  '-': 'delete',
  '~': 'update',
  '!': 'update',
  '!~': 'update',
  '<=': 'read',
  '.': 'forget',
};

export function parseHeader(text: string): Header | undefined {
  const [, address, deposed, phrase = ''] = HEADER.exec(text) ?? [];
  if (!address?.includes('.')) return undefined;
  if (phrase.startsWith('has moved to ')) return { address: phrase.slice('has moved to '.length), movedFrom: address };
  const meaning = PHRASES.find(([pattern]) => pattern.test(phrase))?.[1];
  return meaning && { address, deposed, ...meaning };
}

export function applyNote(header: Header, text: string): void {
  const movedFrom = /^#?\s*\(moved from (.+)\)$/.exec(text)?.[1];
  header.importId ??= /^#?\s*\(imported from "(.+)"\)$/.exec(text)?.[1];
  Object.assign(header, movedFrom ? { movedFrom } : NOTES.find(([pattern]) => pattern.test(text))?.[1]);
}

/** The first line of a block, as a header of its own for a block that was pasted without one. */
export function parseOpening(text: string): (Header & { closed: boolean; masksBraces: boolean }) | undefined {
  const [, symbol, keyword, type, name, brace, closed] = OPENING.exec(text) ?? [];
  if (!keyword) return undefined;
  return {
    address: `${keyword === 'data' ? 'data.' : ''}${type}.${name}`,
    action: symbol ? (SYMBOLS[symbol] ?? 'replace') : undefined,
    reason: symbol === '+/.' || symbol === './+' ? REPLACE_AND_FORGET : undefined,
    createsFirst: symbol?.startsWith('+/') || undefined,
    closed: Boolean(closed),
    masksBraces: brace !== '{',
  };
}
