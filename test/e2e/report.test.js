import { exec } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { CLI, driftwatch, driftwatchProcess } from '../support/cli.js';
import { recorded, writeFiles } from '../support/fixtures.js';
import { plan } from '../support/plans.js';
import { accessibilityFaults, isInView, rowOf, stacksOn, totalOf, useBrowser } from './report-page.js';

// The built CLI makes these reports, from recorded plans.

const open = useBrowser();
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const SNAPSHOT = 'aws_db_snapshot_copy.ledger';
const FLEET = {
  'team-a/ledger': recorded('kms-id-replacement').filter(([name]) => name < '05'),
  'team-a/network': recorded('inline-rules-flapping'),
  'team-ab/events': recorded('deferred-read-cascade'),
  'team-ab/checkout': recorded('two-stacks-app'),
  'shared/platform': recorded('two-stacks-platform'),
  'shared/old': recorded('longer-than-the-window'),
  'shared/by-region': recorded('outside-changes').filter(([name]) => name < '02' || name === '02.plan.json'),
  data: recorded('default-tags-timestamp'),
  'data-lake/healthy': [['1.plan.json', plan()]],
};

const folder = mkdtempSync(join(tmpdir(), 'driftwatch-'));
const state = join(folder, "team's state");
const report = async (...flags) => (await driftwatch(['report', '--state', state, '--out', '-', ...flags])).stdout;
let html;
let findings;
beforeAll(async () => {
  for (const [stack, files] of Object.entries(FLEET)) writeFiles(join(folder, 'runs', stack), files);
  await driftwatch(['scan', join(folder, 'runs'), '--state', state]);
  html = await report();
  ({ findings } = (await driftwatch(['findings', '--state', state, '--all', '--json'])).json);
});
afterAll(() => rmSync(folder, { recursive: true }));

const idOf = (address) => findings.find((finding) => finding.address === address).id;
const focused = (page) => page.evaluate(() => [document.activeElement.id, document.activeElement.parentElement.open]);

it('a link opens and focuses its finding, be it a head, a follower, a rival in another stack or resolved', async () => {
  const page = await open(html, `#${idOf(SNAPSHOT)}`);
  expect(await focused(page)).toEqual([idOf(SNAPSHOT), true]);
  for (const { id } of findings) {
    await page.goto(`${page.url().split('#')[0]}#${id}`);
    expect([await focused(page), await isInView(page.locator(':focus'))]).toEqual([[id, true], true]);
  }
});

it('a link outranks a filter that hides its finding, and says so if there is no such finding', async () => {
  const page = await open(html, `#kind=flapping&finding=${idOf(SNAPSHOT)}`);
  expect([await focused(page), await page.inputValue('[name=kind]')]).toEqual([[idOf(SNAPSHOT), true], '']);
  expect(await (await open(html, '#top')).innerText('#results')).toContain('This report has no finding top.');
});

it('a reload and Back give the same view, and a typed word is one step back', async () => {
  const page = await open(html);
  const view = async () => [
    await page.inputValue('[name=text]'),
    await page.inputValue('[name=kind]'),
    await stacksOn(page),
  ];
  const whole = await view();
  await page.locator('[name=text]').pressSequentially('team-a');
  await page.selectOption('[name=kind]', 'flapping');
  await rowOf(page, 'aws_security_group.web').locator('summary').click();
  await page.reload();
  expect(await view()).toEqual(['team-a', 'flapping', ['team-a/network']]);
  expect(await focused(page)).toEqual([idOf('aws_security_group.web'), true]);
  await page.goBack();
  expect([await view(), await page.locator('.finding[open]').count()]).toEqual([
    ['team-a', 'flapping', ['team-a/network']],
    0,
  ]);
  await page.goBack();
  expect(await view()).toEqual(['team-a', '', ['team-a/ledger', 'team-a/network']]);
  await page.goBack();
  expect(await view()).toEqual(whole);
});

it('a linked card names its stack, since the heading of the stack is scrolled away', async () => {
  const page = await open(html, `#${idOf(SNAPSHOT)}`, PHONE);
  const stack = page.locator('.card').getByRole('link', { name: 'team-a/ledger' });
  expect([await isInView(page.locator(':focus')), await isInView(stack)]).toEqual([true, true]);
});

it('opening a finding changes the URL, and Back, Forward and a reload return to the very place', async () => {
  const page = await open(html, '', PHONE);
  const place = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const opened = [...document.querySelectorAll('.finding[open] > summary')].map(({ id }) => id);
      return { hash: location.hash, scrollY, opened, fixes: document.querySelectorAll('#fixes .advice').length };
    });
  await page.locator('#fixes > ul > .more button').click();
  for (const address of [SNAPSHOT, 'aws_security_group.web']) await rowOf(page, address).locator('summary').click();
  const stackLink = page.locator('.card').getByRole('link', { name: 'team-a/network' });
  await stackLink.evaluate((link) => link.scrollIntoView({ block: 'center' }));
  const before = await place();
  expect(before).toMatchObject({ hash: `#${idOf('aws_security_group.web')}`, opened: { length: 2 } });
  await stackLink.click();
  const after = await place();
  expect(after.scrollY).toBeLessThan(before.scrollY);
  await page.goBack();
  expect(await place()).toEqual(before);
  await page.reload();
  expect(await place()).toEqual(before);
  await page.goForward();
  expect(await place()).toEqual(after);
});

it('the keyboard reaches buttons that copy the link, and commands that work on the same state', async () => {
  const page = await open(html, `?signature=a#text=team-a&finding=${idOf(SNAPSHOT)}`);
  const copyNext = async () => {
    do await page.keyboard.press('Tab');
    while ((await page.locator('button:focus').count()) === 0);
    await page.keyboard.press('Enter');
    await page.locator('button:focus', { hasText: 'Copied' }).waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const [link, fix, show] = [await copyNext(), await copyNext(), await copyNext()];
  expect(link).toBe(`${page.url().split('#')[0]}#${idOf(SNAPSHOT)}`);
  expect(fix).toMatch(/^driftwatch fix plan\.json --stack team-a\/ledger --state '/);

  expect(await page.innerText('.card')).not.toContain('driftwatch snooze');
  await page.getByLabel('Reason to snooze').fill("it's $HOME");
  const snooze = await copyNext();
  onTestFinished(() => driftwatch(['snooze', idOf(SNAPSHOT), '--for', '0d', '--state', state]));
  const run = (line) => promisify(exec)(line.replace('driftwatch', `"${process.execPath}" "${CLI}"`));
  await run(snooze);
  expect((await run(show)).stdout).toContain("it's $HOME");
});

it("a card's tag leads to what it means, and Back to the card", async () => {
  const page = await open(html, `#${idOf(SNAPSHOT)}`);
  await page.getByRole('link', { name: '[perpetual, identifier-form]' }).click();
  const entry = page.locator(':focus');
  expect([await entry.innerText(), await isInView(entry)]).toEqual([
    expect.stringContaining('an ID and its ARN'),
    true,
  ]);
  await page.goBack();
  expect(await focused(page)).toEqual([idOf(SNAPSHOT), true]);
  expect(await (await open(html, '#about=flapping')).innerText(':focus')).toContain('some plans later it is back');
});

it('the command that keeps a change made by hand can be copied', async () => {
  const { id, address } = findings.find(({ kind, action }) => kind === 'drifted' && action === 'update');
  const page = await open(html, `#${id}`);
  await page.getByRole('button', { name: 'Copy command' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`--adopt ${address}`);
});

it('where there is no clipboard, Copy link shows the link and selects it', async () => {
  const page = await open(html, `#${idOf(SNAPSHOT)}`);
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await page.getByRole('button', { name: 'Copy link' }).click();
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe(page.url());
});

it('several readers of one state all get their turn', async () => {
  const shows = await Promise.all([1, 2, 3].map(() => driftwatchProcess(['show', idOf(SNAPSHOT), '--state', state])));
  expect(shows).toMatchObject(Array(3).fill({ status: 0, stdout: expect.stringContaining(SNAPSHOT) }));
});

it('rivals in two stacks are listed and counted in both, and are one finding in the totals', async () => {
  const page = await open(html, '#status=open');
  const unresolved = findings.filter(({ status }) => status === 'open');
  const groupsIn = (some) => new Set(some.map(({ group }) => group)).size;
  const stacks = new Set(unresolved.map(({ stack }) => stack));
  const counts = [...stacks].map((name) => [name, groupsIn(unresolved.filter(({ stack }) => stack === name))]);
  for (const [name, own] of counts)
    expect(await page.locator('.stack > header', { has: page.getByText(name, { exact: true }) }).innerText()).toMatch(
      new RegExp(`\\s${own} finding`),
    );
  expect(counts.reduce((sum, [, own]) => sum + own, 0)).toBeGreaterThan(groupsIn(unresolved));
  expect(await totalOf(page, 'open')).toBe(groupsIn(unresolved));
  expect(await page.innerText('#headline')).toContain(`${groupsIn(unresolved)} open findings in ${stacks.size} of`);
});

it('each entry of a summary leads to its findings', async () => {
  const page = await open(html);
  await page.locator('#worst a').first().click();
  expect(await focused(page)).toEqual([idOf(SNAPSHOT), true]);
  await page.locator('#folders a', { hasText: 'team-a/' }).click();
  expect(await stacksOn(page)).toEqual(['team-a/ledger', 'team-a/network']);
  await page.locator('#folders a', { hasText: 'team-a/network' }).click();
  expect(await stacksOn(page)).toEqual(['team-a/network']);
  await page.getByText('Clear filters').click();
  await page.locator('.totals a', { hasText: 'replaced on every apply' }).click();
  expect([await stacksOn(page), await page.inputValue('[name=status]')]).toEqual([['team-a/ledger'], 'replacing']);
});

it('a root with nine followers is the fix that ends the most', async () => {
  const page = await open(html);
  const first = page.locator('#fixes > ul > li').first();
  expect(await first.innerText()).toMatch(/^(ends|may end) 10\s+aws_sns_topic\.tracing_config.*team-ab\/events/s);
  await first.locator('a').first().click();
  expect(await page.locator('.entry').allInnerTexts()).toEqual([expect.stringContaining('9 changes follow')]);

  // The root's fix is to check something, and has no snippet. Only the card of a follower offers that follower's.
  await page.locator('.notice a').click();
  const snippets = page.getByRole('button', { name: 'Copy the fix' });
  expect([await focused(page), await snippets.count()]).toEqual([[idOf('aws_sns_topic.events'), true], 0]);
  const follower = findings.find(({ stack, hcl }) => stack === 'team-ab/events' && hcl);
  await rowOf(page, follower.address).locator('summary').click();
  await snippets.click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(follower.hcl);
});

it('the panel of fixes shows all of them on request, with none cut off', async () => {
  const page = await open(html);
  const more = page.locator('#fixes > ul > .more button');
  const all = Number((await more.innerText()).replace('Show all ', ''));
  await more.click();
  expect(await page.locator('#fixes .advice').count()).toBe(all);
  expect(await page.locator('#fixes > ul').evaluate((list) => list.scrollHeight - list.clientHeight)).toBe(0);
});

it('the filter finds every row and every fix by what the page prints for it', async () => {
  const page = await open(html);
  await page.locator('#fixes > ul > .more button').click();
  const titles = await page.locator('#fixes > ul > li > a > span').allInnerTexts();
  const rows = await page.locator('.finding > summary').evaluateAll((summaries) =>
    summaries.map((summary) => {
      const subject = summary.querySelector('.subject').cloneNode(true);
      for (const tag of subject.querySelectorAll('.tag')) tag.remove();
      return [summary.id, subject.textContent];
    }),
  );
  for (const [id, heading] of rows) {
    await page.fill('[name=text]', heading);
    expect(await page.locator(`[id="${id}"]`).count(), heading).toBe(1);
  }
  for (const title of titles) {
    await page.fill('[name=text]', title);
    expect(await page.locator('#fixes > ul > li > a > span').allInnerTexts()).toContain(title);
  }
});

it('the filter finds a stack or a team alone, with totals that follow it and the first result in view', async () => {
  const teamA = ['team-a/ledger', 'team-a/network'];
  const bothTeams = [...teamA, 'team-ab/checkout', 'team-ab/events'];
  const stacksByText = {
    data: ['data'],
    'TEAM-A': teamA,
    'team-a*': bothTeams,
    '"team-a"': ['shared/platform', ...bothTeams],
    'team-a flapping': ['team-a/network'],
    kms_key_id: ['team-a/ledger'],
    'checkout log_level': ['team-ab/checkout'],
  };
  const page = await open(html, '', PHONE);
  for (const [text, stacks] of Object.entries(stacksByText)) {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await page.fill('[name=text]', text);
    expect((await stacksOn(page)).sort(), text).toEqual(stacks);
    const listed = await page
      .locator('.entry > details > summary:not(:has(.resolved))')
      .evaluateAll((rows) => rows.map(({ id }) => id));
    const groups = new Set(findings.filter(({ id }) => listed.includes(id)).map(({ group }) => group));
    expect(await totalOf(page, 'open'), text).toBe(groups.size);
    expect(await isInView(page.locator('.finding > summary').first()), text).toBe(true);
  }
});

it('the filter finds a kind, names a clean stack, and says when nothing matches', async () => {
  const page = await open(html, '#text=perpetual');
  const groups = new Set(
    findings.filter(({ kind }) => kind === 'perpetual').map(({ stack, group, status }) => stack + group + status),
  );
  expect(await page.locator('.entry').count()).toBe(groups.size);
  await page.fill('[name=text]', 'data-lake');
  expect(await page.innerText('#results')).toMatch(/1 stack with no findings\s+data-lake\/healthy/);
  await page.fill('[name=text]', 'nowhere');
  expect([await page.innerText('.empty'), await totalOf(page, 'open')]).toEqual(['Nothing matches this filter.', 0]);
});

it('a row says what the CLI says, with its ids as a tag, and shows that it opens', async () => {
  const page = await open(html);
  const { stdout } = await driftwatch(['findings', '--state', state]);
  const [heading] = (await rowOf(page, SNAPSHOT).locator('.subject').innerText()).split(' 1 change follows');
  expect(stdout.replace(/\s+/g, ' ')).toContain(heading);
  expect(await rowOf(page, SNAPSHOT).locator('.ids').innerText()).toBe('perpetual, identifier-form, noise');
  expect(await rowOf(page, 'aws_sns_topic.events').locator('.ids').innerText()).toContain('likely');
  const marker = (summary) => getComputedStyle(summary, '::before').rotate;
  const summary = rowOf(page, SNAPSHOT).locator('> summary');
  const closed = await summary.evaluate(marker);
  await summary.click();
  expect(await summary.evaluate(marker)).not.toBe(closed);
  expect(heading + (await page.innerText('.card'))).not.toMatch(/(?<!\[)perpetual/);
});

it('a change made by hand has a total, says what was done, and offers to undo or keep it', async () => {
  const page = await open(html);
  await page.locator('.totals a', { hasText: 'changed by hand' }).click();
  const byHand = findings.filter(({ kind, status }) => kind === 'drifted' && status === 'open');
  expect(await page.locator('.subject').allInnerTexts()).toEqual(byHand.map(() => expect.stringContaining('by hand')));
  await page.locator('.finding > summary').first().click();
  const card = await page.innerText('.card');
  expect(card).toMatch(/Undo.*Keep/s);
  expect(card).not.toContain('fix plan.json');
});

it('the grid can be read by touch and by a screen reader, and shows where it is cut', async () => {
  const page = await open(html, '', PHONE);
  const row = rowOf(page, 'aws_security_group.web');
  expect(await row.getByRole('img').getAttribute('aria-label')).toBe('in 3 of the last 6 plans');
  await row.locator('summary').tap();
  expect(await row.getByRole('row').nth(2).innerText()).toMatch(
    /^05\s+\d{4}-\d\d-\d\d \d\d:\d\d\s+this diff, applied$/,
  );
  expect(await row.innerText()).not.toContain('…');

  const old = page.locator('.stack', { hasText: 'shared/old' }).locator('.finding').first();
  await old.locator('summary').tap();
  await old.getByText('Earlier runs are not shown').waitFor();
  expect([await old.locator('.cut').count(), await old.locator('tbody tr').count()]).toEqual([1, 20]);
});

it('Shift+Tab never leaves the focus under the filter bar', async () => {
  const page = await open(html, '', PHONE);
  await page.locator('summary').last().focus();
  for (let step = 0; step < 25; step++) {
    await page.keyboard.press('Shift+Tab');
    expect(await isInView(page.locator(':focus'))).toBe(true);
  }
});

it.each([
  ['light', {}],
  ['dark', {}],
  ['light', PHONE],
  ['dark', PHONE],
])('in %s mode at %j it passes axe, its clean dots show, and nothing scrolls sideways', async (colorScheme, device) => {
  const page = await open(html, '', { colorScheme, ...device });
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.fill('[name=text]', 'team-a*');
  for (const summary of await page.locator('.entry > details > summary').all()) await summary.click();
  await page.evaluate(() => scrollTo(0, 0));
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);

  const luminanceOf = async (selector) => {
    const colour = await page
      .locator(selector)
      .first()
      .evaluate((one) => getComputedStyle(one).backgroundColor);
    const [red, green, blue] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const [dot, ground] = [await luminanceOf('.stack .cell.clean'), await luminanceOf('.stack')];
  // WCAG asks for a contrast of 3 in graphics.
  expect(colorScheme === 'dark' ? dot / ground : ground / dot).toBeGreaterThan(3);
});

it('--stack takes a part of the fleet, and refuses a pattern that fits none', async () => {
  expect(await stacksOn(await open(await report('--stack', 'team-a/*')))).toEqual(['team-a/ledger', 'team-a/network']);
  const { status, stderr } = await driftwatch(['report', '--state', state, '--stack', 'team-a']);
  expect([status > 0, stderr]).toEqual([true, expect.stringContaining('No stack matches team-a')]);
});
