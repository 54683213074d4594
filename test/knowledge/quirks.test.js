// A new quirk is an entry in `knowledge/` and a row here.
import { expect, it } from 'vitest';
import { explainAfterApply } from '../diagnose/after-apply.js';
import { change, plan } from '../support/plans.js';

const NUMBER = '//compute.googleapis.com/projects/123456789012/zones/a/instances/1';

it.each([
  // The type, what the service returns, what the code says, and the cause.
  ['aws_s3_object', { etag: 'a'.repeat(32) }, { etag: 'b'.repeat(32) }, 'not-persisted'],
  ['aws_iam_openid_connect_provider', { thumbprint_list: ['ab12'] }, { thumbprint_list: [] }, 'server-default'],
  ['aws_ecs_service', { desired_count: 7 }, { desired_count: 2 }, 'competing-owner'],
  ['azurerm_postgresql_flexible_server', { zone: '2' }, { zone: null }, 'server-default'],
  [
    'aws_eks_node_group',
    { launch_template: [{ version: '7' }] },
    { launch_template: [{ version: '$Latest' }] },
    'identifier-form',
  ],
  [
    'google_bigquery_dataset',
    { access: [{ role: 'WRITER' }] },
    { access: [{ role: 'roles/bigquery.dataEditor' }] },
    'identifier-form',
  ],
  ['postgresql_grant', { privileges: ['INSERT', 'SELECT'] }, { privileges: ['ALL'] }, 'value-format'],
  ['helm_release', { repository_password: 'one' }, { repository_password: 'two' }, 'volatile-input'],
])('%s that returns %j for %j: %s, by a fact', async (type, returned, configured, cause) => {
  const [diagnosis] = await explainAfterApply(plan([change(`${type}.a`, returned, configured)]));
  expect(diagnosis).toMatchObject({ cause, basis: 'fact' });
});

it("a project's number for its ID is known inside a longer name", async () => {
  const one = change('google_tags_tag_binding.a', { parent: NUMBER }, { parent: NUMBER.replace(/\d+/, 'shop') });
  expect(await explainAfterApply(plan([one]))).toMatchObject([{ reason: { returned: 'with-project-number' } }]);
});

it.each([
  ['example.org', true],
  ['www.example.org', false],
])('a record that comes back as %s for @ is noise: %s', async (name, noise) => {
  const one = change('cloudflare_dns_record.a', { name }, { name: '@' });
  expect(await explainAfterApply(plan([one]))).toMatchObject([{ cause: 'identifier-form', noise }]);
});

it('a known rewrite says nothing of other values', async () => {
  const roles = ['OWNER', 'roles/bigquery.dataViewer'].map((role) => ({ access: [{ role }] }));
  const [{ cause, remedy }] = await explainAfterApply(plan([change('google_bigquery_dataset.a', ...roles)]));
  expect([cause, remedy.kind]).toEqual(['competing-owner', 'text']);
});
