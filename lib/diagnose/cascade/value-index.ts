import { isTag, leafOf } from '../../knowledge/conventions.js';
import { siteAt } from '../../knowledge/lookup.js';
import { freshnessOf } from '../../knowledge/machine-made.js';
import { isNeverComputed } from '../../knowledge/sites.js';
import { documentIn } from '../../plan/json/lossless.js';
import { entryOf, scalarText, stringsIn, unmarked, type Value } from '../../plan/value.js';
import { isUnknown } from '../drivers.js';
import type { Node } from './node.js';

interface ValueHolder {
  readonly node: Node;
  readonly attribute: string;
}

/** A value that many resources hold says nothing about any of them. */
const MOST_HOLDERS = 8;
const MOST_STRINGS = 200;
const TELLING_LENGTH = 6;

/** The strings in a value, also inside a JSON document. */
export function textsOf(value: Value): string[] {
  const scalar = scalarText(unmarked(value));
  const strings = scalar === undefined ? stringsIn(value) : [scalar];
  return strings.flatMap((text) => stringsIn(documentIn(text) ?? text)).slice(0, MOST_STRINGS);
}

/** Finds the resource that a value came from, for plans and values that name no reference. */
export class ValueIndex {
  private readonly holders = new Map<string, ValueHolder[]>();

  /** By the values that each resource is about to give up: whatever held one of them turns unknown. */
  static ofLostValues(nodes: readonly Node[]): ValueIndex {
    const index = new ValueIndex();
    for (const node of nodes) {
      const driving = new Set(node.drivers.driving);
      for (const difference of node.differences) {
        const site = siteAt(node, difference.path);
        const attribute = leafOf(site);
        const text = scalarText(unmarked(difference.before));
        // What drives a change is an input of that resource, not something that it hands on.
        const handsOn = isUnknown(difference) && (!driving.has(difference) || /^(?:id|arn)$/.test(attribute));
        // Every timestamp() of one apply gives the same time.
        const isClock = !node.selfDriven && freshnessOf(text ?? '', { names: [] }) === 'time';
        // Two resources with the same tag or argument got it from the same place, and not from each other.
        const isGiven = (): boolean => isTag(site) || (!node.selfDriven && isNeverComputed(site));
        if (text && handsOn && !isClock && !isGiven()) index.add(text, { node, attribute });
      }
    }
    return index;
  }

  /** By what each resource is called. */
  static ofNames(nodes: readonly Node[]): ValueIndex {
    const index = new ValueIndex();
    for (const node of nodes) {
      for (const attribute of ['id', 'arn', 'name']) {
        const text = scalarText(entryOf(node.change.before, attribute));
        if (text) index.add(text, { node, attribute });
      }
    }
    return index;
  }

  /** The resource that best explains these texts, which stand in `attribute` of `asker`. */
  sourceOf(texts: readonly string[], attribute: string, asker: Node): Node | undefined {
    let best: { node: Node; score: number } | undefined;
    const consider = (part: string, score: (holder: ValueHolder) => number): void => {
      for (const holder of this.holders.get(part) ?? []) {
        // Where several hold it, the one that has a reason of its own to change is the source.
        const rating =
          score(holder) &&
          score(holder) + (holder.node.selfDriven ? 0.5 : 0) + (/^(?:id|arn)$/.test(holder.attribute) ? 0.25 : 0);
        const isTwin = holder.node.change.type === asker.change.type && holder.attribute === attribute;
        if (holder.node !== asker && !isTwin && rating > (best?.score ?? 0))
          best = { node: holder.node, score: rating };
      }
    };
    for (const text of texts) {
      const related = (holder: ValueHolder): boolean =>
        /version|revision|number/.test(holder.attribute) &&
        attribute.endsWith(holder.attribute.split('_').at(-1) ?? '');
      consider(text, (holder) => (text.length >= TELLING_LENGTH || related(holder) ? 3 : 0));
      const service = /^arn:[\w-]+:([\w-]+):/.exec(text)?.[1];
      const parts = text.length > 2000 ? [] : [text.replace(/[/:][^/:]*$/, ''), ...text.split(/[\s:/,="']+/)];
      for (const part of parts.filter(({ length }) => length >= TELLING_LENGTH)) {
        // An account or a region is in every ARN.
        if (/^\d+$|^[a-z]{2}(?:-[a-z]{1,12}){1,3}-\d$/.test(part)) continue;
        consider(part, ({ node }) => (service && node.change.type.includes(service) ? 2 : 1));
      }
    }
    return best?.node;
  }

  private add(text: string, holder: ValueHolder): void {
    const holders = this.holders.get(text) ?? [];
    if (holders.length < MOST_HOLDERS) holders.push(holder);
    else if (holder.node.selfDriven) holders[0] = holder;
    this.holders.set(text, holders);
  }
}
