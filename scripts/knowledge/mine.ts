// Rewrites `knowledge/mined/` from clones of the providers' repositories. See docs/knowledge.md.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse, stringify } from 'yaml';
import type { KnowledgeEntry } from '../../lib/knowledge/entry.js';
import { matchesWildcard } from '../../lib/util/wildcard.js';
import { pathsFrom } from './mining/attributes.js';
import { releasesIn } from './mining/changelogs.js';
import { entriesInDocs } from './mining/docs.js';
import type { Mined } from './mining/mined.js';
import { pagesIn } from './mining/pages.js';
import { PROVIDERS, repositoryOf, urlOf } from './mining/providers.js';
import { entriesInSchema } from './mining/schemas.js';

const HEADER = '# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.\n';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { quotes: { type: 'boolean' } } });
const [clones] = positionals;
if (!clones) throw new Error('Usage: npm run mine -- FOLDER_OF_CLONES [--quotes]');

const written: KnowledgeEntry[] = ['knowledge', 'knowledge/releases'].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.yaml'))
    .flatMap((name) => parse(readFileSync(join(folder, name), 'utf8'))),
);
const rejected = new Set(readFileSync('scripts/knowledge/rejected.txt', 'utf8').split('\n'));

const pathsIn = (entry: KnowledgeEntry): readonly string[] => ('paths' in entry ? entry.paths : ['']);
const versionOf = (entry: KnowledgeEntry): string => (entry.kind === 'release' ? entry.version : '');
const nameOf = (entry: KnowledgeEntry): string =>
  [entry.kind, entry.types, pathsIn(entry), versionOf(entry)].join(' ').trim();

const overlap = (patterns: readonly string[], names: readonly string[]): boolean =>
  patterns.some((pattern) => names.some((name) => matchesWildcard(pattern, name)));
const covers = (known: KnowledgeEntry, entry: KnowledgeEntry): boolean =>
  known.kind === entry.kind &&
  versionOf(known) === versionOf(entry) &&
  overlap(known.types, entry.types) &&
  overlap(pathsIn(known), pathsIn(entry));

/** Writes those that are new, one to a line. An entry that someone wrote always wins. */
function save(name: string, mined: readonly Mined[]): void {
  const lines = mined.flatMap(({ entry, quote }) => {
    if (rejected.has(nameOf(entry)) || written.some((known) => covers(known, entry))) return [];
    written.push(entry);
    if (values.quotes) console.log(`${name}\t${nameOf(entry)}\t${JSON.stringify(entry)}\t${quote}`);
    const flow = stringify(entry, {
      collectionStyle: 'flow',
      lineWidth: 0,
      singleQuote: true,
      flowCollectionPadding: false,
    });
    return [`- ${flow}`];
  });
  const file = `knowledge/mined/${name}.yaml`;
  if (lines.length > 0) writeFileSync(file, HEADER + lines.join(''));
  else rmSync(file, { force: true });
}

for (const provider of Object.keys(PROVIDERS)) {
  const clone = join(clones, repositoryOf(provider));
  const pages = pagesIn(clone, provider);
  const pathsOf = pathsFrom(pages);
  if (existsSync(clone)) {
    const changelogs = readdirSync(clone).filter((name) => /^CHANGELOG(?:[-_]v\d+)?\.md$/.test(name));
    const read = (name: string): Mined[] =>
      releasesIn(readFileSync(join(clone, name), 'utf8'), provider, pathsOf, urlOf(provider, name));
    save(`${provider}-releases`, changelogs.sort().flatMap(read));
    save(`${provider}-docs`, entriesInDocs(pages, pathsOf));
  } else {
    console.error(`${clone} is missing, so what was mined from its changelog and docs stays as it is.`);
  }
  save(`${provider}-schema`, entriesInSchema(provider, pathsOf));
}
