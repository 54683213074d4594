import { is, list, type Value, type Withheld } from '../value.js';
import { markRespaced } from './respaced.js';
import type { Container } from './terms.js';

/** The two sides of one value; undefined where it is not there. */
export interface Sides {
  readonly before: Value | undefined;
  readonly after: Value | undefined;
}

/** A line that gives a value, up to the point that has been read. */
export interface ValueLine {
  readonly symbol: string;
  readonly key?: string;
  readonly block?: { readonly label?: string };
  /** The old value, once the arrow has been passed. */
  readonly old?: Sides;
  readonly warning?: MarkingWarning;
}

export interface MarkingWarning {
  readonly gainsMark: boolean;
  unchanged: boolean;
}

let lastId = 0;
export const withheld = (count = 1): Withheld => ({ kind: 'withheld', id: ++lastId, count });

class Side {
  readonly entries = new Map<string, Value>();
  readonly items: Value[] = [];
  readonly blocks = new Map<string, Value[]>();
  private readonly labelled = new Map<string, Map<string, Value>>();

  add({ key, block }: ValueLine, value: Value | undefined): void {
    if (key !== undefined && block && !is(value, 'unknown')) this.addBlock(key, block.label, value);
    else if (value === undefined) return;
    else if (key === undefined) this.items.push(value);
    else this.entries.set(key, value);
  }

  private addBlock(key: string, label: string | undefined, value: Value | undefined): void {
    if (value === undefined) return;
    if (label !== undefined) {
      const entries = this.labelled.get(key) ?? new Map<string, Value>();
      this.labelled.set(key, entries.set(label, value));
      this.entries.set(key, { kind: 'mapping', entries });
    } else if (key === 'timeouts') {
      // The JSON plan has `timeouts` as an object, and other blocks as lists.
      this.entries.set(key, value);
    } else {
      const items = this.blocks.get(key) ?? [];
      items.push(value);
      this.blocks.set(key, items);
      this.entries.set(key, list(items));
    }
  }
}

/** An open `{`, `[`, `jsonencode(` or heredoc, gathering its old and new content. */
export class Frame {
  readonly container: Container;
  readonly entry: ValueLine;
  /** The column of the name that opened it. */
  readonly column: number;
  readonly lines: string[] = [];
  partial = false;
  secret = false;
  respaced = false;
  /** Its first line ends in spaces, which Terraform never prints: whatever saved the text pads every line. */
  padded = false;
  private readonly before = new Side();
  private readonly after = new Side();

  constructor(container: Container, entry: ValueLine, column: number) {
    this.container = container;
    this.entry = entry;
    this.column = column;
  }

  add(entry: ValueLine, { before, after }: Sides): void {
    this.before.add(entry, before);
    this.after.add(entry, after);
  }

  hide(count: number): void {
    const hidden = withheld(count);
    if (this.container === 'list') this.add({ symbol: '' }, { before: hidden, after: hidden });
    else this.partial = true;
  }

  sides(): Sides {
    const { before, after, partial, respaced } = this;
    if (this.container === 'list') return { before: list(before.items), after: list(after.items) };
    if (this.container === 'json') {
      return {
        before: { kind: 'decoded', value: before.items[0] ?? null },
        after: { kind: 'decoded', value: after.items[0] ?? null, respaced },
      };
    }
    if (this.entry.symbol === '~')
      for (const [key, blocks] of after.blocks) markRespaced(before.blocks.get(key) ?? [], blocks);
    // An object that is added or removed hides only blank attributes, so it is not partial.
    const inPlace = this.entry.symbol !== '+' && this.entry.symbol !== '-';
    const shape = { kind: 'mapping', ...(inPlace ? { twin: ++lastId, partial } : { whole: true }) } as const;
    return { before: { ...shape, entries: before.entries }, after: { ...shape, entries: after.entries } };
  }
}

export function secretSides({ symbol, warning }: ValueLine): Sides {
  const old = withheld();
  const changes = symbol === '~' && !warning?.unchanged;
  const side = (value: Value, marked: boolean): Value => (marked ? { kind: 'sensitive', value } : value);
  return {
    before: side(old, !warning?.gainsMark),
    after: side(changes ? withheld() : old, warning?.gainsMark ?? true),
  };
}
