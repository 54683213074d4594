import { describe, expect, it } from 'vitest';
import { annotate } from '../../lib/diagnose/annotate.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { explain, fixture, fixtureJson, fixturesIn } from '../support/fixtures.js';
import { applied, change, plan, textPlan } from '../support/plans.js';
import { useService } from '../support/service.js';
import { wordedChange } from '../support/worded.js';
import { explainAfterApply } from './after-apply.js';

const newService = useService();
const explained = (name) => explain(fixture('cases', name, 'plan.txt'));

// In one plan, a grant of ALL in place of a list may as well be a wider grant.
const ONLY_AFTER_AN_APPLY = 'postgresql-grant-all';

describe.each(fixturesIn('cases'))('%s', (name) => {
  it.each(fixtureJson('cases', name, 'case.json').expect)(
    '$address is $causes',
    async ({ address, causes, noise, root, needs_history }) => {
      const change = (await explained(name)).find((one) => one.address === address);
      if (noise === false) expect(change.noise).toBe(false);
      if (noise) {
        expect(change.noise || change.likely).toBe(true);
        const survived = await explainAfterApply(fixture('cases', name, 'plan.txt'));
        const { noise: isProved, remedy } = survived.find((one) => one.address === address);
        expect([isProved, remedy.checkFirst]).toEqual([true, undefined]);
      }
      if (root) expect(change.root).toBe(root);
      if (!causes) return;
      if (!needs_history && name !== ONLY_AFTER_AN_APPLY) return expect(causes).toContain(change.cause);

      const service = newService();
      const files = [];
      for (const run of [1, 2, 3]) {
        files.push(...(await service.upload(`app/${run}.plan.txt`, fixture('cases', name, 'plan.txt'))));
        files.push(...(await service.upload(`app/${run}.apply.txt`, applied(address))));
      }
      await service.deliverAll(files);
      const [finding] = await service.findings();
      expect(finding.kind).toBe('perpetual');
      // The same plan three times cannot stand for a value that is new each time.
      if (causes[0] !== 'volatile-input') expect(causes).toContain(finding.cause);
    },
  );
});

it("HealthLake: only the key's form matters, and it destroys the datastore", async () => {
  const [datastore] = await explained('seed-healthlake-kms');
  expect(datastore).toMatchObject({
    severity: 'critical',
    causes: ['identifier-form'],
    remedy: { kind: 'use-attribute', attribute: 'arn' },
    why: "This datastore is destroyed and made again on every apply, because the configuration gives the key's ID and AWS returns its ARN.",
    fix: expect.stringMatching(/^Use the ARN/),
    hcl: undefined,
  });
  expect(datastore.attributes.filter(({ drives }) => drives).map(({ path }) => path)).toEqual([
    'sse_configuration.kms_encryption_config.kms_key_id',
  ]);
});

it('Firehose: each policy has its chain, and both ways out', async () => {
  const policy = (await explained('seed-firehose-cascade')).find(({ address }) =>
    address.endsWith('aws_iam_policy.stream_delivery'),
  );
  expect(policy.chain).toEqual(['module.log-shipper.data.aws_iam_policy_document.stream_delivery']);
  expect(policy.fix).toMatch(/`locals`.*`depends_on`/);
});

it('Greengrass: one line drives it, and will on every such change', async () => {
  const [{ attributes, why }] = await explained('seed-greengrass-replace');
  expect(attributes.filter(({ drives }) => drives)).toMatchObject([
    { path: 'components.telemetry_agent.component_version', forcesReplacement: true },
  ]);
  expect(why).toContain('replaced on every such change');
});

it.each([
  ['3.37.0', /^Give .* reads it\.$/],
  ['3.38.0', /^Upgrade the aws provider from 3\.38\.0 to 5\.0\.0/],
  ['4.67.0', /^Upgrade the aws provider from 4\.67\.0/],
  ['5.0.0', /^Give .* reads it\.$/],
  [undefined, /if it is from 3\.38\.0 and under 5\.0\.0/],
])('ACM: with provider %s, the fix is %s', async (aws, fix) => {
  const [change] = await explained('seed-acm-tags');
  expect(
    wordedChange(
      annotate(
        change,
        { ...change, knowledge: builtInKnowledge(), survived: false },
        { versions: aws ? { aws } : {}, triggers: {} },
      ),
    ).fix,
  ).toMatch(fix);
});

it.each([
  ['~ image = "shop/web:1.19" -> "shop/web:1.4"', 'external-change'],
  ['~ image = "shop/web:1.4" -> "shop/web:1.19"', 'not-persisted'],
  ['~ unit_ids = [\n- "b7e30c59",\n]', 'competing-owner'],
])('once %s survives its apply, the cause is %s', async (body, cause) => {
  const service = newService();
  await service.drop('app/1.plan.txt', textPlan('x_y.z', body));
  await service.drop('app/1.apply.txt', applied('x_y.z'));
  await service.drop('app/2.plan.txt', textPlan('x_y.z', body));
  expect(await service.findings()).toMatchObject([{ kind: 'perpetual', cause }]);
});

it.each([[false], [[]]])(
  '%j that does not come back is no noise without a fact, and is checked first',
  async (empty) => {
    const [{ noise, remedy }] = await explainAfterApply(plan([change('x_y.z', { flag: null }, { flag: empty })]));
    expect([noise, remedy.checkFirst]).toEqual([false, true]);
  },
);
