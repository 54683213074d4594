import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fixturesIn, fixtureText, recorded } from '../support/fixtures.js';
import { reviewOf } from '../support/review.js';
import { rounds } from '../support/seeds.js';

const isEditable = ({ change }) => change.after && change.actions[0] !== 'no-op';
const PLANS = [
  fixtureText('pull-request', '05.plan.json'),
  ...fixturesIn('histories').flatMap((history) =>
    recorded(history, /^0?2\.plan\.json$/).map(([, body]) => String(body)),
  ),
].filter((text) => JSON.parse(text).resource_changes?.some(isEditable));

/** Every place in a planned value that the plan shows, as its holder, its key and its old value. */
function placesIn(after, before, unknown) {
  return Object.keys(after).flatMap((key) => {
    if (unknown?.[key] === true) return [];
    const inner = after[key] !== null && typeof after[key] === 'object';
    return [
      { holder: after, key, old: before?.[key] },
      ...(inner ? placesIn(after[key], before?.[key], unknown?.[key]) : []),
    ];
  });
}

const EDITS = {
  value({ holder, key }) {
    const value = holder[key];
    if (Array.isArray(value)) value.push('edited');
    else if (value !== null && typeof value === 'object') value.edited = 'yes';
    else holder[key] = { string: `${value}x`, number: value + 1, boolean: !value }[typeof value] ?? 'edited';
  },
  removal({ holder, key }) {
    fc.pre(!Array.isArray(holder) && ['string', 'number'].includes(typeof holder[key]) && holder[key] !== '');
    holder[key] = null;
  },
};

it('no edit that is put into a plan with known diffs is folded away', async () => {
  const cases = [fc.constantFrom(...PLANS.keys()), fc.nat(), fc.nat(), fc.constantFrom(...Object.keys(EDITS))];
  await fc.assert(
    fc.asyncProperty(...cases, async (which, resourceAt, placeAt, edit) => {
      const proposed = JSON.parse(PLANS[which]);
      const resources = proposed.resource_changes.filter(isEditable);
      const { address, change } = resources[resourceAt % resources.length];
      const places = placesIn(change.after, change.before, change.after_unknown);
      fc.pre(places.length > 0);
      const place = places[placeAt % places.length];
      EDITS[edit](place);
      // An edit back to the old value takes a diff away, and leaves none to show.
      fc.pre(!change.before || (place.holder[place.key] ?? null) !== (place.old ?? null));

      const review = await reviewOf(JSON.stringify(proposed), PLANS[which]);
      expect(review.steps.find((one) => one.address === address).known).toBe(false);
      expect(review.authored.length).toBeGreaterThan(0);
      expect(review.inSight()).toContain(address);
    }),
    rounds(25, 20_000),
  );
});

it('a plan has no edit against itself, but for a `-replace`', async () => {
  for (const text of PLANS.filter((one) => !one.includes('replace_by_request')))
    expect((await reviewOf(text, text)).yours).toEqual([]);
});
