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
    'google_tags_location_tag_binding',
    { parent: NUMBER },
    { parent: NUMBER.replace(/\d+/, 'shop') },
    'identifier-form',
  ],
])('%s that returns %j for %j: %s, by a fact', async (type, returned, configured, cause) => {
  const [diagnosis] = await explainAfterApply(plan([change(`${type}.a`, returned, configured)]));
  expect(diagnosis).toMatchObject({ cause, basis: 'fact' });
});
