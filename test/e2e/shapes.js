// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
// Makes code in which one troubled value takes a random way to a resource, among others that must stay as they are.

const KEY_ID = '1234abcd-12ab-34cd-56ef-1234567890ab';
const KEY = { key_id: KEY_ID, id: KEY_ID, arn: `arn:aws:kms:us-east-1:111122223333:key/${KEY_ID}` };
export const STATE = { 'aws_kms_key.k': KEY };
export const [NOW, PINNED] = ['2026-03-04T05:06:07Z', 'the pinned time'];

/** `given` is the code of the value, `planned` what that comes to, and `returned` what the service makes of it. */
export const TROUBLES = {
  'value-format': {
    type: 'aws_db_instance',
    attribute: 'maintenance_window',
    given: '"Mon:01:00-Mon:02:00"',
    planned: 'Mon:01:00-Mon:02:00',
    returned: 'mon:01:00-mon:02:00',
  },
  'identifier-form': {
    type: 'aws_ebs_volume',
    attribute: 'kms_key_id',
    given: 'aws_kms_key.k.key_id',
    planned: KEY.key_id,
    returned: KEY.arn,
  },
  'equivalent-document': {
    type: 'aws_ssm_parameter',
    attribute: 'insecure_value',
    given: 'jsonencode({ Statement = [{ Action = ["s3:GetObject"], Effect = "Allow", Resource = "*" }] })',
    planned: '{"Statement":[{"Action":["s3:GetObject"],"Effect":"Allow","Resource":"*"}]}',
    returned: '{"Statement":[{"Action":"s3:GetObject","Effect":"Allow","Resource":"*"}]}',
  },
  'empty-value': { type: 'aws_sqs_queue', attribute: 'kms_master_key_id', given: '""', planned: '', returned: null },
  'tag-conflict': { type: 'aws_vpc', attribute: 'tags', given: '""', planned: '', returned: null },
  'volatile-input': { type: 'aws_vpc', attribute: 'tags', given: 'timestamp()', planned: NOW, returned: PINNED },
};

/** With `other` set, they choose other values. A patch is made without, and must leave those alone. */
export const VARIABLES = `variable "other" {\n  default = false\n}
variable "key" {\n  default = "a"\n}
variable "override" {\n  default = null\n}
variable "extra" {\n  default = {}\n}
resource "aws_kms_key" "k" {\n}\n`;
export const OTHER_WORKSPACE = { other: true, key: 'b', override: 'overridden', extra: { a: 'extra' } };

/** A second root, inside the first one's folder. */
export const SECOND_ROOT = 'reports';

const isConstant = (value) => value.startsWith('"');

/** Each defines the troubled value, and gives the code that takes it. Most let something else read it too. */
const BIRTHS = [
  (value) => value,
  (value) => value,
  (value) => value,
  (value, { linkedLocal }) => linkedLocal(value),
  (value, { sharedOutput }) => (value.startsWith('aws_') ? value : sharedOutput(value)),
  (value, { variable }) => (isConstant(value) ? variable(() => `default = ${value}`) : value),
  (value, { variable }) => {
    const validation = (name) => `validation {\n    condition = ${name} == ${value}\n    error_message = "No."\n  }`;
    return isConstant(value) ? variable((name) => `default = ${value}\n  ${validation(name)}`) : value;
  },
];

/** Each reads a value beside the troubled resource. The last ones do so only in the other workspace. */
const READERS = [
  (value, { use }) => use(value),
  (value, { use }) => use(value),
  (value, { add, bystander }) => add(bystander(value, 'count = var.other ? 1 : 0')),
  (value, { use, decoy }) => use(`var.other ? ${value} : ${decoy()}`),
  (value, { use, decoy }) => use(`{ a = ${decoy()}, b = ${value} }[var.key]`),
  (value, { module, bystander }) =>
    module(`variable "v" {}\n${bystander('var.v')}`, [value], 'count = var.other ? 1 : 0'),
];

/** Each takes the code of a value, and gives code that hands it on. */
const CARRIERS = [
  (value, { local }) => local(value),
  (value, { local }) => local(value),
  (value, { local, decoy }) => `${local(`{ a = ${value}, b = ${decoy()} }`)}.a`,
  (value, { local, decoy }) => `${local(`{ a = ${value}, b = ${decoy()} }`)}[var.key]`,
  (value, { local, decoy }) => `lookup(${local(`{ a = ${value} }`)}, var.key, ${decoy()})`,
  (value, { local, decoy }) => local(`var.other ? ${decoy()} : ${value}`),
  (value, { local }) => local(`var.override != null ? var.override : ${value}`),
  (value, { local }) => local(`try(var.extra.a, ${value})`),
  (value, { local, decoy }) => `${local(`merge({ a = ${value}, b = ${decoy()} }, var.extra)`)}.a`,
  (value, { local, decoy }) => `${local(`[${decoy()}, ${value}]`)}[1]`,
  (value, { local, decoy }) => `element(${local(`concat([${value}], [${decoy()}])`)}, var.other ? 1 : 0)`,
  (value, { local, decoy, use }) => {
    const map = local(`{ for k, v in { a = ${value}, b = ${decoy()} } : k => v }`);
    use(`${map}.b`);
    return `${map}.a`;
  },
  (value, { local, decoy, use }) => {
    const list = local(`[for one in ${local(`[{ v = ${value} }, { v = ${decoy()} }]`)} : one.v if one.v != "none"]`);
    use(`${list}[1]`);
    return `${list}[0]`;
  },
  (value, { local, decoy }) => `${local(`concat(split(",", ${decoy()}), [${value}, ${decoy()}])`)}[1]`,
  (value, { local, decoy }) => `${local(`merge({ a = ${decoy()} }, jsondecode(jsonencode({ a = ${value} })))`)}.a`,
  (value, { local, decoy }) => `${local(`flatten([[${value}], ${decoy()}])`)}[0]`,
  (value, { local, decoy }) => `values(${local(`{ b = ${value}, a = ${decoy()} }`)})[1]`,
  (value, { local, decoy }) => `(${local(`[{ v = ${value} }, { v = ${decoy()} }]`)}[*].v)[0]`,
  (value, { local, decoy }) => `${local(`var.other ? { a = ${decoy()} } : { a = ${value} }`)}.a`,
  (value, { local }) => local(`format("%s", ${value})`),
  (value, { local }) => local(`terraform.workspace == "default" ? ${value} : "none"`),
  (value, { local }) => local(`join("", [${value}])`),
  (value, { local, use }) => {
    const name = local(value);
    use(`length(${name})`);
    return name;
  },
  (value, { local, use }) => {
    const name = local(value);
    use(`lookup({ (${name}) = "found" }, "x", keys({ (${name}) = 1 })[0])`);
    return name;
  },
  (value, { local }) => local(`"\${${value}}"`),
  (value, { local, use }) => {
    const name = local(value);
    use(`"before-\${${name}}-after"`);
    return name;
  },
  (value, { local, use }) => {
    const name = local(value);
    use(`${name} == "" ? "empty" : "set"`);
    return name;
  },
  (value, { module, decoy, use }) => {
    const [own, other] = module('variable "v" {}\noutput "o" {\n  value = var.v\n}\n', [value, decoy()]);
    use(`${other}.o`);
    return `${own}.o`;
  },
];

/** Each declares the troubled resource. */
const HOLDERS = [
  (value, { add, resource }) => add(resource(value)),
  (value, { add, resource, local }) => add(resource(local(`var.other ? null : ${value}`))),
  (value, { add, resource, decoy }) => add(resource('each.value', `for_each = { a = ${value}, b = ${decoy()} }`)),
  (value, { add, resource, decoy, local }) =>
    add(resource(`${local(`[${value}, ${decoy()}]`)}[count.index]`, 'count = 2')),
  (value, { add, resource, decoy }) =>
    add(
      resource(
        'each.value.v',
        `for_each = { for one in [{ k = "a", v = ${value} }, { k = "b", v = ${decoy()} }] : one.k => one }`,
      ),
    ),
  (value, { module, resource }) =>
    module(`variable "v" {\n  type = object({ a = optional(string, "filled") })\n}\n${resource('var.v.a')}`, [
      `{ a = ${value} }`,
      '{}',
    ]),
  (value, { module, resource }) =>
    module(`variable "v" {\n  default = "filled"\n  nullable = false\n}\n${resource('var.v')}`, [value]),
  (value, { module, resource, decoy }) => module(`variable "v" {}\n${resource('var.v')}`, [value, decoy()]),
  (value, { module, resource, bystander }) =>
    module(`variable "v" {}\n${resource('var.v')}${bystander('var.v')}`, [value]),
];

const TAGS = [
  (value) => `{ Name = "n", At = ${value} }`,
  (value) => `merge({ Name = "n" }, { At = ${value} })`,
  (value) => `{ for k, v in { Name = "n", At = ${value} } : k => v }`,
  (value) => `{ for k, v in { Name = "n", At = ${value} } : k => v if v != "none" }`,
  (value) => `{ for k, v in { Name = "n", At = ${value} } : k => v if v != null && length(k) > 0 }`,
  (value) => `zipmap(["Name", "At"], ["n", ${value}])`,
];

/** All that it declares has `name` in front, so that many fit in one root module. */
export function shapeOf(name, { type, attribute, given }, numbers) {
  const pick = (choices) => choices[numbers.next().value % choices.length];
  const files = { [`${name}.tf`]: '' };
  const links = {};
  let count = 0;
  const fresh = () => `${name}_${count++}`;
  const tools = {
    add(code) {
      files[`${name}.tf`] += code;
    },
    decoy: () => `"decoy-${count++}"`,
    local(value) {
      const local = fresh();
      tools.add(`locals {\n  ${local} = ${value}\n}\n`);
      return `local.${local}`;
    },
    module(code, values, repeater = '') {
      const folder = fresh();
      files[`${folder}/main.tf`] = code;
      return values.map((value) => {
        const call = fresh();
        tools.add(`module "${call}" {\n  source = "./${folder}"\n  v = ${value}\n  ${repeater}\n}\n`);
        return `module.${call}`;
      });
    },
    variable(body) {
      const variable = fresh();
      tools.add(`variable "${variable}" {\n  ${body(`var.${variable}`)}\n}\n`);
      return `var.${variable}`;
    },
    linkedLocal(value) {
      const local = fresh();
      files[`${local}.tf`] = `locals {\n  ${local} = ${value}\n}\n`;
      links[`${SECOND_ROOT}/${local}.tf`] = `${local}.tf`;
      files[`${SECOND_ROOT}/${name}.tf`] = tools.bystander(`local.${local}`);
      return `local.${local}`;
    },
    sharedOutput(value) {
      const folder = fresh();
      const call = (from) => `module "${folder}" {\n  source = "${from}/${folder}"\n}\n`;
      files[`${folder}/main.tf`] = `output "o" {\n  value = ${value}\n}\n`;
      files[`${SECOND_ROOT}/${name}.tf`] = call('..') + tools.bystander(`module.${folder}.o`);
      tools.add(call('.'));
      return `module.${folder}.o`;
    },
    bystander: (value, repeater = '') =>
      `resource "terraform_data" "${fresh()}" {\n  ${repeater}\n  triggers_replace = ${value}\n}\n`,
    use: (value) => tools.add(tools.bystander(value)),
    resource: (value, repeater = '') =>
      `resource "${type}" "${fresh()}" {\n  ${repeater}\n  ${attribute} = ${attribute === 'tags' ? pick(TAGS)(value) : value}\n}\n`,
  };
  let value = pick(BIRTHS)(given, tools);
  for (let steps = pick([0, 1, 2, 3]); steps > 0; steps--) {
    value = pick(CARRIERS)(value, tools);
    if (pick([true, false, false])) pick(READERS)(value, tools);
  }
  pick(HOLDERS)(value, tools);
  return { name, files, links };
}
