import { expect, it } from 'vitest';
import { evidenceOf } from '../../lib/report/history-words.js';
import { fixtureJson, fixturesIn, JSON_RUNS, TEXT_RUNS } from '../support/fixtures.js';
import { sized } from '../support/seeds.js';
import { useService } from '../support/service.js';
import { uploadsOf } from '../support/timeline.js';

const newService = useService();

async function replayed(histories, pattern = JSON_RUNS) {
  const service = newService();
  for (const history of histories) {
    const files = [];
    for (const { name, body, time } of uploadsOf(history, pattern))
      files.push(...(await service.upload(`${history}/${name}`, body, { time })));
    await service.deliverAll(files);
  }
  return service;
}

const HISTORIES = fixturesIn('histories');
const expectedOf = (history) => fixtureJson('histories', history, 'expected.json');
const statuses = (findings) => findings.map(({ address, status }) => `${status} ${address}`).sort();

it.each(HISTORIES)('%s gives its findings and no other from JSON', async (history) => {
  const { findings: expected, drifted = [] } = expectedOf(history);
  const findings = await (await replayed([history])).findings(history);
  const isByHand = ({ address }) => drifted.includes(address);
  expect(findings.filter(isByHand).map(({ kind }) => kind)).toEqual(drifted.map(() => 'drifted'));
  expect(statuses(findings.filter((one) => !isByHand(one)))).toEqual(statuses(expected));
  for (const { address, kind, causes, root, noise } of expected) {
    const found = findings.find((finding) => finding.address === address);
    expect([found.kind, found.root, found.noise]).toEqual([kind, root, noise]);
    expect(causes).toContain(found.cause);
  }
});

const REPEATED = HISTORIES.filter((_, at) => at % sized(4, 1) === 0);

it.each(REPEATED)('%s gives the same from text', async (history) => {
  const { findings: expected, drifted = [] } = expectedOf(history);
  const findings = await (await replayed([history], TEXT_RUNS)).findings(history);
  expect(statuses(findings.filter(({ address }) => !drifted.includes(address)))).toEqual(statuses(expected));
});

const findingIn = async (service, stack, address) =>
  (await service.findings(stack)).find((finding) => finding.address === address);

it('a streak goes on when a pipeline changes from text to JSON', async () => {
  const service = await replayed(['kms-id-replacement'], /^01\.(plan\.txt|apply)|^02\.plan\.json/);
  expect(await service.states('kms-id-replacement')).toContain('open perpetual aws_db_snapshot_copy.ledger');
});

it('the evidence is given in words', async () => {
  const service = await replayed(['kms-id-replacement', 'failing-apply']);
  expect(evidenceOf(await findingIn(service, 'kms-id-replacement', 'aws_db_snapshot_copy.ledger'))).toBe(
    'Applied in runs `01` and `02`, and came back both times.',
  );
  expect((await findingIn(service, 'failing-apply', 'terraform_data.migrate')).evidence.error).toContain(
    'local-exec provisioner error',
  );
});

it('only the stuck attribute is shown beside a release', async () => {
  const [{ stuck }] = await (await replayed(['stuck-beside-release'])).findings('stuck-beside-release');
  expect(stuck.map(({ attribute }) => attribute.path)).toEqual(['tracing_config']);
});

it('a flapping pair name each other', async () => {
  const service = await replayed(['inline-rules-flapping']);
  expect((await findingIn(service, 'inline-rules-flapping', 'aws_security_group.web')).rival.address).toBe(
    'aws_security_group_rule.metrics',
  );
  expect((await findingIn(service, 'inline-rules-flapping', 'aws_ec2_tag.elb_role')).rival.address).toBe(
    'aws_subnet.public',
  );
});

it('two stacks that write one object name each other, until one stops', async () => {
  const service = await replayed(['two-stacks-platform', 'two-stacks-app']);
  expect(await findingIn(service, 'two-stacks-platform', 'aws_vpc.shared')).toMatchObject({
    cause: 'competing-owner',
    rival: { stack: 'two-stacks-app', address: 'aws_ec2_tag.cost_centre' },
  });
  expect((await findingIn(service, 'two-stacks-app', 'aws_ssm_parameter.log_level')).why).toContain(
    'in the stack `two-stacks-platform`',
  );
  await service.run([], { stack: 'two-stacks-app' });
  expect((await findingIn(service, 'two-stacks-platform', 'aws_vpc.shared')).rival).toBeUndefined();
});
