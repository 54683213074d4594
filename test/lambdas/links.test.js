import { afterEach, expect, it } from 'vitest';
import { awsError } from '../support/aws.js';
import { startFunctions } from '../support/functions.js';
import { applied, change, plan } from '../support/plans.js';
import { slackText } from '../support/slack.js';

let world;
let runs = 0;
afterEach(() => world.close());

const stuck = (name) => change(`x_y.${name}`, { [name]: 1 }, { [name]: 2 });

async function drop(...plans) {
  for (const changes of plans) {
    const files = { 'plan.json': plan(changes), 'apply.txt': applied(...changes.map(({ address }) => address)) };
    const time = Date.now() - 3_600_000 + ++runs * 60_000;
    const events = Object.entries(files).map(([name, body]) =>
      world.aws.put(`plans/app/${runs}.${name}`, body, { time }),
    );
    expect(await world.deliver('analyze', events)).toEqual([]);
  }
  expect(await world.deliver('notify', world.aws.jobs.splice(0))).toEqual([]);
}

/** The links as Slack would follow them, by the address that their entry is about. */
function linksInSlack() {
  const entries = slackText(world.slack.messages[0]).matchAll(/`(x_y\.\w+)` is updated[^<]*<([^|]+)\|/g);
  return new Map([...entries].map(([, address, url]) => [address, new URL(url.replaceAll('&amp;', '&'))]));
}
const objectAt = (key) => String(world.aws.objects(key).at(-1)?.body);

it('with reportUrl, the link reaches every channel whole, and its page is there before the alert is', async () => {
  world = await startFunctions({ settings: { reportUrl: 'https://drift.example.com/r' } });
  let pagesWhenSent;
  world.slack.trouble = () => {
    pagesWhenSent = world.aws.objects('reports/').length;
  };
  await drop([stuck('a'), stuck('b')], [stuck('a'), stuck('b')]);

  const { id } = (await world.findings('app')).find(({ address }) => address === 'x_y.b');
  const link = linksInSlack().get('x_y.b');
  expect([link.origin, link.hash, pagesWhenSent > 0]).toEqual(['https://drift.example.com', `#${id}`, true]);
  expect(objectAt(link.pathname.replace('/r/', 'reports/'))).toContain(id);
  const [{ event, email }] = world.aws.published;
  expect(event.findings.find((finding) => finding.id === id).reportUrl).toBe(link.href);
  expect(email).toContain(`<${link.href}>`);

  const [, page, anchor] = /<([^<|#]+)#([^|]+)\|\[perpetual, not-persisted\]>/.exec(slackText(world.slack.messages[0]));
  expect([page, objectAt(link.pathname.replace('/r/', 'reports/'))]).toEqual([
    link.origin + link.pathname,
    expect.stringContaining(`id="${anchor}"`),
  ]);
});

it('by default, the link is unsigned and leads to a page of that finding alone, which later shows its end', async () => {
  world = await startFunctions();
  await drop([stuck('a'), stuck('b')], [stuck('a'), stuck('b')]);
  const link = linksInSlack().get('x_y.b');
  expect([link.host, [...link.searchParams.keys()]]).toEqual(['console.aws.amazon.com', ['region', 'prefix']]);
  const page = () => objectAt(link.searchParams.get('prefix'));
  expect([page().includes('x_y.b'), page().includes('x_y.a'), page().includes('Ended')]).toEqual([true, false, false]);

  await drop([stuck('a')]);
  expect(page()).toContain('Ended');
});

it('findings past those that a message shows in full link the page of their stack', async () => {
  world = await startFunctions();
  const many = [...'abcdefg'].map(stuck);
  await drop(many, many);
  expect(linksInSlack().size).toBe(many.length);
  for (const [address, link] of linksInSlack()) expect(objectAt(link.searchParams.get('prefix'))).toContain(address);
});

it('a page that cannot be saved costs the alert its link, and nothing more', async () => {
  world = await startFunctions();
  world.aws.trouble = async (answer, call) => {
    const before = world.aws.objects('reports/').length;
    const response = await answer();
    return world.aws.objects('reports/').length > before ? awsError(call, 'AccessDenied', 403) : response;
  };
  await drop([stuck('a')], [stuck('a')]);
  expect([world.slack.messages.length, linksInSlack().size]).toEqual([1, 0]);
  expect(world.log.join()).toContain('A report could not be saved');
});
