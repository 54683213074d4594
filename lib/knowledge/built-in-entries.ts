import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { hash } from '../util/hash.js';
import type { KnowledgeEntry } from './entry.js';

// This is how tests and scripts get the entries of `knowledge/`. The build checks the files, and replaces this module
// with one that holds each part as JSON.

const FOLDER = new URL('../../knowledge/', import.meta.url);
const CACHE = new URL('../../.cache/knowledge/', import.meta.url);

const yamlIn = (folder: string): string[] =>
  readdirSync(new URL(folder, FOLDER))
    .filter((name) => name.endsWith('.yaml'))
    .sort()
    .map((name) => folder + name);

/** Relative to `knowledge/`. Where two entries fit, the first wins, so those that scripts write come last. */
export const knowledgeFiles = (): string[] => ['./', 'releases/', 'mined/'].flatMap(yamlIn);

/** A run needs all the facts, but the releases of only the providers that it changes, such as `releases/aws`. */
function partOf(file: string): string {
  const provider = (/^releases\/(\w+)\./.exec(file) ?? /^mined\/(\w+)-releases\./.exec(file))?.[1];
  return provider ? `releases/${provider}` : 'facts';
}

export const partNames = (): string[] => [...new Set(knowledgeFiles().map(partOf))];

export const builtInEntries = (part: string): KnowledgeEntry[] =>
  knowledgeFiles()
    .filter((file) => partOf(file) === part)
    .flatMap(entriesOf);

/** Parsing YAML would cost each test file half a second, so the result is kept under a hash of the text. */
function entriesOf(file: string): KnowledgeEntry[] {
  const text = readFileSync(new URL(file, FOLDER), 'utf8');
  const cached = new URL(`${hash(text, 32, 'hex')}.json`, CACHE);
  if (!existsSync(cached)) {
    const { parse }: typeof import('yaml') = createRequire(import.meta.url)('yaml');
    const draft = new URL(`${crypto.randomUUID()}.tmp`, CACHE);
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(draft, JSON.stringify(parse(text)));
    renameSync(draft, cached);
  }
  return JSON.parse(readFileSync(cached, 'utf8'));
}
