// `npm run build`. To build though nothing has changed, remove `dist/`.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = ['bin', 'knowledge', 'lambdas', 'lib', 'scripts'];
const FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];
/** Each build begins by removing it. */
const STAMP = 'dist/.inputs';

/** Differs whenever anything that the build reads does. */
function hashOfInputs(): string {
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const hash = createHash('sha256').update(process.version);
  for (const file of [...FILES, ...inFolders.filter((path) => statSync(path).isFile()).sort()])
    hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

const inputs = hashOfInputs();
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== inputs) {
  await import('./build.js');
  writeFileSync(STAMP, inputs);
}
