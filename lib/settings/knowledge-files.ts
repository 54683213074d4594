import { readFileSync, statSync } from 'node:fs';
import type { KnowledgeEntry } from '../knowledge/entry.js';
import { parseEntries } from '../knowledge/files/parse-entries.js';
import { builtInKnowledge, type Knowledge } from '../knowledge/knowledge.js';
import { textOf } from '../util/text.js';
import type { Settings } from './input.js';
import { type DeployedSettings, SettingsError } from './settings.js';

const MOST_BYTES = 2 ** 20;
const MOST_FAULTS_SHOWN = 20;

/** The entries of the files that the setting `knowledge` lists. Throws with the file, line and cause of each bad one. */
export function readKnowledgeFiles(files: readonly string[]): KnowledgeEntry[] {
  const parsed = files.map((file) => ({ file, ...parseEntries(textIn(file)) }));
  const faults = parsed.flatMap(({ file, faults }) => faults.map(({ line, message }) => `${file}:${line}: ${message}`));
  if (faults.length === 0) return parsed.flatMap(({ entries }) => entries);

  const more = faults.length > MOST_FAULTS_SHOWN ? [`and ${faults.length - MOST_FAULTS_SHOWN} more`] : [];
  throw new SettingsError([...faults.slice(0, MOST_FAULTS_SHOWN), ...more].join('\n'));
}

export const knowledgeWith = (files: readonly string[]): Knowledge =>
  builtInKnowledge().withEntries(readKnowledgeFiles(files));

export const deployedSettings = ({ knowledge, ...settings }: Settings): DeployedSettings =>
  knowledge.length > 0 ? { ...settings, knowledge: readKnowledgeFiles(knowledge) } : settings;

function textIn(file: string): string {
  const refuse = (problem: string): SettingsError => new SettingsError(`${file}, a knowledge file, ${problem}.`);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw refuse('does not exist. Check its path in the setting `knowledge`');
  if (!stats.isFile()) throw refuse('is not a file. List each YAML file in the setting `knowledge`');
  if (stats.size > MOST_BYTES) throw refuse('is larger than 1 MiB. Split it');
  const text = textOf(readFileSync(file));
  if (text.includes('\0')) throw refuse('is full of zero bytes. Save it as UTF-8');
  if (text.includes('\uFFFD')) throw refuse('is not valid UTF-8. Save it as UTF-8');
  // The parser ends no line at a lone CR, so a first comment would swallow the whole file.
  return text.replace(/\r\n?/g, '\n');
}
