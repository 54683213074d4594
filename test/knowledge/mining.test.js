import { expect, it } from 'vitest';
import { pathsFrom } from '../../scripts/knowledge/mining/attributes.js';
import { releasesIn } from '../../scripts/knowledge/mining/changelogs.js';
import { entriesInDocs } from '../../scripts/knowledge/mining/docs.js';
import { pageOf } from '../../scripts/knowledge/mining/pages.js';
import { entriesInSchema } from '../../scripts/knowledge/mining/schemas.js';

// All the text here is made up.

const URL = 'https://example.com/page';
const namesOf = (mined) => mined.map(({ entry }) => `${entry.kind} ${entry.types} ${entry.paths}`);
const released = (line, heading = '5.1.0 (May 1, 2026)') =>
  releasesIn(`## ${heading}\n\nBUG FIXES:\n\n* ${line}\n`, 'aws', pathsFrom([]), URL);

it.each([
  ['resource/aws_dynamodb_table: Fix a perpetual diff in `ttl.0.attribute_name`', 'ttl.attribute_name'],
  ['resource/aws_dynamodb_table: Fix a diff in `enabled` of the `ttl` block', 'ttl.enabled'],
  ['resource/aws_dynamodb_table: Fix a diff in `replica` when `stream_enabled` is set', 'replica'],
  ['resource/aws_dynamodb_table: Fix a diff when `table_class` is unset', 'table_class'],
  ['resource/aws_dynamodb_table: Fix a diff when `stream_enabled` is true', undefined],
  ['resource/aws_dynamodb_table: Fix a diff in `kms_key_arn`', undefined],
  ['resource/aws_dynamodb_table: Fix drift detection of `table_class`', undefined],
  ['data-source/aws_dynamodb_table: Fix a diff in `table_class`', undefined],
])('the changelog line "%s" names %s', (line, path) => {
  expect(namesOf(released(line))).toEqual(path ? [`release aws_dynamodb_table ${path}`] : []);
});

it('a release has its version, symptom and link, once it is out', () => {
  const source = 'https://github.com/acme/provider/issues/7';
  const line = `resource/aws_vpc: Fix a diff from the order of \`tags\`, introduced in v5.0.2 ([#7](${source}))`;
  expect(released(line)[0].entry).toMatchObject({ version: '5.1.0', since: '5.0.2', symptom: 'order', source });
  expect(released(line, '5.2.0 (Unreleased)')).toEqual([]);
});

it('docs tell of order and of rivals', () => {
  const pages = [
    pageOf(
      'acme_pool',
      URL,
      [
        '- `members` (List of String) Who is in it.',
        '- `names` (Set of String) An ordered list of names.',
        '### Nested Schema for `routing`',
        '- `steps` (List of String) They are tried in order.',
      ].join('\n\n'),
    ),
    pageOf('acme_pool_member', URL, '~> This cannot be used with `members` of `acme_pool`.\n\n- `name` (String) Who.'),
  ];
  expect(namesOf(entriesInDocs(pages, pathsFrom(pages)))).toEqual([
    'order acme_pool routing.steps',
    'owner acme_pool members',
  ]);
});

it('a schema gives no rival that does not name its owner', () => {
  expect(entriesInSchema('helm', pathsFrom([]))).toEqual([]);
  const paths = { aws_sqs_queue: ['policy'], aws_sqs_queue_policy: ['policy', 'queue_url'] };
  const rivalsIn = (types) => namesOf(entriesInSchema('aws', (type) => types[type] ?? []));
  expect(rivalsIn(paths)).toEqual(['owner aws_sqs_queue policy']);
  expect(rivalsIn({ ...paths, aws_sqs_queue_policy: ['policy'] })).toEqual([]);
});
