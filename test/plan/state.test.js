import { expect, it } from 'vitest';
import { readContents } from '../../lib/plan/read.js';
import { entryOf } from '../../lib/plan/value.js';
import { explain, planOf, read, slimmed, sourceOf } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';

const inState = (address, values, sensitive_values = {}) => ({
  address,
  mode: 'managed',
  type: address.split('.').at(-2),
  values,
  sensitive_values,
});
const PLAN = plan([change('x_group.web', { id: 'sg-1', rule: [1] }, { id: 'sg-1', rule: [] })], {
  variables: { region: { value: 'eu-west-1' }, token: { value: 'hunter2' } },
  prior_state: {
    values: {
      root_module: {
        resources: [inState('x_group.web', { id: 'sg-1' }), inState('x_rule.other', { group: 'sg-10' })],
        child_modules: [{ resources: [inState('module.m.x_rule.a', { group: 'sg-1', key: 'k' }, { key: true })] }],
      },
    },
  },
  configuration: { root_module: { variables: { token: { sensitive: true } } } },
});

it('the unchanged resources that name an updated one are kept, without their secrets', async () => {
  const { related, state } = await planOf(PLAN);
  expect(related.map(({ address, values }) => [address, [...values.entries]])).toEqual([
    ['module.m.x_rule.a', [['group', 'sg-1']]],
  ]);
  expect(state).toBeUndefined();
});

it('a pushed plan names the same rivals, and holds no value of theirs that the changes lack', async () => {
  const rule = { from_port: 443, protocol: 'tcp', cidr_blocks: ['10.0.0.0/8'] };
  const resources = [
    inState('x_ingress.ssh', { group: 'sg-1', ...rule, from_port: 22 }),
    inState('x_ingress.web', { group: 'sg-1', ...rule, protocol: 'TCP', note: 'hunter2' }),
    inState('x_tag.team', { id: 'sg-1,Team,hunter3', group: 'sg-1' }),
  ];
  const before = { id: 'sg-1', ingress: [rule], tags: { Team: 'shop', Name: 'web' } };
  const whole = plan([change('x_group.web', before, { id: 'sg-1', ingress: [], tags: { Name: 'web' } })], {
    prior_state: { values: { root_module: { resources } } },
  });
  const pushed = await slimmed(whole);
  const changes = await explain(pushed);
  expect(changes[0].attributes.map(({ rivalAddress }) => rivalAddress).sort()).toEqual(['x_ingress.web', 'x_tag.team']);
  expect(changes).toEqual(await explain(whole));
  expect(pushed).not.toMatch(/hunter|TCP|22/);
});

it('text finds them by the IDs that it refreshes', async () => {
  const refresh = 'x_tag.a: Refreshing state... [id=vpc-1,Name]\nx_tag.b: Refreshing state... [id=vpc-10,Name]\n';
  const { related } = await planOf(refresh + textPlan('x_vpc.main', 'id = "vpc-1"\n~ a = 1 -> 2'));
  expect(related).toMatchObject([{ address: 'x_tag.a', type: 'x_tag' }]);
});

it('the whole state and the variables are kept on request', async () => {
  const [{ state, variables }] = (await readContents(sourceOf(PLAN), { keepState: true })).plans;
  expect(entryOf(state.get('x_rule.other'), 'group')).toBe('sg-10');
  expect(Object.fromEntries(variables)).toEqual({
    region: 'eu-west-1',
    token: { kind: 'sensitive', value: 'hunter2' },
  });
});

it('a provider schema is told from a state', async () => {
  await expect(read('{"format_version":"1.0","provider_schemas":{}}')).rejects.toMatchObject({ reason: 'schema' });
});

it('a resource that names an updated one only in a secret or deep inside gives nothing away', async () => {
  const resources = [
    inState('x_rule.secret', { group: 'sg-1', note: 'é' }, { group: true }),
    inState('x_rule.deep', { filter: [{ group: 'sg-1' }], note: 'é' }),
    inState('x_rule.plain["é"]', { group: 'sg-1', note: 'é' }),
  ];
  const whole = plan([change('x_group.web', { id: 'sg-1', rule: ['é'] }, { id: 'sg-1', rule: [] })], {
    prior_state: { values: { root_module: { resources } } },
  });
  const pushed = JSON.parse(await slimmed(whole));
  expect(pushed.driftwatch.related).toEqual([{ address: 'x_rule.plain["é"]', type: 'x_rule', shared: ['sg-1', 'é'] }]);
});
