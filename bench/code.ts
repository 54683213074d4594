import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Figure, race } from './processes.js';

const [MODULES, FILES_IN_EACH] = [100, 10];

const serviceFile = (at: number): string => `variable "queue_${at}" {
  description = "Settings of queue ${at}."
  type        = object({ delay = optional(number, 0), readers = optional(list(string), []) })
  default     = {}
}

resource "aws_sqs_queue" "q${at}" {
  name          = "\${var.name}-${at}"
  delay_seconds = var.queue_${at}.delay
  tags          = merge(var.tags, { Queue = "${at}" })

  redrive_policy = jsonencode({
    deadLetterTargetArn = "arn:aws:sqs:eu-west-1:111122223333:\${var.name}-dead"
    maxReceiveCount     = 5
  })
}

output "queue_${at}_arn" {
  value = aws_sqs_queue.q${at}.arn
}
`;

const moduleCall = (at: number, isGivenTheTime: boolean): string => `module "m${at}" {
  source = "./modules/m${at}"
  name   = "service-${at}"
  tags   = ${isGivenTheTime ? 'merge(local.tags, { DeployedAt = local.now })' : 'local.tags'}
}
`;

/** The time is in a local, so `fix` has to follow each module that is given it, to know who else uses it. */
export function code(folder: string): Figure[] {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (let module = 0; module < MODULES; module++) {
    for (let at = 0; at < FILES_IN_EACH; at++)
      write(
        `code/modules/m${module}/q${at}.tf`,
        (at === 0 ? 'variable "name" {}\nvariable "tags" {}\n\n' : '') + serviceFile(at),
      );
  }
  const changes = Array.from({ length: FILES_IN_EACH }, (_, at) => ({
    address: `module.m0.aws_sqs_queue.q${at}`,
    mode: 'managed',
    type: 'aws_sqs_queue',
    change: {
      actions: ['update'],
      before: { tags: { DeployedAt: '2026-03-04T05:06:07Z' } },
      after: {},
      after_unknown: { tags: true },
    },
  }));
  write('code.plan.json', JSON.stringify({ format_version: '1.2', planned_values: {}, resource_changes: changes }));

  return [1, MODULES].map((given) => {
    const calls = Array.from({ length: MODULES }, (_, at) => moduleCall(at, at < given));
    write('code/main.tf', ['locals {\n  now  = timestamp()\n  tags = { Env = "prod" }\n}\n', ...calls].join('\n'));
    const [{ ms, peakMiB }] = race(5, [
      ['dist/cli/driftwatch.cjs', 'fix', join(folder, 'code.plan.json'), '--dir', join(folder, 'code'), '--json'],
    ]);
    const figure = `fix, ${(MODULES * FILES_IN_EACH).toLocaleString('en')} files of HCL, the value in ${given} of ${MODULES} modules`;
    return { figure, measured: `${Math.round(ms)} ms, ${Math.round(peakMiB)} MiB`, aim: '2 s' };
  });
}
