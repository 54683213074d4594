import { describe, expect, it } from 'vitest';
import { diagnose } from '../../lib/analysis/diagnose.js';
import { differencesOf } from '../../lib/plan/diff/differences.js';
import { formatPath } from '../../lib/plan/path.js';
import { planNoteText } from '../../lib/report/plan-notes.js';
import {
  actionsOf,
  explain,
  fixture,
  fixtureJson,
  fixturesIn,
  fixtureText,
  planOf,
  read,
} from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';

const listedIn = ({ resource_changes: changes }) =>
  changes
    .map(({ address, change: { actions } }) => `${actions.length > 1 ? 'replace' : actions[0]} ${address}`)
    .filter((line) => !line.startsWith('no-op'))
    .sort();

describe.each(['terraform', 'tofu'])('what %s writes', (tool) => {
  const forms = fixturesIn('formats', tool).filter((name) => /^(?:plan\.(?!tfplan)|show|apply\.auto)/.test(name));

  it.each(forms)('%s gives the changes of the plan', async (form) => {
    const found = await planOf(fixture('formats', tool, form));
    expect(actionsOf(found)).toEqual(listedIn(fixtureJson('formats', tool, 'plan.json')));
    expect(found).toMatchObject({ mode: 'complete', moves: [['random_pet.old', 'random_pet.new']] });
  });

  it.each(['json', 'txt', 'stream.jsonl'])('no-changes.%s is complete and empty', async (form) => {
    expect(await planOf(fixture('formats', tool, `no-changes.${form}`))).toMatchObject({
      mode: 'complete',
      changes: [],
    });
  });

  it.each(['json', 'txt'])('drift in %s is kept apart from the changes', async (form) => {
    const found = await planOf(fixture('formats', tool, `drift-note.${form}`));
    expect(actionsOf(found)).toEqual(['create local_file.cert', 'update terraform_data.reload']);
    expect(actionsOf({ changes: found.drift })).toEqual(['delete local_file.cert']);
  });

  it('a stream says that it has no values, and has no fingerprints', async () => {
    const { notes, changes } = diagnose(await planOf(fixture('formats', tool, 'plan.stream.jsonl')), String);
    expect(notes.map(planNoteText).join()).toContain('holds no values');
    expect(changes.flatMap(({ traces }) => traces)).toEqual([]);
  });

  it.each(['txt', 'stream.jsonl'])('a failed apply as %s tells applied from failed', async (form) => {
    const { plans, applies } = await read(fixture('formats', tool, `small.apply-failed.${form}`));
    expect(plans).toEqual([]);
    expect(applies[0].complete).toBe(false);
    expect(applies[0].outcomes.get('random_id.build')).toEqual({ status: 'applied' });
    expect(applies[0].outcomes.get('terraform_data.migrate')).toEqual({
      status: 'failed',
      error: expect.stringContaining('local-exec provisioner error'),
    });
    expect(applies[0].outcomes.get('terraform_data.release')).toEqual(
      form === 'txt' ? undefined : { status: 'not-reached' },
    );
  });

  it.each(['txt', 'stream.jsonl'])('apply -auto-approve as %s holds a plan and its apply', async (form) => {
    const { plans, applies } = await read(fixture('formats', tool, `small.apply.auto-approve.${form}`));
    expect(plans[0].changes).toHaveLength(4);
    expect([...applies[0].outcomes.values()]).toEqual(Array(4).fill({ status: 'applied' }));
  });
});

describe.each(fixturesIn('histories'))('the recorded runs of %s', (history) => {
  const { runs } = fixtureJson('histories', history, 'expected.json');

  it.each(runs)('run $run is $mode, and its text and JSON agree attribute by attribute', async ({ run, mode }) => {
    const [json, text] = await Promise.all(
      ['json', 'txt'].map((form) => planOf(fixture('histories', history, `${run}.plan.${form}`))),
    );
    expect([json.mode, text.mode]).toEqual([mode, mode]);
    expect(actionsOf(text)).toEqual(actionsOf(json));

    const [fromJson, fromText] = [json, text].map((one) => diagnose(one, String).changes);
    for (const shown of fromText.filter(({ action }) => action !== 'read')) {
      const full = fromJson.find(({ address, deposed }) => address === shown.address && deposed === shown.deposed);
      const visible = ({ attributes }) =>
        attributes
          .filter(({ before, after }) => ![before, after].every((side) => side === 'null' || side === '""'))
          .map(({ path, before, after, inside }) => [
            path.replace(/\[\d+\]/g, ''),
            ...(inside || /^jsonencode|^[{[]/.test(before + after) ? [inside ?? after] : [before, after]),
          ])
          .map((row) => JSON.stringify(row).replaceAll('"\\"\\""', '"null"'));
      const hiddenInText = shown.attributes
        .filter(({ before, after }) => (before + after).includes('(sensitive value)'))
        .map(({ path }) => `["${path}"`);
      const comparable = (rows) => rows.filter((row) => !hiddenInText.some((start) => row.startsWith(start))).sort();
      expect(comparable(visible(shown))).toEqual(comparable(visible(full)));
      for (const { key, planned } of shown.traces.filter((trace) => trace.planned !== undefined))
        expect(full.traces).toContainEqual(expect.objectContaining({ key, planned }));
    }
  });

  it.each(runs.filter(({ mode }) => mode !== 'complete'))(
    'run $run is $mode without the key that OpenTofu lacks',
    async ({ run, mode }) => {
      const { complete: _, ...asTofu } = fixtureJson('histories', history, `${run}.plan.json`);
      expect((await planOf(JSON.stringify(asTofu))).mode).toBe(mode);
    },
  );
});

describe('values', () => {
  const pathsOf = ({ before, after }) => differencesOf(before, after).map(({ path }) => formatPath(path));

  it('numbers keep all their digits', async () => {
    const json = plan([change('x_y.z', { n: 1 }, { n: 2 })])
      .replace('"n":1', '"n":9007199254740992')
      .replace('"n":2', '"n":9007199254740993');
    for (const content of [json, textPlan('x_y.z', '      ~ n = 9007199254740992 -> 9007199254740993')]) {
      expect((await explain(content))[0]).toMatchObject({
        noise: false,
        attributes: [{ before: '9007199254740992', after: '9007199254740993' }],
      });
    }
  });

  it('__proto__ and constructor are ordinary keys', async () => {
    const json = plan([change('x_y.z', { m: { KEY: 'a', constructor: 'a' } }, { m: { KEY: 'b' } })]).replaceAll(
      'KEY',
      '__proto__',
    );
    const text = textPlan(
      'x_y.z',
      '      ~ m = {\n          ~ "__proto__" = "a" -> "b"\n          - "constructor" = "a" -> null\n        }',
    );
    for (const content of [json, text])
      expect(pathsOf((await planOf(content)).changes[0])).toEqual(['m.__proto__', 'm.constructor']);
  });

  it('a heredoc may hold what looks like the rest of a plan', async () => {
    const body = [
      '~ s = <<-EOT',
      '      # a_b.c will be created',
      '      EOT',
      '      Plan: 9 to add, 0 to change, 0 to destroy.',
      '    - {"format_version":',
      '    + }',
      '  EOT',
    ];
    const { plans } = await read(textPlan('x_y.z', body.map((line) => `      ${line}`).join('\n')));
    expect(plans.map(({ mode, changes }) => [mode, changes.length])).toEqual([['complete', 1]]);
  });

  it('hidden elements keep the index of what follows them', async () => {
    const found = await planOf(textPlan('x_y.z', '~ l = [\n# (3 unchanged elements hidden)\n"d",\n+ "e",\n]'));
    expect(pathsOf(found.changes[0])).toEqual(['l[4]']);
  });

  it('forgets, imports and deposed objects are read from text', async () => {
    const first = await planOf(fixture('histories/lifecycle-blocks/01.plan.txt'));
    expect(first.imports).toEqual([{ address: 'random_uuid.tenant' }]);
    expect(actionsOf(first)).toContain('forget random_id.handed_over');
    const fourth = await planOf(fixture('histories/lifecycle-blocks/04.plan.txt'));
    expect(fourth.changes.filter(({ deposed }) => deposed)).toMatchObject([{ action: 'delete', deposed: '9c49701a' }]);
  });

  it('unknown keys are ignored, and an unknown action is still a change', async () => {
    const found = await planOf(
      plan([change('x_y.z', { a: 1 }, { a: 2 }, { actions: ['rewrite'], novelty: 1 })], {
        format_version: '1.9',
        novelty: [{}],
      }),
    );
    expect(actionsOf(found)).toEqual(['update x_y.z']);
  });
});

describe('side files', () => {
  it.each([
    [
      'version -json',
      fixtureText('formats/terraform/version.json'),
      { terraform: '1.15.5', aws: '6.46.0', random: '3.9.0' },
    ],
    [
      'a lock file',
      'provider "example.com/hashicorp/aws" {\n  version     = "4.67.0"\n  constraints = "~> 4.0"\n}\n',
      { aws: '4.67.0' },
    ],
    [
      'init',
      '- Installing hashicorp/aws v5.1.0...\n- Using previously-installed hashicorp/google-beta v6.2.0\n',
      { aws: '5.1.0', 'google-beta': '6.2.0' },
    ],
  ])('%s gives versions', async (_, content, versions) => {
    expect((await read(content)).environments[0].versions).toEqual(versions);
  });

  it('a debug log names the attributes that set a diff off', async () => {
    expect((await read(fixture('cases/seed-msk-unknowns/debug.log'))).environments[0]).toMatchObject({
      versions: { awscc: '1.4.0' },
      triggers: { awscc_msk_cluster: ['logging_info', 'encryption_info', 'open_monitoring', 'broker_node_group_info'] },
    });
  });

  it('a plan among debug lines is read', async () => {
    expect(await planOf(fixture('formats/terraform/small.debug.log'))).toMatchObject({
      mode: 'complete',
      changes: { length: 4 },
    });
  });

  it('an apply cut between the halves of a replacement has not applied it', async () => {
    const { applies } = await read('a_b.c: Destroying... [id=1]\na_b.c: Destruction complete after 0s\n');
    expect(applies[0].outcomes.get('a_b.c')).toEqual({ status: 'not-reached' });
  });
});
