import { expect, it } from 'vitest';
import { formatPushHeader } from '../../lib/plan/push-header.js';
import { useChannels } from '../support/channels.js';
import { change, plan } from '../support/plans.js';
import { MINUTE, MONDAY, useService } from '../support/service.js';
import { slackText } from '../support/slack.js';

const newService = useService();
const channels = useChannels();

const LOGS = 'aws_cloudwatch_log_group.audit';
const keeping = (days) => ({ id: '/audit', retention_in_days: days });
const by = (principal, minutes = 0) => ({
  changedBy: {
    principal,
    time: new Date(MONDAY + minutes * MINUTE).toISOString().replace('.000', ''),
    event: 'PutRetentionPolicy',
  },
});

/** Pushes a plan that finds this retention, and gives what the finding then says of who set it. */
async function push(service, days, attribution) {
  const header = formatPushHeader({ at: service.time, metadata: {}, who: attribution && [[LOGS, attribution]] });
  const body = plan([change(LOGS, keeping(days), keeping(365))], {
    resource_drift: [change(LOGS, keeping(365), keeping(days))],
  });
  await service.drop(`app/${++service.runs}.plan.json`, header + body);
  const [{ stuck }] = await service.findings();
  return stuck[0].who;
}

it('a name comes late, outlasts plans without one, and does not pass to the next change', async () => {
  const service = newService();
  expect(await push(service, 1, { whoUnknown: 'not-found' })).toEqual({ whoUnknown: 'not-found' });
  expect(await push(service, 1, by('kim'))).toEqual(by('kim'));
  expect(await push(service, 1, { whoUnknown: 'not-allowed' })).toEqual(by('kim'));
  expect(await push(service, 1)).toEqual(by('kim'));
  expect(await push(service, 3)).toBeUndefined();
});

it('a write from before the last clean plan is not this change, in any later plan', async () => {
  const service = newService();
  await service.run([]);
  expect(await push(service, 1, by('last-month', -40_000))).toEqual({ whoUnknown: 'not-found' });
  expect(await push(service, 1, by('last-month', -40_000))).toEqual({ whoUnknown: 'not-found' });
  expect(await push(service, 1, by('kim', 2))).toEqual(by('kim', 2));
});

it.each([
  by('a\u001b[2Jb'),
  by(7),
  { changedBy: { ...by('kim').changedBy, time: 'soon' } },
  { whoUnknown: 'why' },
  'kim',
])('a damaged %j is left out, and the plan is kept', async (attribution) =>
  expect(await push(newService(), 1, attribution)).toBeUndefined(),
);

it('a name stays text in Slack, and is whole in the event', async () => {
  const [service, attribution] = [newService(), by('`<!channel> <https://example.com|here>')];
  await push(service, 1, attribution);
  await channels.tell(service, { slack: channels.webhook(), sns: channels.topic() });
  expect(slackText(channels.slack.messages[0])).toContain('&lt;!channel&gt;');
  expect(JSON.stringify(channels.slack.messages)).not.toMatch(/<!channel|<https:\/\/example/);
  expect(channels.aws.published[0].event.findings).toMatchObject([attribution]);
});
