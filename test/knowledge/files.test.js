import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { builtInEntries } from '../../lib/knowledge/built-in-entries.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { factsAt, pairsOwnedBy, pairsWithRival } from '../../lib/knowledge/lookup.js';
import { importIdSuffix } from '../../lib/knowledge/pair.js';
import { entriesSchema } from '../../lib/settings/knowledge/entry-schema.js';
import { readKnowledgeFiles } from '../../lib/settings/knowledge/files.js';
import { parseEntries } from '../../lib/settings/knowledge/parse-entries.js';
import { folderWith } from '../support/fixtures.js';

const SOURCE = '  source: https://example.com/1\n';
const order = (type, path, more = '') =>
  `- kind: order\n  types: ['${type}']\n  paths: ['${path}']\n  matters: false\n${SOURCE}${more}`;
const GOOD = order('acme_pool', 'members');
const owner = (type, path, more) =>
  `- kind: owner\n  types: [${type}]\n  paths: [${path}]\n  cause: competing-owner\n  owner: a bot\n${SOURCE}  ${more}\n`;
const faultsIn = (text) => parseEntries(text).faults.map(({ line, message }) => `${line}: ${message}`);

describe('a bad entry gets its line and cause', () => {
  it.each([
    [GOOD + GOOD.replace('order', 'ordr'), /^6: kind: expected one of order, spelling/],
    [GOOD + GOOD.replace(SOURCE, ''), /^6: source: it is missing/],
    [GOOD.replace('false', ''), /^4: matters: it is empty/],
    [GOOD.replace('false', 'no'), /^4: matters: expected true or false \(got "no"\)/],
    [`${GOOD}  mater: true\n`, /^6: mater: there is no such field/],
    [GOOD.replace("['members']", 'members'), /^3: paths: expected a list/],
    [order('acme_pool', 'members[0]'), /^3: paths: expected names with dots/],
    [GOOD.replace('https:', 'javascript:'), /^5: source: expected the URL/],
    [GOOD.replace("'members'", '*.members'), /^3: this is not valid YAML: .* in quotes/],
    [GOOD.replace('  matters', '\tmatters'), /^4: this is not valid YAML/],
    [`${GOOD}  matters: true\n`, /^6: this is not valid YAML: .*unique/],
    ['# Ours.\nkind: order\n', /^2: expected a list of entries/],
    [owner('acme_pool', 'size', 'remedy: { kind: move-argument, to: "a = 1" }'), /^7: remedy.to: expected the name/],
    [owner('acme_pool', 'size', 'rivalTypes: [{ type: acme_member }]'), /^7: rivalTypes.link: it is missing/],
    [order('aws_instanse', 'ami'), /^2: types: there is no resource type aws_instanse\./],
    [order('aws_nothing_*', 'ami'), /^2: types: there is no resource type aws_nothing_\*/],
    [order('aws_instance', 'amii'), /^3: paths: aws_instance has no attribute amii\./],
    [order('aws_security_group', 'ingress.cidr_block'), /^3: paths: .* no attribute ingress.cidr_block\./],
    [order('aws_security_group', '*.cidr_blocs'), /^3: paths: .* no attribute/],
    [order('aws_security_group', 'ingress.from_port.x'), /^3: paths: .* no attribute/],
    [order('awscc_sqs_queue', 'tagz'), /^3: paths: .* no attribute/],
    [
      owner('aws_s3_object', 'etag', 'remedy: { kind: move-argument, to: hash }'),
      /^7: remedy.to: .* no attribute hash/,
    ],
    [owner('aws_route_table', 'route', 'rivalTypes: [{ type: aws_route, link: table }]'), /^7: .*aws_route has no/],
  ])('case %#', (text, fault) => {
    expect(faultsIn(text)).toEqual([expect.stringMatching(fault)]);
  });

  it('and its file, for each file', () => {
    const folder = folderWith({ 'a.yaml': `${GOOD}  x: 1\n`, 'b.yaml': order('aws_instance', 'amii') });
    expect(() => readKnowledgeFiles(['a.yaml', 'b.yaml'].map((name) => join(folder, name)))).toThrow(
      /a\.yaml:6: x: .*\n.*b\.yaml:3: paths: /,
    );
  });
});

it.each([
  ['aws_instance', 'tags.Any/Key'],
  ['aws_iam_*', 'policy.Statement'],
  ['aws_security_group', '*.cidr_blocks'],
  ['awscc_lambda_*', 'vpc_config.subnet_ids'],
  ['kubernetes_manifest', '*containers.envFrom'],
  ['aws_instance', 'cpu_core_count', '  notInSchema: [cpu_core_count]\n'],
  ['aws_future', 'size', '  notInSchema: [aws_future]\n'],
])('%s may have %s', (...entry) => expect(faultsIn(order(...entry))).toEqual([]));

describe('a file', () => {
  const read = (content) => readKnowledgeFiles([join(folderWith({ 'k.yaml': content }), 'k.yaml')]);

  it.each([
    ['with CRLF and a byte order mark', `\uFEFF${GOOD.replaceAll('\n', '\r\n')}`, 1],
    ['with CR alone', `# Ours.\n${GOOD}`.replaceAll('\n', '\r'), 1],
    ['in UTF-16', Buffer.from(`\uFEFF${GOOD}`, 'utf16le'), 1],
    ['of several documents', `---\n${GOOD}---\n${GOOD}`, 2],
    ['of comments only', '# None yet.\n', 0],
  ])('%s is read', (_, content, length) => expect(read(content)).toHaveLength(length));

  it('that is missing or too large is refused by name', () => {
    expect(() => readKnowledgeFiles(['none.yaml'])).toThrow(/^none\.yaml, a knowledge file, does not exist/);
    expect(() => read('#'.repeat(2 ** 20 + 1))).toThrow(/k\.yaml, a knowledge file, is larger than 1 MiB/);
  });
});

it('the JSON Schema for editors is current: `npx vitest run knowledge/files --update` writes it', async () => {
  const schema = z.toJSONSchema(entriesSchema, { target: 'draft-7' });
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot('../../docs/knowledge.schema.json');
});

describe('one entry of rivals', () => {
  const knowledge = builtInKnowledge();
  const at = (type, ...names) => ({ knowledge, type, names });

  it('names the cause, and gives the pair that a patch needs', () => {
    expect(factsAt('owner', at('aws_route_table', 'route'))[0].rivalTypes).toEqual(['aws_route']);
    const pairs = pairsOwnedBy(at('aws_route_table'), 'route');
    expect(pairs).toMatchObject([{ rival: 'aws_route', link: 'route_table_id' }]);
    expect(pairsWithRival(at('aws_route'))).toEqual(pairs);
  });

  it('blames no rival that is only possible', () => {
    expect(factsAt('owner', at('aws_vpc', 'tags', 'Team'))).toEqual([]);
    expect(pairsOwnedBy(at('aws_vpc'), 'tags').map(({ rival }) => rival)).toContain('aws_ec2_tag');
  });

  it.each([
    [
      { protocol: ['tcp'], cidr_blocks: ['10.0.0.0/8'], ipv6_cidr_blocks: ['::/0'] },
      '_ingress_tcp_1_2_10.0.0.0/8_::/0',
    ],
    [{ protocol: ['-1'], cidr_blocks: ['10.0.0.0/8'] }, undefined],
    [{ protocol: ['tcp'] }, undefined],
  ])('gives the rule %j the import ID %s', (rule, suffix) => {
    const [{ separate }] = pairsOwnedBy(at('aws_security_group'), 'ingress');
    const values = { from_port: ['1'], to_port: ['2'], ...rule };
    expect(importIdSuffix(separate.importId, (name) => values[name] ?? [])).toBe(suffix);
  });
});

it('no built-in entry ignores what grants access', () => {
  const ignoring = builtInEntries('facts').filter(({ remedy }) => remedy?.kind === 'ignore');
  const names = ignoring.flatMap(({ types, paths }) => [...types, ...paths]);
  expect(names.length).toBeGreaterThan(0);
  // No apply can take a subnet out of the default ACL, so that diff guards nothing. The ACL's rules are not ignored.
  names.splice(names.indexOf('aws_default_network_acl'), 1);
  expect(names.filter((name) => /iam|policy|access|member|role|grant|gress|rule|acl|ssh/.test(name))).toEqual([]);
});
