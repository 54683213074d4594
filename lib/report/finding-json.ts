import type { FindingView } from '../history/news/view-model.js';
import type { RunLabel } from '../history/runs/run.js';
import { shortened } from '../util/shorten.js';
import type { Advice } from './advice/advice.js';
import { adviceOnFinding } from './advice/advice.js';
import { lossOfFinding } from './advice/loss.js';
import { sourceUrl } from './code-links.js';
import { commitUrl, evidenceOf } from './history-words.js';
import { valuesJson } from './plan-json.js';
import { whoJson } from './who.js';

// These shapes are public: fields may be added, and none may change or go.

export const iso = (time: number): string => new Date(time).toISOString();

export const runJson = (run: RunLabel): object => ({
  name: run.name,
  time: iso(run.at),
  commit: run.commit ?? null,
  url: run.url ?? null,
  commitUrl: commitUrl(run) ?? null,
});

export const upgradeJson = (upgrade: FindingView['upgrade']): object | null =>
  upgrade
    ? {
        provider: upgrade.provider,
        from: upgrade.from ?? null,
        to: upgrade.to,
        link: upgrade.link,
        likely: upgrade.likely,
      }
    : null;

export function resolutionJson(finding: FindingView | undefined): object | null {
  const resolution = finding?.resolution;
  return resolution ? { run: runJson(resolution.run), upgrades: resolution.upgrades, reason: resolution.reason } : null;
}

const adviceJson = ({ why, fix, hcl }: Advice): object => ({ why, fix, hcl: hcl ?? null });

function attributesJson({ stuck }: FindingView, most: number): object {
  const all = stuck.flatMap(({ attribute, advice }) =>
    attribute ? { ...valuesJson(attribute), cause: advice.cause, forcesReplacement: attribute.forcesReplacement } : [],
  );
  const { shown, more } = shortened(all, most);
  return { attributes: shown, ...(more > 0 && { moreAttributes: more }) };
}

export const findingJson = (finding: FindingView, mostAttributes = Number.POSITIVE_INFINITY): object => ({
  id: finding.id,
  group: finding.group,
  stack: finding.stack,
  address: finding.address,
  action: finding.action,
  status: finding.status,
  kind: finding.kind,
  severity: finding.severity,
  loss: lossOfFinding(finding)?.replaceAll('`', '') ?? null,
  causes: finding.causes,
  noise: finding.noise,
  likely: finding.likely,
  basis: finding.basis,
  root: finding.root ?? null,
  rival: finding.rival ?? null,
  remedy: finding.remedy.kind,
  ...adviceJson(adviceOnFinding(finding)),
  upgrade: upgradeJson(finding.upgrade),
  source: finding.source ? { ...finding.source, url: sourceUrl(finding) ?? null } : null,
  ...whoJson(finding.stuck[0]?.who),
  evidence: evidenceOf(finding).replaceAll('`', ''),
  error: finding.evidence.error ?? null,
  since: { run: runJson(finding.since.run), upgrades: finding.since.upgrades },
  resolution: resolutionJson(finding),
  regressions: finding.regressions,
  ignored: finding.ignored ?? null,
  snooze: finding.snooze ? { until: iso(finding.snooze.until), reason: finding.snooze.reason } : null,
  ...attributesJson(finding, mostAttributes),
});
