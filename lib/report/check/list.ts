import type { LeftOut, Stack } from '../../check/stack.js';
import { groupBy } from '../../util/group-by.js';
import { printable } from '../message.js';
import { count, listed } from '../words.js';
import type { PathNames } from './json.js';

const FOUND_AS: Readonly<Record<Stack['foundAs'], string>> = {
  root: 'root module',
  terragrunt: 'Terragrunt unit',
  atlantis: 'Atlantis project',
  setting: 'from the settings',
};

const LEFT_OUT: Readonly<Record<LeftOut['because'], string>> = {
  module: 'modules that nothing here calls',
  example: 'examples, tests and templates',
  hidden: 'hidden folders with no backend',
  skipped: 'units with skip = true',
  'not-generated': 'Terragrunt stacks that are not generated',
};

/** A line for each stack, its name first. */
export function stackLines(stacks: readonly Stack[], { pathOf }: PathNames): string[] {
  const width = stacks.reduce((most, { name }) => Math.max(most, name.length), 0);
  return stacks.map(({ name, foundAs, folder, workspace = 'default', varFiles }) => {
    const notes = [
      FOUND_AS[foundAs] + (name === pathOf(folder) ? '' : ` in ${pathOf(folder)}`),
      workspace !== 'default' && `workspace ${workspace}`,
      ...varFiles.map(pathOf),
    ];
    return printable(`${name.padEnd(width)}  ${notes.filter(Boolean).join(', ')}`);
  });
}

export function leftOutLines(leftOut: readonly LeftOut[]): string[] {
  const lines = [...groupBy(leftOut, ({ because }) => LEFT_OUT[because])].map(
    ([words, some]) => `  ${words}: ${listed(some.map(({ name }) => printable(name)))}`,
  );
  return lines.length > 0
    ? [`Left out ${count(leftOut.length, 'folder')}. To plan one, name it in the setting "stacks".`, ...lines]
    : [];
}
