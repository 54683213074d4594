import { createHash } from 'node:crypto';
import { SEVERITIES } from '../../diagnose/model.js';
import { KINDS, type Kind } from '../../history/findings/finding.js';
import type { WeeklyDigest } from '../../history/summaries/digest.js';
import { digestSummary } from '../digest.js';
import { plainText } from '../message.js';
import { day, minute } from '../words.js';
import { pageAssets } from './assets.js';
import type { ReportedStack } from './entries.js';
import { glossary } from './glossary.js';
import { Html, html, jsonHtml } from './markup.js';
import { pageData } from './page.js';
import { type PageStack, STATUS_NAMES } from './page-data.js';

const KIND_NAMES: Readonly<Record<Kind, string>> = {
  drifted: 'changed by hand',
  failing: 'its apply fails',
  flapping: 'comes and goes',
  perpetual: 'back after every apply',
  churning: 'a new value in every plan',
  repeating: 'still to be applied',
};

/**
 * One file that needs nothing else, and may load nothing else.
 * @param target the flags that lead a command to these findings, as in ` --state history`
 */
export function htmlReport(digest: WeeklyDigest, stacks: readonly ReportedStack[], target = ''): string {
  const { script, style } = pageAssets();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${allowed(style)}; script-src ${allowed(script)}`;
  const data = pageData(digest, stacks, target);
  const subject = digest.stacks === 1 && stacks[0] ? stacks[0].name : 'Drift report';
  return html`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="referrer" content="no-referrer">
    <title>${subject}, ${day(digest.at)} · driftwatch</title><style>${new Html(style)}</style></head><body>
    <header id="top"><div>
      <p class="faint"><b>driftwatch</b> · ${minute(digest.at)}</p>
      <h1>${subject}</h1><p id="headline"><span id="unfiltered" class="faint" hidden>Without the filter: </span>${digestSummary(digest)}</p>
    </div></header>
    <noscript><p>The diffs, fixes and filters need JavaScript.</p>${data.stacks.map(plainList)}</noscript>
    <form id="filters" role="search" autocomplete="off" hidden>
      <input type="search" name="text" placeholder="Team, stack, address, attribute or cause" aria-label="Filter" spellcheck="false">
      ${choice('status', Object.entries(STATUS_NAMES))}
      ${choice('severity', SEVERITIES.toReversed().map(namedAsItself))}${choice(
        'kind',
        KINDS.map((kind) => [kind, KIND_NAMES[kind]]),
      )}
      <output name="shown"></output>
    </form>
    <main><div id="summaries"></div><div id="results"></div>${glossary(stacks.flatMap(({ findings }) => findings))}</main>
    <div id="announcer" class="unseen" role="status"></div>
    <script id="data" type="application/json">${jsonHtml(data)}</script>
    <script>${new Html(script)}</script></body></html>`.source;
}

const allowed = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

const namedAsItself = (value: string): [string, string] => [value, value];

const choice = (name: string, options: readonly [value: string, label: string][]): Html =>
  html`<select name="${name}" aria-label="${name}"><option value="">any ${name}</option>
    ${options.map(([value, label]) => html`<option value="${value}">${label}</option>`)}</select>`;

function plainList({ name, troubles, entries }: PageStack): Html {
  const lines = entries.flatMap(({ statuses: [status], findings }) =>
    findings.map(({ id, severity, heading, ids }) => `${id} ${status}, ${severity}: ${plainText(heading)} [${ids}]`),
  );
  return html`<h2>${name}</h2><ul>${[...troubles.map(plainText), ...lines].map((line) => html`<li>${line}</li>`)}</ul>`;
}
