import { expect, it } from 'vitest';
import { logAfterSending, newsFor } from '../../lib/history/news/news.js';
import { EMPTY_LOG } from '../../lib/history/news/notification-log.js';
import { Audience } from '../../lib/history/news/routes.js';
import { change } from '../support/plans.js';
import { useService } from '../support/service.js';

const newService = useService();
const QUEUE = 'aws_sqs_queue.jobs';
const STUCK = change(QUEUE, { delay_seconds: 1, max_message_size: 2 }, { delay_seconds: 5, max_message_size: 2 });
const BOTH = change(QUEUE, { delay_seconds: 1, max_message_size: 9 }, { delay_seconds: 5, max_message_size: 2 });
const DRIFT = { resource_drift: [change(QUEUE, { max_message_size: 2 }, { max_message_size: 9 })] };

/** The kinds that a channel hears of: first a stuck attribute, and then another that is changed by hand, twice. */
async function heard(kinds, settings) {
  const service = newService(settings);
  const audience = new Audience('chat', [{ channel: 'chat', kinds }]);
  const told = [];
  let log = EMPTY_LOG;
  for (const [one, more] of [[STUCK], [STUCK], [BOTH, DRIFT], [BOTH, DRIFT]]) {
    await service.run([one], { apply: !more, more });
    const news = newsFor(audience, await service.stack(), log);
    told.push(...news.announcements.map(({ head }) => head.kind));
    log = logAfterSending(log, news);
  }
  return told;
}

it.each([
  [undefined, ['perpetual', 'drifted']],
  [['drifted'], ['drifted']],
  [['perpetual'], ['perpetual']],
])('a route for the kinds %j hears of %j, once', async (kinds, expected) => {
  expect(await heard(kinds)).toEqual(expected);
});

it('an ignore rule can name the kind', async () => {
  expect(await heard(undefined, { ignore: [{ kind: 'drifted', reason: 'a sandbox' }] })).toEqual(['perpetual']);
});
