import { readFileSync, statSync } from 'node:fs';
import type { KnowledgeEntry } from '../../knowledge/entry.js';
import { builtInKnowledge, type Knowledge } from '../../knowledge/knowledge.js';
import { entryFaultsText, type KnowledgeFileFault, knowledgeFileText } from '../../report/errors/knowledge.js';
import { textOf } from '../../util/text.js';
import type { Settings } from '../input.js';
import { type DeployedSettings, SettingsError } from '../settings.js';
import { parseEntries } from './parse-entries.js';

const MOST_BYTES = 2 ** 20;

/** The entries of the files that the setting `knowledge` lists. Throws with the file, line and cause of each bad one. */
export function readKnowledgeFiles(files: readonly string[]): KnowledgeEntry[] {
  const parsed = files.map((file) => ({ file, ...parseEntries(textIn(file)) }));
  const faults = parsed.flatMap(({ file, faults }) => faults.map((fault) => ({ file, ...fault })));
  if (faults.length > 0) throw new SettingsError(entryFaultsText(faults));
  return parsed.flatMap(({ entries }) => entries);
}

export const knowledgeWith = (files: readonly string[]): Knowledge =>
  builtInKnowledge().withEntries(readKnowledgeFiles(files));

export const deployedSettings = ({ knowledge, ...settings }: Settings): DeployedSettings =>
  knowledge.length > 0 ? { ...settings, knowledge: readKnowledgeFiles(knowledge) } : settings;

function textIn(file: string): string {
  const refuse = (fault: KnowledgeFileFault): SettingsError => new SettingsError(knowledgeFileText(file, fault));
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw refuse('missing');
  if (!stats.isFile()) throw refuse('not-a-file');
  if (stats.size > MOST_BYTES) throw refuse('too-large');
  const text = textOf(readFileSync(file));
  if (text.includes('\0')) throw refuse('zero-bytes');
  if (text.includes('\uFFFD')) throw refuse('not-utf8');
  // The parser ends no line at a lone CR, so a first comment would swallow the whole file.
  return text.replace(/\r\n?/g, '\n');
}
