import { expect, it } from 'vitest';
import { findingGrid } from '../../lib/history/summaries/grid.js';
import { htmlReport } from '../../lib/report/html/report.js';
import { snooze } from '../../lib/service/stacks/triage.js';
import { digestFor, reportFor } from '../../lib/service/sweep/weekly-digest.js';
import { recorded } from '../support/fixtures.js';
import { change, failed, plan } from '../support/plans.js';
import { useService } from '../support/service.js';
import { accessibilityFaults, rowOf, stacksOn, totalOf, useBrowser } from './report-page.js';

// Reports of fleets that no recording has.

const open = useBrowser();
const newService = useService();

const stuck = (name) => change(`x_y.${name}`, { size: 1 }, { size: 2 });
const fleetOf = (service, names) => Promise.all(names.map((name) => service.stack(name)));
const reportOf = async (service, names = ['app']) => reportFor(service.context, await fleetOf(service, names), '');

it('each of a stack’s 400 findings can be found by filter, by link and in the list', async () => {
  const service = newService();
  await service.repeat(
    2,
    Array.from({ length: 400 }, (_, at) => stuck(`r${at}_`)),
    { apply: true },
  );
  const html = await reportOf(service);
  const page = await open(html);
  const drawn = await page.locator('.finding > summary').evaluateAll((rows) => rows.map(({ id }) => id));
  const { id, address } = (await service.findings()).find((finding) => !drawn.includes(finding.id));

  await page.getByRole('button', { name: 'Show the other 150' }).click();
  expect(await page.locator('.finding').count()).toBe(400);
  await page.fill('[name=text]', address);
  expect(await page.locator('.subject code').allTextContents()).toEqual([address]);
  expect(await (await open(html, `#${id}`)).locator('[open] > :focus').innerText()).toContain(address);
});

it('a timestamp and a UUID are two fixes, ranked by what they end, each with all its stacks', async () => {
  const service = newService();
  const time = (at) => `2027-01-0${at + 1}T10:00:00Z`;
  const uuid = (at) => `${String(at).repeat(8)}-9c1d-4e2f-8a3b-5d6e7f809a1b`;
  const stacks = { u1: uuid, u2: uuid, t1: time, t2: time, t3: time };
  for (const [stack, fresh] of Object.entries(stacks)) {
    const tagged = (at) => [change('aws_sns_topic.a', { tags: { Run: fresh(at) } }, { tags: { Run: fresh(at + 1) } })];
    await service.repeat(6, tagged, { stack, apply: true, commit: 'abc1234' });
  }
  const page = await open(await reportOf(service, Object.keys(stacks)));
  expect(await page.locator('#fixes .stacks').allInnerTexts()).toEqual([
    expect.stringMatching(/^in 3 stacks: t1\s*t2\s*t3/),
    expect.stringMatching(/^in 2 stacks: u1\s*u2/),
  ]);
  await page.locator('#fixes > ul > li > a').last().click();
  expect(await stacksOn(page)).toEqual(['u1', 'u2']);
});

it('under a filter for one team, fixes are ranked, worded and linked by that team’s findings', async () => {
  const service = newService();
  const respelled = (type, name) => change(`${type}.${name}`, { policy: '{"a":1,"b":2}' }, { policy: '{"b":2,"a":1}' });
  const fleet = {
    'big/app': ['a', 'b', 'c', 'd'].map((name) => respelled('x_wide', name)),
    'small/app': [respelled('x_wide', 'own'), respelled('x_local', 'a'), respelled('x_local', 'b')],
  };
  for (const [stack, changes] of Object.entries(fleet)) await service.repeat(2, changes, { stack, apply: true });
  const page = await open(await reportOf(service, Object.keys(fleet)));
  const fixes = page.locator('#fixes > ul > li');
  expect(await fixes.first().innerText()).toMatch(/ 5\s+x_wide/);
  await page.fill('[name=text]', 'small');
  expect(await fixes.allInnerTexts()).toEqual([
    expect.stringMatching(/ 2\s+x_local/),
    expect.stringMatching(/ 1\s+x_wide.*4 more elsewhere/s),
  ]);
  await fixes.last().locator('> a').click();
  await page.locator('.notice').getByRole('link', { name: 'x_wide.own' }).click();
  expect([await stacksOn(page), await page.inputValue('[name=text]')]).toEqual([['small/app'], 'small']);
});

it('a finding whose applies fail dates from the first of them, though each had another diff', async () => {
  const service = newService();
  for (const run of [1, 2, 3, 4]) {
    await service.drop(`app/${run}.plan.json`, plan([change('x_y.a', { size: 0 }, { size: run })]));
    await service.drop(`app/${run}.apply.txt`, failed('x_y.a'));
  }
  const page = await open(await reportOf(service));
  expect(await page.locator('.labelled', { hasText: 'Since' }).innerText()).toMatch(/run 1\b/);
});

it('a snoozed root mutes its followers', async () => {
  const service = newService();
  for (const [name, body] of recorded('deferred-read-cascade')) await service.drop(`app/${name}`, body);
  await service.repeat(2, [stuck('a')], { stack: 'other', apply: true });
  const root = (await service.findings()).find(({ address }) => address === 'aws_sns_topic.events');
  await snooze(service.context, root.id, 86_400_000, 'next sprint');
  const page = await open(await reportOf(service, ['app', 'other']), `#folder=app&finding=${root.id}`);
  expect(await page.locator('.finding .badge').allTextContents()).toEqual(Array(10).fill('muted'));
  expect([await totalOf(page, 'open'), await totalOf(page, 'snoozed')]).toEqual([0, 1]);
});

it('a page of one group shows it open, with its diff and a link to its line of code', async () => {
  const service = newService();
  const instances = [stuck('a[0]'), stuck('a[1]')];
  const metadata = { commit: 'abc1234', url: 'https://github.com/acme/infra/actions/runs/7' };
  await service.repeat(2, instances, { apply: true, ...metadata });
  const stack = await service.stack();
  const findings = stack.findings.map((finding) => ({ ...finding, source: { file: 'app/main.tf', line: 12 } }));
  const page = await open(await reportFor(service.context, [{ ...stack, findings }], ''));
  expect(await page.locator('[open]').innerText()).toMatch(/2 instances.*~ size = 1 -> 2/s);
  expect(await page.getByRole('link', { name: 'app/main.tf:12' }).getAttribute('href')).toBe(
    'https://github.com/acme/infra/blob/abc1234/app/main.tf#L12',
  );
  expect(await page.isVisible('#headline')).toBe(false);
  expect([await page.isVisible('form'), await page.locator('.members .finding').count()]).toEqual([false, 1]);
  expect(await accessibilityFaults(page)).toEqual([]);
});

it('a page that holds a part of the fleet says so, and where the rest is', async () => {
  const service = newService();
  for (const stack of ['a', 'b', 'c']) await service.repeat(2, [stuck('a')], { stack, apply: true });
  const fleet = await fleetOf(service, ['a', 'b', 'c']);
  const shown = [{ ...fleet[0], grid: findingGrid([], []) }];
  const page = await open(htmlReport(digestFor(service.context, fleet, ''), shown, ' --deployment Prod'));
  expect(await page.innerText('.notice')).toMatch(
    /worst 1 of 3 stacks, with 1 of 3 open findings.*driftwatch report --deployment Prod/s,
  );
});

it('a stack in trouble and an idle ignore rule are shown, though there is no finding', async () => {
  const service = newService({ ignore: [{ address: 'x_y.gone', reason: 'long ago' }] });
  await service.drop('app/1.plan.json', plan());
  await service.drop('app/2.plan.json', '{"format_version');
  const page = await open(await reportOf(service));
  await page.locator('.totals a', { hasText: '1 stack in trouble' }).click();
  expect(await page.innerText('.trouble')).toContain('2.plan.json');
  expect(await page.textContent('details.notice')).toContain('address=x_y.gone');
  expect(await accessibilityFaults(page)).toEqual([]);
});

it('the command that forgets a silent stack has the flags of the report', async () => {
  const service = newService();
  await service.repeat(6, []);
  service.time += 60 * 86_400_000;
  const page = await open(await reportFor(service.context, [await service.stack()], '', ' --state history'));
  expect(await page.innerText('.trouble')).toContain('driftwatch forget app --state history');
});

it('an empty fleet is not taken for a clean one', async () => {
  const page = await open(await reportOf(newService(), []));
  expect([await page.innerText('.empty'), await accessibilityFaults(page)]).toEqual(['No stack has reported yet.', []]);
});

it('text from a plan stays text, and a long name does not widen the page', async () => {
  const service = newService();
  const hostile = `</script><!--<img src=x onerror=alert(1)>\u202e&text=#${'w'.repeat(90)}`;
  const changes = [change(`x_y.z[${JSON.stringify(hostile)}]`, { [hostile]: 1 }, { [hostile]: 2 }), stuck('a')];
  const names = ['a', 'b'].map((name) => `${name} <b>&text=#it's ${'w'.repeat(90)}`);
  for (const stack of names) await service.repeat(2, changes, { stack, apply: true });
  const page = await open(await reportOf(service, names), '', { viewport: { width: 360, height: 640 } });
  await page.locator('#folders a').last().click();
  await page.locator('.finding > summary', { hasText: 'x_y.z' }).click();
  expect(await page.innerText('.finding[open]')).toContain('</script><!--<img src=x onerror=alert(1)>\\u202e');
  expect([await stacksOn(page), await page.locator('img').count()]).toEqual([[names[1]], 0]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

it('without scripts, it lists the findings', async () => {
  const service = newService();
  await service.repeat(2, [stuck('a')], { apply: true });
  const page = await open(await reportOf(service), '', { javaScriptEnabled: false });
  expect(await page.innerText('li')).toMatch(/x_y\.a is updated.*perpetual/);
  expect(await rowOf(page, 'x_y.a').count()).toBe(0);
});
