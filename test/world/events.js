import { forget, snooze } from '../../lib/service/stacks/triage.js';
import { DAY } from '../../lib/util/time.js';
import { familyOf } from './evidence.js';

/** An attribute that has no diff yet. Only a fault changes a switch, since to and fro would look like flapping. */
function quietAttribute({ dice, cloud }, stack, maySwitch) {
  const pending = cloud.diffsOf(stack);
  const all = stack.resources.flatMap((resource) =>
    Object.entries(resource.wanted).flatMap(([attribute, value]) => {
      const isPending = pending.some((one) => one.address === resource.address && one.attribute === attribute);
      const isFree = Array.isArray(value) || (!isPending && (maySwitch || typeof value !== 'boolean'));
      return isFree ? { resource, attribute } : [];
    }),
  );
  return all.length > 0 ? dice.pick(all) : undefined;
}

/** What happens to a stack between its runs, each with its weight. A new kind of trouble is one more entry. */
export const EVENTS = {
  nothing: [3, () => {}],

  edit: [
    3,
    (world, stack) => {
      const { resource, attribute } = quietAttribute(world, stack, false) ?? {};
      if (resource) world.cloud.edit(stack, resource, attribute, world.dice);
    },
  ],

  /** Not of a log group, which several stacks may manage; nor of what the last plan changed, which would be a relapse. */
  changeByHand: [
    4,
    (world, stack) => {
      const { resource, attribute } = quietAttribute(world, stack, true) ?? {};
      const isRecent = stack.runs
        .at(-1)
        ?.diffs.some((one) => one.address === resource?.address && one.attribute === attribute);
      if (resource && !isRecent && attribute !== 'retention_in_days')
        world.cloud.changeByHand(stack, resource, attribute);
    },
  ],

  stick: [
    8,
    (world, stack) => {
      const { resource, attribute } = quietAttribute(world, stack, true) ?? {};
      resource?.refused.add(world.cloud.edit(stack, resource, attribute, world.dice));
    },
  ],

  /** A provider's release: the first attribute of the first resource, in every stack. */
  stickEverywhere: [
    2,
    ({ cloud, dice, stacks }) => {
      for (const stack of stacks.values()) {
        const [resource] = stack.resources;
        if (resource && cloud.diffsOf(stack).every(({ address }) => address !== resource.address))
          resource.refused.add(cloud.edit(stack, resource, Object.keys(resource.wanted)[0], dice));
      }
    },
  ],

  heal: [
    3,
    ({ dice }, stack) => {
      for (const resource of stack.resources.filter(() => dice.chance(70))) {
        resource.fails = false;
        for (const part of resource.refused) if (dice.chance(70)) resource.refused.delete(part);
      }
      if (stack.firewall && dice.chance(50)) stack.firewall.inline = false;
    },
  ],

  /** Something outside puts a value back, after which the service keeps refusing the right one. */
  relapse: [
    2,
    (world, stack) => {
      const diff = stack.runs.flatMap(({ diffs }) => diffs).findLast(({ attribute, element }) => attribute && !element);
      const resource = stack.resources.find(({ address }) => address === diff?.address);
      if (resource?.wanted[diff.attribute] !== diff?.to || !resource) return;
      resource.live[diff.attribute] = diff.from;
      if (world.dice.chance(50)) resource.refused.add(diff.part);
    },
  ],

  breakApplies: [
    1,
    (world, stack) => {
      const { resource, attribute } = quietAttribute(world, stack, false) ?? {};
      if (!resource) return;
      world.cloud.edit(stack, resource, attribute, world.dice);
      resource.fails = true;
    },
  ],

  startFight: [3, (_, { firewall }) => firewall && Object.assign(firewall, { inline: true })],

  snooze: [
    2,
    async (world, stack) => {
      const open = (await world.findingsOf(stack)).filter(({ status }) => status === 'open');
      if (open.length === 0) return;
      const { id, address } = world.dice.pick(open);
      await snooze(world.context, id, 30 * DAY, 'later');
      const seen = stack.runs.flatMap(({ diffs }) => diffs);
      const parts = new Set(seen.filter((one) => familyOf(one.address) === familyOf(address)).map(({ part }) => part));
      stack.snoozes.push({ parts, afterRun: stack.runs.length });
      world.note(`  ${address}`);
    },
  ],

  /** The same mistake in every stack's pipeline. */
  cutPlans: [
    1,
    async (world) => {
      for (const { name } of world.living())
        await world.deliver(
          world.uploaded({ path: `${name}/${++world.runs}.plan.json`, body: '{"format_version":"1.2","resource_ch' }),
        );
      await world.settle();
      for (const { name } of world.living())
        if (!world.listener.troubled.has(name)) world.fault('a stack in trouble was named to nobody', name);
    },
  ],

  retire: [
    1,
    async (world, stack) => {
      if (world.living().length === 1 || stack.runs.length < 2) return;
      await forget(world.context, stack.name);
      stack.isRetired = true;
      for (const [part, one] of world.listener.standing)
        if (one.stack === stack.name) world.listener.standing.delete(part);
    },
  ],
};
