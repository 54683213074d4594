// A value that is unknown on both branches is the author's if it comes from something that they change.

import { parseAddress } from '../plan/address.js';
import { ANY_KEY } from '../source/traced.js';
import type { ReferredResource } from './code/pieces.js';

/** A place that a value may come from: a resource, the instances of a block, or any deferred read. */
export interface Lead {
  readonly place: string;
  /** None if the value may use all of it. */
  readonly attribute?: string;
}

const placeOf = (modules: readonly string[], block: string): string => `${modules.join('.')} ${block}`;

export const ANY_READ: Lead = { place: 'any read' };

/** Every place that holds this resource. */
export function placesOf(address: string, isRead: boolean): string[] {
  const { modules, block, key } = parseAddress(address);
  const blocks = [...modules, ''].map((_, depth) => placeOf(modules.slice(0, depth), block));
  return [address, ...blocks, ...blocks.map((place) => place + key), ...(isRead ? [ANY_READ.place] : [])];
}

/** What the code says. */
export function leadTo({ address, attribute }: ReferredResource): Lead {
  const { modules, block, key } = parseAddress(address);
  if (address.includes(`[${ANY_KEY}]`)) return { place: placeOf([], block), attribute };
  return { place: key ? address : placeOf(modules, block), attribute };
}

/** What a plan's configuration says, which names no instances. Two instances of one module cannot refer to each other. */
export function leadFrom(address: string, block: string, attribute: string | undefined): Lead {
  const own = parseAddress(address).modules;
  const others = parseAddress(block).modules;
  const parting = own.findIndex((step, at) => step.split('[')[0] !== others[at]);
  return { place: placeOf(parting < 0 ? own : own.slice(0, parting), block), attribute };
}

/** Finds the followers of each change once, so that time grows with the number of changes and not with its square. */
export class Followers<Follower> {
  private readonly byLead = new Map<string, Follower[]>();

  add({ place, attribute = '' }: Lead, follower: Follower): void {
    for (const key of [`${place}\n${attribute}`, place]) {
      if (!this.byLead.get(key)?.push(follower)) this.byLead.set(key, [follower]);
    }
  }

  /** Those not yet taken that use one of these attributes; with none given, any. */
  take(places: readonly string[], attributes?: readonly string[]): Follower[] {
    const keys = attributes ? places.flatMap((place) => ['', ...attributes].map((one) => `${place}\n${one}`)) : places;
    return keys.flatMap((key) => {
      const followers = this.byLead.get(key) ?? [];
      this.byLead.delete(key);
      return followers;
    });
  }
}
