// Whatever tells of a diff, tells the same.

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packPlaces } from '../../lib/adapters/files/packed-places.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { explainAfterApply } from '../diagnose/after-apply.js';
import { PLAYED } from '../e2e/fix-cases.js';
import { explain } from '../support/fixtures.js';
import { applied, failed, change as jsonChange, plan, textPlan } from '../support/plans.js';
import { useService } from '../support/service.js';
import { recorded } from './cases.js';
import { block, change, fixed, planIn, planWith, UNKNOWN } from './support.js';

const newService = useService();

it.each(Object.keys(PLAYED))('in %s, each patch is the remedy of its change', async (name) => {
  const { fixes, changes } = await recorded(name).fix();
  for (const { addresses, verdict, edits } of fixes.filter(({ edits }) => edits.length > 0)) {
    const own = changes.filter(({ address }) => addresses.includes(address));
    const advised = own.flatMap((one) => [one, ...one.attributes]).map(({ remedy }) => `${remedy.kind} ${remedy.way}`);
    expect(advised, edits[0].text).toContain(`${verdict.remedy.kind} ${verdict.remedy.way}`);
  }
});

it('what the code proves is the cause, though the plan looks like an edit', async () => {
  const code = block('aws_db_instance.a', 'final_snapshot_identifier = formatdate("DDMMM", timestamp())');
  const one = change(
    'aws_db_instance.a',
    { final_snapshot_identifier: '17Jun' },
    { final_snapshot_identifier: UNKNOWN },
  );
  const { changes } = fixed(code, await planWith([one]), { afterApply: false });
  expect(changes).toMatchObject([{ cause: 'volatile-input', basis: 'source', remedy: { kind: 'pin' } }]);
});

it('a key that is masked keeps its line and its patch', async () => {
  const key = 'Xk9fL2mQ7pZ4Xk9fL2mQ7pZ4';
  const code = block('aws_subnet.a', 'tags = {', `  ${key} = timestamp()`, '}');
  const one = change('aws_subnet.a', { tags: { [key]: '2026-06-17T10:12:00Z' } }, { tags: { [key]: UNKNOWN } });
  const { summary, fixes } = fixed(code, await planWith([one]));
  expect(summary).toEqual(['review volatile-input main.tf:3']);
  expect(JSON.stringify([fixes[0].attributes, fixes[0].verdict, fixes[0].why])).not.toContain(key);
});

it('an alert advises the reference that fix writes, once push has seen the code', async () => {
  const file = 'examples/fix/plan.json';
  const places = await packPlaces(await planIn(file), ['examples/fix'], builtInKnowledge());
  const service = newService();
  for (const run of [1, 2]) {
    const text = readFileSync(file, 'utf8').replace(
      /"timestamp": ?"[^"]*"/,
      `"timestamp":"${new Date(service.time).toISOString()}"`,
    );
    await service.drop(`app/${run}.meta.places.json`, JSON.stringify({ driftwatch_places: places }));
    service.time += 3_600_000;
    await service.drop(`app/${run}.plan.json`, text);
    if (run === 1) await service.drop('app/1.apply.txt', replacedLog('aws_db_snapshot_copy.ledger'));
  }
  expect(await service.findings()).toMatchObject([
    {
      remedy: { kind: 'use-attribute', way: 'in-place' },
      fix: 'Use `aws_kms_key.backup.arn` for `kms_key_id`.',
      hcl: undefined,
    },
  ]);
});

const replacedLog = (address) =>
  `${address}: Destroying...\n${address}: Destruction complete after 1s\n${address}: Creating...\n${address}: Creation complete after 1s\n\nApply complete! Resources: 1 added, 0 changed, 1 destroyed.\n`;

describe('a plan and its finding', () => {
  async function findingOf(content, log) {
    const service = newService();
    for (const run of [1, 2, 3]) {
      await service.drop(`app/${run}.plan.txt`, content);
      await service.drop(`app/${run}.apply.txt`, log);
    }
    return (await service.findings())[0];
  }

  it('have one severity', async () => {
    const text = textPlan(
      'aws_iam_role.a',
      '~ managed_policy_arns = [\n- "arn:aws:iam::aws:policy/ReadOnlyAccess",\n]',
    );
    const finding = await findingOf(text, applied('aws_iam_role.a'));
    expect([(await explain(text))[0].severity, finding.severity]).toEqual(['high', 'high']);
  });

  it('differ where the apply fails, and then all say to retry', async () => {
    const finding = await findingOf(textPlan('x_y.z', '~ size = 1 -> 2'), failed('x_y.z'));
    expect(finding).toMatchObject({ remedy: { kind: 'retry' }, fix: expect.stringMatching(/^Put right/) });
  });
});

it('an address range that could not be removed is no default, and is never given up', async () => {
  const networks = (list) => ({ settings: [{ networks: list }] });
  const [found] = await explainAfterApply(
    plan([jsonChange('x_y.z', networks([{ value: '0.0.0.0/0' }]), networks([]))]),
  );
  expect(found).toMatchObject({ cause: 'not-persisted', noise: false, remedy: { kind: 'check', what: 'removal' } });
  expect(found.fix).not.toContain('ignore_changes');
});
