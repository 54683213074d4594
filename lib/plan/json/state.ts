import type { RelatedResource } from '../model.js';
import { mapping, type Value } from '../value.js';
import {
  arrayIn,
  type JsonObject,
  objectIn,
  pack,
  parseRaw,
  type RawJson,
  stringIn,
  stringsAmong,
  toAttributes,
  toValue,
  unpack,
} from './lossless.js';
import type { Selector } from './scanner.js';

const IDENTIFYING = ['id', 'arn', 'name'];
/** A rule, a route or an attachment is small. These bounds keep the search cheap in a very large plan. */
const LARGEST_RELATED_BYTES = 4096;
const MOST_CANDIDATES = 2000;
/** A string that is no key. Looking behind rules most keys out before they are read, which halves the time. */
const STRING_VALUE = /"(?<=[:[\s]"|["\d],")[^"]+"(?=\s*[,\]}])/g;
/** How Terraform itself begins the entry of a managed resource. Any other layout is parsed. */
const PLAINLY_MANAGED = /^\{"address":"[^"\\]*(?:\\.[^"\\]*){0,20}","mode":"managed","type":"\w*"/;

/** What is wanted of `prior_state`, gathered while it is scanned. */
export class StateSelection {
  managedCount = 0;
  /** Unchanged resources that mention one which is updated. The changes come first in a plan, so they are known by now. */
  readonly related: RelatedResource[] = [];
  /** The attributes of every resource, if they were asked for. */
  readonly values: Map<string, Value> | undefined;
  private readonly changed = new Set<string>();
  private readonly identifiers = new Set<string>();
  /** The same, as they stand in the file. */
  private readonly quotedIdentifiers = new Set<RawJson>();
  private candidates = 0;

  constructor(keepsValues: boolean) {
    this.values = keepsValues ? new Map() : undefined;
  }

  /** For `root_module`. */
  get selector(): Selector {
    const keys: Record<string, Selector> = { resources: { each: { take: (raw) => this.take(raw) } } };
    keys.child_modules = { each: { keys } };
    return { keys };
  }

  noteChange(address: string, change: JsonObject): void {
    this.changed.add(address);
    this.noteUpdate(change);
  }

  noteUpdate(change: JsonObject): void {
    if (stringsAmong(change.actions).join() !== 'update') return;
    for (const key of IDENTIFYING) {
      const text = objectIn(change.before)[key];
      if (typeof text !== 'string' || text === '') continue;
      this.identifiers.add(text);
      this.quotedIdentifiers.add(Buffer.from(`"${text}"`).toString('latin1'));
    }
  }

  private take(raw: RawJson): void {
    const mayBeRelated = this.mentionsUpdated(raw);
    const isPlain = !this.values && isPlainlyManaged(raw);
    if (isPlain && !mayBeRelated) {
      this.managedCount++;
      return;
    }
    const entry = objectIn(parseRaw(isPlain ? `${PLAINLY_MANAGED.exec(raw)?.[0]}}` : raw));
    if (entry.deposed_key) return;
    const address = stringIn(entry.address) ?? '';
    this.values?.set(address, toAttributes(entry.values, entry.sensitive_values));
    if (entry.mode !== 'managed') return;
    this.managedCount++;
    if (mayBeRelated && !this.changed.has(address)) this.keepRelated(address, stringIn(entry.type) ?? '', raw);
  }

  private mentionsUpdated(raw: RawJson): boolean {
    if (this.identifiers.size === 0 || this.candidates >= MOST_CANDIDATES) return false;
    if (raw.length > LARGEST_RELATED_BYTES) return false;
    const found = (raw.match(STRING_VALUE) ?? []).some((value) => this.quotedIdentifiers.has(value));
    this.candidates += Number(found);
    return found;
  }

  /** Few types can be a rival, so the values are parsed only if they are asked for. */
  private keepRelated(address: string, type: string, raw: RawJson): void {
    const packed = pack(raw);
    const read = (): Value => this.plainValuesOf(unpack(packed));
    let values: Value | undefined;
    this.related.push({
      address,
      type,
      get values() {
        values ??= read();
        return values;
      },
    });
  }

  /** None, if the updated resource is named only deep inside a value or in a secret. */
  private plainValuesOf(entry: JsonObject): Value {
    const [attributes, marks] = [objectIn(entry.values), objectIn(entry.sensitive_values)];
    const entries = new Map<string, Value>();
    let namesUpdated = false;
    for (const key of Object.keys(attributes)) {
      const value = attributes[key];
      const items = Array.isArray(value) ? value : [value];
      const isMarked = marks[key] === true || arrayIn(marks[key]).includes(true);
      if (isMarked || items.some((item) => typeof item === 'object')) continue;
      namesUpdated ||= items.some((item) => this.identifiers.has(item));
      entries.set(key, toValue(value));
    }
    return mapping(namesUpdated ? entries : []);
  }
}

const isPlainlyManaged = (raw: RawJson): boolean => PLAINLY_MANAGED.test(raw) && !raw.includes('deposed_key');
