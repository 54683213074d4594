import { type Command, InvalidArgumentError, Option } from 'commander';

const UNITS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export function duration(text: string): number {
  const [, amount, unit = ''] = /^(\d{1,4})([smhdw])$/.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('Give a number and a unit, such as 12h, 14d or 2w.');
  return Number(amount) * (UNITS[unit] as number);
}

/** Each command's code is loaded only when it runs, so that `explain` starts without any of AWS's. */
export const lazily =
  (load: () => Promise<{ run: (...parameters: never[]) => Promise<void> }>) =>
  async (...parameters: unknown[]): Promise<void> =>
    (await load()).run(...(parameters as never[]));

/** A command that reads the settings. */
export const configured = (program: Command, usage: string, description: string): Command =>
  program
    .command(usage)
    .description(description)
    .option('--config <file>', 'settings (default: driftwatch.config.json, if there is one)');

/** A command that works on a deployment, or on a state folder. */
export const onTarget = (program: Command, usage: string, description: string): Command =>
  configured(program, usage, description)
    .option('--state <dir>', 'work on what `scan --state` kept')
    .addOption(
      new Option('--deployment <name>', 'work on this CloudFormation stack (default: DriftWatch)').conflicts('state'),
    );

export const whoOption = (): Option =>
  new Option('--who', 'ask CloudTrail who made each change by hand; it stops after a minute');

export const varFileOption = (): Option =>
  new Option('--var-file <file>', 'a -var-file that it was planned with; may be repeated').argParser(
    (file, files: string[] = []) => [...files, file],
  );
