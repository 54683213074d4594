import type { Config } from '../settings/config-file.js';
import { GENERATED_HEADER } from '../wiring/names.js';
import { canScopeDrops, dropAccess, KEY_ACTIONS, type ObjectAccess, reviewAccess } from './pipeline-access.js';
import { quoted } from './terraform-main.js';

/** Each is an output of the construct, where that has it. */
const OUTPUTS = [
  { name: 'bucket', id: 'DropBucket', description: 'Pipelines drop plans here. Set DRIFTWATCH_BUCKET to it.' },
  { name: 'topic_arn', id: 'AlertTopic', description: 'Alerts and digests.' },
  { name: 'alarm_topic_arn', id: 'AlarmTopicArn', description: "driftwatch's own alarms." },
  { name: 'slack_request_url', id: 'SlackRequestUrl', description: "The Slack app's request URL for interactivity." },
];

/** Stands for a stack pattern in a policy's keys, until Terraform fills one in. */
const EACH_STACK = '<stack>';

/** Its rule is that of `grantDrop`'s stack pattern. */
const PIPELINES = `variable "pipelines" {
  description = "The stacks of each pipeline, such as { network = [\\"prod/network\\"] }. A pattern covers the stacks under it."
  type        = map(list(string))
  default     = {}

  validation {
    condition = alltrue([
      for stacks in values(var.pipelines) :
      length(stacks) > 0 && alltrue([for stack in stacks : stack != "" && trim(stack, "/") == stack])
    ])
    error_message = "Each pipeline needs a stack, written as prod/network or prod/*, with no slash at either end."
  }
}`;

/** `logicalIds` are those of the template's outputs, by their IDs in the construct. */
export function outputsTf(logicalIds: ReadonlyMap<string, string>, { settings, deploy }: Config): string {
  const { keyPattern } = settings;
  const stackOutput = (id: string): string => `aws_cloudformation_stack.this.outputs["${logicalIds.get(id)}"]`;
  const forAll = (access: ObjectAccess[]): string => policyOf(access, deploy.kmsKeyArn);
  const forEach = (access: ObjectAccess[]): string =>
    `{ for name, stacks in var.pipelines : name => ${forAll(access)} }`;
  return [
    GENERATED_HEADER,
    PIPELINES,
    'data "aws_partition" "current" {}',
    `locals {\n  bucket_arn = "arn:\${data.aws_partition.current.partition}:s3:::\${${stackOutput('DropBucket')}}"\n}`,
    ...OUTPUTS.filter(({ id }) => logicalIds.has(id)).map(({ name, description, id }) =>
      output(name, description, stackOutput(id)),
    ),
    output('stack_name', "What the CLI's --deployment takes.", 'aws_cloudformation_stack.this.name'),
    canScopeDrops(keyPattern)
      ? output(
          'dropper_policies',
          'For each of the pipelines, an IAM policy to drop plans of its own stacks.',
          forEach(dropAccess(keyPattern, EACH_STACK)),
        )
      : '# There are no dropper_policies: under this keyPattern, no prefix holds one stack alone.',
    output(
      'reviewer_policies',
      'For each of the pipelines, an IAM policy to ask for reviews of its own stacks.',
      forEach(reviewAccess(EACH_STACK)),
    ),
    output('dropper_policy', 'An IAM policy to drop plans of every stack.', forAll(dropAccess(keyPattern))),
    output('reviewer_policy', 'An IAM policy to ask for reviews of every stack.', forAll(reviewAccess())),
  ]
    .join('\n\n')
    .concat('\n');
}

function output(name: string, description: string, value: string): string {
  // `terraform fmt` aligns the signs of one-line values only.
  const key = value.includes('\n') ? 'value' : 'value      ';
  return `output "${name}" {\n  description = ${quoted(description)}\n  ${key} = ${value}\n}`;
}

function policyOf(access: ObjectAccess[], keyArn: string | undefined): string {
  const statement = (actions: string[], resource: string): string =>
    `      { Effect = "Allow", Action = [${actions.map(quoted).join(', ')}], Resource = ${resource} },\n`;
  const statements = access.map(({ actions, keys }) => statement(actions, resourceOf(keys)));
  if (keyArn) statements.push(statement(KEY_ACTIONS, quoted(keyArn)));
  return `jsonencode({\n    Version = "2012-10-17"\n    Statement = [\n${statements.join('')}    ]\n  })`;
}

function resourceOf(keys: string): string {
  const arn = `"\${local.bucket_arn}/${quoted(keys).slice(1)}`;
  return keys.includes(EACH_STACK) ? `[for stack in stacks : ${arn.replace(EACH_STACK, `\${stack}`)}]` : arn;
}
