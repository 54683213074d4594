import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Figure, race } from './processes.js';

const [WRITTEN, RETURNED] = ['Mon:00:00-Mon:03:00', 'mon:00:00-mon:03:00'];
const [DIFFS, INSTANCES] = [3000, 1000];

interface Workload {
  readonly figure: string;
  readonly files: Readonly<Record<string, string>>;
  readonly changes: readonly object[];
}

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

const database = (name: string, window: string): string =>
  `resource "aws_db_instance" "${name}" {\n  maintenance_window = ${window}\n}\n\n`;

const update = (address: string, before: object, after: object, unknown = {}): object => ({
  address,
  mode: 'managed',
  type: 'aws_db_instance',
  change: { actions: ['update'], before, after, after_unknown: unknown },
});

const respelled = (address: string): object =>
  update(address, { maintenance_window: RETURNED }, { maintenance_window: WRITTEN });

const call = (collection: string, input: string): string =>
  `module "db" {\n  source   = "./db"\n  for_each = ${collection}\n  window   = ${input}\n}\n`;

function workloads(): Workload[] {
  const diffs = times(DIFFS, (at) => respelled(`aws_db_instance.d${at}`));
  const addresses = times(INSTANCES, (at) => `module.db["k${at}"].aws_db_instance.main`);
  const keys = `toset(${JSON.stringify(times(INSTANCES, (at) => `k${at}`))})`;
  const inner = `variable "window" {}\n\n${database('main', 'var.window')}`;
  const entries = (count: number): string => times(count, (at) => `    k${at} = "${WRITTEN}"\n`).join('');
  return [
    {
      figure: '3,000 diffs, each on its own line',
      files: { 'main.tf': times(DIFFS, (at) => database(`d${at}`, `"${WRITTEN}"`)).join('') },
      changes: diffs,
    },
    {
      figure: '3,000 diffs from one local',
      files: {
        'main.tf': `locals {\n  window = "${WRITTEN}"\n}\n\n${times(DIFFS, (at) => database(`d${at}`, 'local.window')).join('')}`,
      },
      changes: diffs,
    },
    {
      figure: '1,000 instances of a module, from one local',
      files: {
        'main.tf': `locals {\n  window = "${WRITTEN}"\n}\n\n${call(keys, 'local.window')}`,
        'db/main.tf': inner,
      },
      changes: addresses.map(respelled),
    },
    {
      figure: '1,000 instances of a module, each from its entry of a map',
      files: {
        'main.tf': `locals {\n  all = {\n${entries(INSTANCES)}  }\n}\n\n${call('local.all', 'each.value')}`,
        'db/main.tf': inner,
      },
      changes: addresses.map(respelled),
    },
    {
      figure: '1,000 instances of a module, with timestamp() in a tag',
      files: {
        'main.tf': call(keys, 'timestamp()'),
        'db/main.tf': 'variable "window" {}\n\nresource "aws_db_instance" "main" {\n  tags = { At = var.window }\n}\n',
      },
      changes: addresses.map((address) =>
        update(address, { tags: { At: '2026-03-04T05:06:07Z' } }, {}, { tags: true }),
      ),
    },
  ];
}

export function fixes(folder: string): Figure[] {
  return workloads().map(({ figure, files, changes }, at) => {
    const directory = join(folder, `fixes-${at}`);
    const plan = JSON.stringify({ format_version: '1.2', planned_values: {}, resource_changes: changes });
    for (const [path, text] of Object.entries({ ...files, 'plan.json': plan })) {
      mkdirSync(dirname(join(directory, path)), { recursive: true });
      writeFileSync(join(directory, path), text);
    }
    const command = ['fix', join(directory, 'plan.json'), '--dir', directory, '--after-apply', '--json'];
    const [{ ms, peakMiB }] = race(3, [['dist/cli/driftwatch.cjs', ...command]]);
    return {
      figure: `fix, ${figure}`,
      measured: `${Math.round(ms)} ms, ${Math.round(peakMiB)} MiB`,
      aim: '5 s, 400 MiB',
    };
  });
}
