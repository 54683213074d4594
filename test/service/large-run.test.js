import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { sizeOf } from '../../bench/meter.js';
import { itemsIn } from '../support/aws.js';
import { change } from '../support/plans.js';
import { sized } from '../support/seeds.js';
import { useService } from '../support/service.js';

const newService = useService();

it('a run with thousands of changes, a huge attribute and a 2,000-character address fits the table', async () => {
  const service = newService();
  // Fewer changes need longer names, to fill more than one item.
  const many = sized(800, 10_000);
  const long = `x_y.z["${'ü'.repeat(2000)}"]`;
  const big = randomBytes(sized(2.5e5, 2.5e6)).toString('hex');
  const changes = [
    change(long, { body: `${big}a` }, { body: `${big}b` }),
    ...Array.from({ length: many }, (_, at) =>
      change(
        `x_y.r${at}_${randomBytes(sized(500, 1)).toString('hex')}`,
        { name: randomBytes(24).toString('base64') },
        { name: `n${at}` },
      ),
    ),
  ];
  for (const _ of [1, 2]) await service.run(changes, { applied: 'true' });

  const findings = await service.findings();
  expect(findings).toHaveLength(many + 1);
  expect(findings.find(({ address }) => address === long).stuck[0].attribute.after).toMatch(
    sized(/^base64\(… 37\d KB\)$/i, 'base64(… 3.8 MB)'),
  );
  const items = await itemsIn(service.client);
  expect(items.filter(({ parts }) => parts).length).toBeGreaterThan(0);
  expect(Math.max(...items.map(sizeOf))).toBeLessThan(400 * 1024);
  // Parts that a later write replaced are gone.
  expect(items.filter(({ pk }) => pk.S.startsWith('part#'))).toHaveLength(
    items.reduce((sum, { parts }) => sum + Number(parts?.N ?? 0), 0),
  );
});
