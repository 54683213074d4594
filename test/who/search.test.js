import { afterEach, expect, it, vi } from 'vitest';
import { WriterSearch } from '../../lib/adapters/cloudtrail/writer-search.js';
import { toValue } from '../../lib/plan/json/lossless.js';
import { awsObjectOf } from '../../lib/who/aws-object.js';
import { startCloudTrail, trailRecord } from '../support/cloudtrail.js';

const PLANNED = Date.parse('2027-01-05T12:00:00Z');
/** The stand-in's second, which keeps these tests quick. */
const SECOND = 20;

const group = (id, region = 'us-east-1') =>
  awsObjectOf('aws_security_group', toValue({ id, arn: `arn:aws:ec2:${region}:123456789012:security-group/${id}` }), {
    changed: ['ingress'],
    isDeleted: false,
  });
const opening = (groupId, more) =>
  trailRecord('AuthorizeSecurityGroupIngress', groupId, '2027-01-05T09:00:00Z', {
    requestParameters: { groupId },
    ...more,
  });
const later = (length, name, more) =>
  Array.from({ length }, () => trailRecord(name, 'bot', '2027-01-05T11:00:00Z', more));
const BUSY = later(501, 'CreateLogStream', { eventSource: 'logs.amazonaws.com' });

let trail;
afterEach(() => {
  trail.close();
  vi.unstubAllEnvs();
});

async function searchOf(records, { answer, timeLimit } = {}) {
  trail = await startCloudTrail(records, { second: SECOND, answer });
  for (const [name, value] of Object.entries(trail.env)) vi.stubEnv(name, value);
  const search = new WriterSearch({ gap: SECOND / 2 + 1, timeLimit });
  return async (...objects) =>
    (await search.find(objects, PLANNED)).map(({ attribution: { changedBy, whoUnknown }, obstacle }) =>
      [changedBy?.principal.split('/').at(-1), whoUnknown, obstacle?.kind].filter(Boolean).join(' '),
    );
}

it('one request serves all the objects of a quiet region', async () => {
  const find = await searchOf([opening('sg-1'), opening('sg-2'), opening('sg-3', { awsRegion: 'eu-west-1' })]);
  expect(await find(group('sg-1'), group('sg-2'), group('sg-3', 'eu-west-1'))).toEqual(['sg-1', 'sg-2', 'sg-3']);
  expect(trail.requests.map(({ region }) => region)).toEqual(['us-east-1', 'eu-west-1']);
});

it('in a busy region it goes by ID, by ARN and by service, past pages of reads and within the rate', async () => {
  const find = await searchOf([
    ...BUSY,
    ...later(60, 'DescribeSecurityGroups', { listed: ['sg-1'] }),
    opening('sg-1', { listed: ['sg-1'] }),
    opening('sg-2', { listed: [group('sg-2').names.at(-1)] }),
    opening('sg-3'),
  ]);
  const found = await Promise.all([find(group('sg-1'), group('sg-2'), group('sg-3')), find(group('sg-4'))]);
  expect(found.flat()).toEqual(['sg-1', 'sg-2', 'sg-3', 'not-found']);
  expect(trail.requests.filter(({ error }) => error)).toEqual([]);
});

it('what it has not read through is not "not found"', async () => {
  const find = await searchOf([
    ...BUSY,
    ...later(501, 'DescribeSecurityGroups', { listed: ['sg-1'] }),
    opening('sg-1'),
  ]);
  expect(await find(group('sg-1'))).toEqual(['not-looked-up too-many']);
});

it.each(['ThrottlingException', 'InternalFailure'])('it tries again after %s', async (error) => {
  const find = await searchOf([opening('sg-1')], { answer: (_, count) => (count < 2 ? error : undefined) });
  expect(await find(group('sg-1'))).toEqual(['sg-1']);
});

it.each([
  ['AccessDeniedException', 'not-allowed denied'],
  ['ExpiredTokenException', 'not-looked-up failed'],
])('after %s it asks that region no more', async (error, outcome) => {
  const answer = ({ region }) => (region === 'us-east-1' ? error : undefined);
  const find = await searchOf([opening('sg-3', { awsRegion: 'eu-west-1' })], { answer });
  expect(await find(group('sg-1'), group('sg-2'), group('sg-3', 'eu-west-1'))).toEqual([outcome, outcome, 'sg-3']);
  expect(trail.requests).toHaveLength(2);
});

it.each(['hang', 'ThrottlingException'])('its time limit ends a %s, for later plans too', async (error) => {
  const find = await searchOf([], { answer: () => error, timeLimit: 100 });
  expect([...(await find(group('sg-1'), group('sg-2'))), ...(await find(group('sg-3')))]).toEqual(
    Array(3).fill('not-looked-up out-of-time'),
  );
});

it("another account's credentials are told from a write that is not found", async () => {
  const find = await searchOf([opening('sg-1', { recipientAccountId: '999999999999' })]);
  expect(await find(group('sg-1'), undefined)).toEqual(['not-looked-up other-account', 'not-looked-up no-arn']);
});
