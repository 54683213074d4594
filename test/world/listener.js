import { DeliveryError } from '../../lib/service/ports.js';
import { GROUP, partOf, RULE } from './cloud.js';
import { familyOf, hasMisbehaved, lastingDiffs, latestDiffs, provedStuck } from './evidence.js';

const resourceOf = ({ stack, address }) => `${stack} ${address}`;

/** A channel that keeps its last word on each part, and holds each message against the world's truth. */
export class Listener {
  isDown = false;
  mayRepeat = false;
  /** By part: { stack, address, severity, isOwed }. It is owed an all-clear unless it was only named as a rival. */
  standing = new Map();
  troubled = new Set();
  stackOfFinding = new Map();

  constructor(world) {
    this.world = world;
  }

  async sendAlert({ stack, announcements, resolved, troubles }) {
    this.hear(announcements, resolved, troubles.length > 0 ? [stack] : []);
    return `message ${this.world.story.length}`;
  }

  async sendWaves({ announcements, resolved, troubles = [] }) {
    const troubled = troubles.flat().map(({ stack }) => stack);
    this.hear(announcements.flat(), resolved.flat(), troubled);
  }

  async sendDigest() {}

  hear(announcements, resolved, troubled) {
    if (this.isDown) {
      // A failed delivery may have arrived, so a return of these diffs is rightly told again.
      const ending = new Set(resolved.flatMap(({ members }) => members.map(({ address }) => address)));
      for (const one of this.standing.values()) if (ending.has(one.address)) one.severity = undefined;
      throw new DeliveryError('The channel is down');
    }
    for (const allClear of resolved) this.hearAllClear(allClear);
    const before = new Map(this.standing);
    this.beforeLastMessage = before;
    for (const announcement of announcements) this.hearAnnouncement(announcement, before);
    for (const stack of troubled) this.troubled.add(stack);
  }

  /** The last message was taken and not recorded, so it may come again. */
  noteCrash() {
    this.mayRepeat = true;
    for (const [part, one] of this.standing) if (this.beforeLastMessage?.get(part) !== one) one.severity = undefined;
  }

  hearAnnouncement({ head, peers = [], subjects, severity }, before) {
    const { world } = this;
    const isInstance = (one) => one.stack === head.stack && one.address.split('[')[0] === head.address.split('[')[0];
    for (const { id, stack } of [head, ...peers]) this.stackOfFinding.set(id, stack);
    const isProved = ({ part, stack }) => provedStuck(world.stacks.get(stack)).some((one) => one.part === part);
    // An instance that was told earlier is only counted here, so a fresh edit of it is still news once it sticks.
    const partsToldOf = (one) => partsShownFor(one).filter((part) => subjects.includes(one) || isProved(part));
    const named = [...partsShownFor(head), ...peers.filter(isInstance).flatMap(partsToldOf)];
    world.note(`told: ${named.map(({ part }) => part).join(', ')}`);

    const stuck = named.filter(({ part, stack, address }) => hasMisbehaved(world.stacks.get(stack), part, address));
    const isNews = ({ part, isByHand }) => {
      const last = before.get(part);
      // What was only named as a rival has a trouble of its own once the fight is over.
      const isAlone = last?.rivalOf && !head.rival;
      return !last || last.severity !== severity || (isByHand && !last.isByHand) || isAlone;
    };
    if (stuck.length === 0) world.fault('ordinary work was told', named[0].part);
    else if (!stuck.some(isNews) && !this.mayRepeat) world.fault('it was told twice', stuck[0].part);
    for (const one of named)
      this.standing.set(one.part, {
        ...one,
        severity,
        isOwed: true,
        isByHand: one.isByHand || before.get(one.part)?.isByHand,
      });

    const rivals = [head.cause === 'competing-owner' && head.rival, ...peers.filter((one) => !isInstance(one))];
    for (const { stack, address } of rivals.filter(Boolean)) {
      const part = disputedPartOf(stack, address);
      world.note(`  its rival: ${stack} ${address}`);
      if (!world.cloud.areRivals(world.stacks, head, { stack, address }))
        world.fault('it was given a false rival', `${resourceOf(head)} and ${stack} ${address}`);
      else if (!this.standing.has(part)) this.standing.set(part, { part, stack, address, severity, rivalOf: head });
    }
  }

  hearAllClear({ members }) {
    const { world } = this;
    for (const { address, finding, id } of members) {
      const stack = finding?.stack ?? this.stackOfFinding.get(id);
      const ended = new Set([resourceOf({ stack, address })]);
      world.note(`${finding ? 'all-clear' : 'withdrawn'}: ${stack} ${address}`);
      for (const [part, one] of this.standing) {
        const isItsRival = one.rivalOf && ended.has(resourceOf(one.rivalOf)) && (!one.isOwed || finding?.rival);
        if (!ended.has(resourceOf(one)) && !isItsRival) continue;
        this.standing.delete(part);
        if ((!isItsRival || one.isOwed) && this.isStillThere(one, finding))
          world.fault('its all-clear was false', part);
      }
      const isFightOn = familyOf(address) === GROUP && finding;
      if (isFightOn && latestDiffs(world.stacks.get(stack)).some((one) => familyOf(one.address) === GROUP))
        world.fault('a fight was called over while one side has a diff', `${stack} ${address}`);
    }
  }

  /** A late file may take the proof away, and the finding is then withdrawn. An all-clear claims more than that. */
  isStillThere({ part, stack, to }, finding) {
    const own = this.world.stacks.get(stack);
    if (provedStuck(own).some((one) => one.part === part && !this.world.isIgnored(one))) return true;
    return finding !== undefined && lastingDiffs(own).some((one) => one.part === part && String(one.to) === to);
  }
}

function disputedPartOf(stack, address) {
  return partOf(stack, address, { [GROUP]: 'ingress', [RULE]: '' }[address] ?? 'retention_in_days');
}

/** The parts that a finding's card shows. */
function partsShownFor({ stack, address, stuck }) {
  return stuck.flatMap(({ attribute, kind }) => {
    const name = attribute?.path.split(/[.[]/)[0];
    const common = { stack, address, isByHand: kind === 'drifted' };
    if (name !== 'addresses') return { ...common, part: partOf(stack, address, name), to: attribute?.after };
    const elementsIn = (side, to) =>
      (side.match(/[\d.]{7,15}\/24/g) ?? []).map((one) => ({ ...common, part: partOf(stack, address, name, one), to }));
    return [...elementsIn(attribute.before, 'false'), ...elementsIn(attribute.after, 'true')];
  });
}
