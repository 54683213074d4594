import { describe, expect, it } from 'vitest';
import { annotate } from '../../lib/diagnose/annotate.js';
import { builtInEntries, partNames } from '../../lib/knowledge/built-in-entries.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { compareVersions } from '../../lib/knowledge/versions.js';
import { adviceOf } from '../../lib/report/advice/advice.js';

const OWN_FIX = 'Do this.';

function advise(
  type,
  path,
  cause,
  versions = {},
  { survived = true, others = [], knowledge = builtInKnowledge(), ...more } = {},
) {
  const attribute = { path, before: '"a"', after: '"b"', forcesReplacement: false, cause, reason: {}, ...more };
  const remedy = { kind: 'text', wording: OWN_FIX };
  const verdict = {
    cause,
    noise: false,
    likely: true,
    reason: { kind: 'text', why: 'Because.' },
    remedy,
    bug: more.bug,
  };
  const annotated = annotate(
    verdict,
    { knowledge, type, attributes: [attribute, ...others], survived },
    { versions, triggers: {} },
  );
  return { ...annotated, ...adviceOf(annotated, { type, attribute }) };
}

const gcfs = (versions) =>
  advise('google_container_node_pool', 'node_config[0].gcfs_config[0]', 'not-persisted', versions);
const listener = (versions, cause = 'not-persisted', more = {}) =>
  advise('aws_lb_listener', 'default_action[0].target_group_arn', cause, versions, more);
const LISTENER_FIX = 'https://github.com/hashicorp/terraform-provider-aws/issues/35678';

describe('advice opens with the upgrade', () => {
  it('as "may be fixed" where only the attribute matches', () => {
    expect(listener({ aws: '5.35.0' })).toMatchObject({
      fix: `Upgrade the aws provider from 5.35.0: this may be fixed in 5.36.0 (${LISTENER_FIX}). Otherwise: Do this.`,
      upgrade: { provider: 'aws', from: '5.35.0', to: '5.36.0', link: LISTENER_FIX, likely: true },
    });
  });

  it('for certain where the symptom matches too', () => {
    const respelled = { reason: { kind: 'respelled', difference: 'case' } };
    const { fix, upgrade } = advise('aws_route53_zone', 'name', 'value-format', { aws: '5.40.0' }, respelled);
    expect(upgrade.likely).toBe(false);
    expect(fix).toMatch(/^Upgrade .* to 5.83.0 or later, which ends it .* also has a fix in 5.43.0. Until then: Do/);
  });

  it('with a warning where it crosses a major version', () => {
    expect(listener({ aws: '4.67.0' }).fix).toContain('a new major version');
  });

  it("under a resource type's other name", () => {
    expect(advise('aws_alb_listener', 'default_action[0]', 'not-persisted', { aws: '5.35.0' }).upgrade.to).toBe(
      '5.36.0',
    );
  });
});

describe('the release', () => {
  it.each([
    [{ google: '5.40.0' }, '5.44.1'],
    [{ google: '4.85.0' }, '5.44.1'],
    [{ google: '5.44.1' }, undefined],
    [{ google: '5.45.2' }, undefined],
    [{ google: '6.2.0' }, '6.4.0'],
    [{ google: '6.4.0-beta1' }, '6.4.0'],
    [{ google: '6.4.0' }, undefined],
    [{ google: '6.10.0' }, undefined],
    [{ 'google-beta': '6.10.0' }, undefined],
    [{ google: '6.2.0', 'google-beta': '6.10.0' }, undefined],
  ])('of a fix with a backport, for %j, is %s', (versions, to) => expect(gcfs(versions).upgrade?.to).toBe(to));

  it.each([
    ['aws_dynamodb_table', 'global_secondary_index[0].warm_throughput[0]', '6.29.0'],
    ['aws_dynamodb_table', 'global_secondary_index[0]', '6.27.0'],
    ['aws_dynamodb_table', 'global_secondary_index[0].projection_type', undefined],
    ['aws_dynamodb_table', 'ttl[0]', undefined],
    ['google_cloud_run_v2_service', 'template[0].containers[0].resources[0].limits.cpu', '7.44.0'],
  ])('for %s is that of %s itself, and of no parent or child', (type, path, to) => {
    const { upgrade } = advise(type, path, 'server-default', { aws: '5.0.0', google: '7.0.0' });
    expect([upgrade?.to, upgrade?.others ?? []]).toEqual([to, []]);
  });

  it("of the user's own entry is named from the first version that has the bug", () => {
    const entry = { kind: 'release', types: ['acme_pool'], paths: ['size'], version: '2.0.0', since: '1.5.0' };
    const knowledge = builtInKnowledge().withEntries([{ ...entry, symptom: 'perpetual', source: LISTENER_FIX }]);
    const to = (acme) => advise('acme_pool', 'size', 'not-persisted', { acme }, { knowledge }).upgrade?.to;
    expect(['1.4.0', '1.5.0', '2.0.0'].map(to)).toEqual([undefined, '2.0.0', undefined]);
  });

  it('of a listed bug wins, within the versions that have the bug', () => {
    const bug = { provider: 'aws', since: '3.38.0', fixedIn: '5.0.0', source: 'https://example.com/1' };
    const to = (aws) => advise('aws_vpc', 'tags.team', 'tag-conflict', { aws }, { bug }).upgrade?.to;
    expect(['3.37.0', '3.38.0', '5.0.0'].map(to)).toEqual([undefined, '5.0.0', undefined]);
  });
});

describe('no upgrade is put in front of', () => {
  it('ordinary work, which hears of it last, and only with an older version', () => {
    const { fix, upgrade } = listener({ aws: '5.35.0' }, 'real-change', { survived: false });
    expect(upgrade).toBeUndefined();
    expect(fix).toMatch(/^Do this\. If `default_action\[0\].target_group_arn` changes again after its apply.* 5.36.0/);
    expect(listener({}, 'real-change', { survived: false }).fix).toBe(OWN_FIX);
  });

  it.each(['competing-owner', 'volatile-input', 'upstream-change', 'deferred-read'])('a %s', (cause) => {
    expect(listener({ aws: '5.35.0' }, cause).fix).toBe(OWN_FIX);
  });

  it('another attribute, or a key that is named like the attribute', () => {
    for (const path of ['port', 'tags.default_action', 'tags["a.default_action"]', 'default_actions'])
      expect(advise('aws_lb_listener', path, 'not-persisted', { aws: '5.35.0' }).fix).toBe(OWN_FIX);
  });

  it('a diff whose main cause the release would leave', () => {
    const other = { path: 'default_action[0]', before: '1', after: 'null', cause: 'server-default' };
    const { fix, upgrade } = advise(
      'aws_lb_listener',
      'tags.team',
      'tag-conflict',
      { aws: '5.35.0' },
      { others: [other] },
    );
    expect(upgrade).toBeUndefined();
    expect(fix).toMatch(/^Do this\. The diff in `default_action\[0\]` may be fixed in 5.36.0/);
  });

  it('a diff in an unknown version', () => expect(listener({}).fix).toBe(OWN_FIX));
});

describe('every row', () => {
  it('is named just below its version, and never at it', () => {
    const rows = partNames()
      .flatMap(builtInEntries)
      .filter(({ kind }) => kind === 'release');
    for (const {
      types: [type],
      paths,
      version,
    } of rows) {
      const adviceAt = (from) => advise(type, paths[0], 'not-persisted', { [type.split('_')[0]]: from });
      expect(adviceAt(`${version}-rc1`).fix, type).toContain(version);
      const { upgrade } = adviceAt(version);
      expect(!upgrade || compareVersions(upgrade.to, version) > 0, type).toBe(true);
    }
  });
});

it('versions are ordered by their numbers, and a prerelease comes before its release', () => {
  const ordered = ['5.9.0', '5.10.0', '6.0.0-beta2', '6.0.0-beta10', '6.0.0', '6.0.1+ent'];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
});
