import { readFileSync } from 'node:fs';
import { searchTable, squashed, type TableFile } from './table.js';

export const BUILT_IN = ['aws', 'awscc', 'azurerm', 'google', 'helm', 'kubernetes'];

const loaded = new Map<string, TableFile>();

/** awscc's table is made from CloudFormation's schemas, so it spells names in their squashed form. */
export const isCloudFormation = (type: string): boolean => type.startsWith('awscc_');

const providerWithTable = (type: string): string | undefined => BUILT_IN.find((name) => type.startsWith(`${name}_`));

export const hasTable = (type: string): boolean => providerWithTable(type) !== undefined;

/**
 * The table of a resource type's provider, which is read on first use. The build copies `tables/` beside each
 * bundle that holds this function.
 */
export function builtInTable(type: string): TableFile | undefined {
  const provider = providerWithTable(type);
  if (!provider) return undefined;
  if (!loaded.has(provider)) {
    loaded.set(provider, searchTable(readFileSync(new URL(`tables/${provider}.txt`, import.meta.url))));
  }
  return loaded.get(provider);
}

export const isBuiltIn = (type: string): boolean =>
  builtInTable(type)?.has(isCloudFormation(type) ? squashed(type) : type) ?? false;
