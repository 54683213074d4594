import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { schemaAt, schemasAlong } from '../../lib/knowledge/schema.js';
import { BUILT_IN, builtInTable } from '../../lib/knowledge/schemas/built-in.js';
import { readDroppedSchemas } from '../../lib/knowledge/schemas/dropped.js';
import { tableOfProviderSchemas } from '../../lib/knowledge/schemas/provider-schemas.js';
import { planNoteText } from '../../lib/report/plan-notes.js';
import { tableOfCloudFormation } from '../../scripts/schemas/cloudformation.js';
import { TABLES } from '../../scripts/schemas/tables-beside.js';
import { fixtureText, sourceOf } from '../support/fixtures.js';

function siteOf(dotted, schemas) {
  const [type, ...names] = dotted.split('.');
  return { knowledge: builtInKnowledge().withSchemas(schemas), type, names };
}
const at = (dotted, schemas) => schemaAt(siteOf(dotted, schemas));

describe('the built-in tables', () => {
  it.each([
    ['aws_instance.vpc_security_group_ids', { type: 'set', orderMatters: false, optional: true, computed: true }],
    ['aws_lambda_function.layers', { type: 'list', orderMatters: undefined, block: false }],
    ['aws_lambda_function.role', { required: true, readOnly: false, createOnly: undefined }],
    ['aws_lambda_function.environment', { block: true, single: true, computed: undefined }],
    ['aws_lambda_function.environment.variables', { type: 'map', userKey: false, inUserMap: false }],
    ['aws_lambda_function.environment.variables.last_modified', { type: 'string', userKey: true, readOnly: false }],
    ['aws_lambda_function.last_modified', { readOnly: true, userKey: false }],
    ['aws_eks_cluster.identity.oidc.issuer', { readOnly: true }],
    ['aws_security_group.ingress', { type: 'set', block: false }],
    ['aws_security_group.ingress.from_port', { type: 'number', required: undefined }],
    ['aws_db_instance.password', { sensitive: true, writeOnly: false }],
    ['aws_db_instance.password_wo', { writeOnly: true }],
    ['google_compute_firewall.source_ranges', { type: 'set' }],
    ['azurerm_kubernetes_cluster.kube_config.password', { sensitive: true }],
    ['kubernetes_deployment_v1.spec.template.spec.container.resources.limits.cpu', { userKey: true }],
    ['helm_release.set_sensitive.value', { sensitive: true, required: true }],
    ['awscc_healthlake_fhir_datastore.sse_configuration.kms_encryption_config.kms_key_id', { createOnly: true }],
    ['awscc_healthlake_fhir_datastore.tags', { orderMatters: false, createOnly: false, sensitive: undefined }],
    ['awscc_rds_db_cluster.engine_version', { spellings: ['version-prefix'] }],
    ['awscc_rds_db_cluster.master_user_password', { writeOnly: true }],
  ])('%s', (path, expected) => expect(at(path)).toMatchObject(expected));

  it('are whole where a schema repeats itself', () => {
    const nested = 'and_statement.statement.or_statement.statement.not_statement.statement';
    const path = `aws_wafv2_web_acl.rule.statement.${nested}.byte_match_statement.text_transformation`;
    expect(at(path).type).toBe('set');
  });

  it.each([
    'datadog_monitor.tags',
    'aws_no_such_type.tags',
    'aws_instance.no_such_attribute',
    'aws_instance.constructor',
    'aws_instance.tags.Name.deeper',
    'aws_iam_policy.policy.Statement',
    'kubernetes_manifest.manifest.spec',
    'aws_instance',
  ])('do not know %s', (path) => expect(at(path)).toBeUndefined());

  it('tell the known start of a path that goes on into a document', () => {
    expect(schemasAlong(siteOf('aws_iam_policy.policy.Statement.Action'))).toMatchObject([{ type: 'string' }]);
  });

  it.each(BUILT_IN)('%s has every line that it refers to, and its source on record', (provider) => {
    const lines = readFileSync(`${TABLES}/${provider}.txt`, 'utf8').trimEnd().split('\n');
    const table = new Map(lines.map((line) => /^(\S+) (.*)/.exec(line).slice(1)));
    const lookup = builtInTable(`${provider}_any`);
    expect([...table].filter(([key, line]) => lookup.get(key) !== line || lookup.has(`${key}~`))).toEqual([]);
    expect(['', '!', '~'].filter(lookup.has)).toEqual([]);
    const references = [...table.values()].flatMap((line) => line.match(/#[\da-f]{12}/g) ?? []);
    expect(references.filter((key) => !table.has(key))).toEqual([]);
    const { resources, version, license } = JSON.parse(readFileSync(`${TABLES}/sources.json`, 'utf8'))[provider];
    expect([...table.keys()].filter((key) => key.startsWith(provider))).toHaveLength(resources);
    expect(`${version} ${license}`).toMatch(/^\d+\.\d+\.\d+ M/);
  });
});

describe("CloudFormation's schemas", () => {
  const table = tableOfCloudFormation([
    {
      typeName: 'AWS::Shop::OrderQueue',
      required: ['Name', 'Mode'],
      properties: {
        Id: { type: 'string' },
        Name: { type: 'string' },
        Mode: { type: 'string', default: 'a=b' },
        Main: { $ref: '#/definitions/Target' },
        Spares: { type: 'array', insertionOrder: false, uniqueItems: true, items: { $ref: '#/definitions/Target' } },
        Steps: { type: 'array', insertionOrder: true, items: { type: 'string' } },
        Labels: { type: 'object', patternProperties: { '.*': { type: 'string' } } },
        Filter: { $ref: '#/definitions/Filter' },
      },
      definitions: {
        Target: { type: 'object', properties: { KMSKey: { type: 'string' } } },
        Filter: { type: 'object', properties: { Not: { $ref: '#/definitions/Filter' } } },
      },
      readOnlyProperties: ['/properties/Id'],
      createOnlyProperties: ['/properties/Spares/*/KMSKey'],
      conditionalCreateOnlyProperties: ['/properties/Mode'],
      propertyTransform: {
        '/properties/Name': 'Name $OR $join([Name, "."]) $OR $lowercase(Name)',
        '/properties/Mode': '$lowercase(Other) = "x" ? Mode : "y"',
        '/properties/Spares/*/KMSKey': '$join(["arn:.+?:kms:.+?:.+?:key/", KMSKey])',
      },
    },
  ]);
  const fieldsOf = (key) => JSON.parse(table.get(key));
  const inside = (field) => fieldsOf(field.slice(field.indexOf('#')));
  const queue = fieldsOf('awsccshoporderqueue');

  it('give flags, defaults and plain transforms, under the names that awscc has', () => {
    expect(queue).toMatchObject({
      orderqueueid: 'c:s',
      name: 'rA.:s',
      mode: 'ocF:s=a=b',
      steps: 'oc<:Ls',
      labels: 'oc:Ms',
      spares: expect.stringMatching(/^oc~:S#/),
    });
  });

  it('mark a shared definition only where a pointer names it', () => {
    expect([inside(queue.main), inside(queue.spares)]).toEqual([{ kmskey: 'oc:s' }, { kmskey: 'ocfN:s' }]);
  });

  it('leave a definition unknown below itself', () => expect(inside(queue.filter)).toEqual({ not: 'oc:?' }));
});

describe('a schema beside a plan', () => {
  const SCHEMA = fixtureText('schemas', 'random.json');
  const pretty = JSON.stringify(JSON.parse(SCHEMA), null, 2);

  function read(files, types = ['random_password']) {
    const plans = [{ changes: types.map((type) => ({ type })) }];
    return readDroppedSchemas(plans, Object.keys(files), async (name) => files[name] && sourceOf(files[name]));
  }

  it.each([
    ['as Terraform writes it', SCHEMA],
    ['indented, with CRLF and a byte order mark', `\ufeff${pretty.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${SCHEMA}`, 'utf16le')],
    ['gzipped', gzipSync(SCHEMA)],
    ['inside the lines of a wrapper', `[command]terraform-bin providers schema -json\n${SCHEMA}::debug::exitcode: 0\n`],
  ])('is read %s', async (_, content) => {
    const { schemas, notes } = await read({ missing: undefined, 'schema.json': content });
    expect(at('random_password.result', schemas)).toMatchObject({ readOnly: true, sensitive: true });
    expect(notes).toEqual([]);
  });

  it('holds only while its plan is diagnosed, even if that fails', async () => {
    const { schemas } = await read({ 'schema.json': SCHEMA });
    expect(() => at('random_password.none', schemas).type).toThrow(TypeError);
    expect(at('random_password.result')).toBeUndefined();
  });

  it('is not opened for a plan that the built-in tables cover', async () => {
    const types = ['aws_instance', 'awscc_ecs_cluster', 'terraform_data'];
    expect(await read({ 'schema.json': SCHEMA.slice(0, 200) }, types)).toEqual({ notes: [] });
  });

  it.each([
    [SCHEMA.slice(0, 200), 'cut short or damaged'],
    [gzipSync(SCHEMA).subarray(0, 200), 'cannot be decompressed'],
  ])('that is broken is passed over, with a note (%#)', async (content, problem) => {
    const { schemas, notes } = await read({ '7.schema.json': content, 'schema.json': SCHEMA });
    expect(notes.map(planNoteText)).toEqual([
      expect.stringMatching(new RegExp(`^7.schema.json was not used.*${problem}`)),
    ]);
    expect(schemas.has('random_password')).toBe(true);
  });

  it("is not confused with a table's schema of the same name", async () => {
    expect(await read({ 'schema.json': '[{"name": "id", "type": "STRING"}]' })).toEqual({ notes: [] });
  });

  it('leaves unknown what is of the wrong shape or nested without end', () => {
    let endless = 'string';
    for (let depth = 0; depth < 50_000; depth++) endless = ['map', endless];
    const attributes = { odd: { type: ['tuple', []] }, none: null, endless: { type: endless } };
    const resources = { acme_thing: { block: { attributes, block_types: 7 } }, acme_none: null };
    const table = tableOfProviderSchemas({ provider_schemas: { acme: { resource_schemas: resources }, other: null } });
    const types = ['odd', 'none', 'endless'].map((name) => at(`acme_thing.${name}`, table).type);
    expect(types).toEqual(['dynamic', 'dynamic', 'map']);
  });
});
