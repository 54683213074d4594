import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { annotate } from '../../lib/diagnose/annotate.js';
import { fixed, planIn } from './support.js';

export const CASES = 'test/fixtures/fixes';

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'utf8')]),
  );
}

/** What the command learns from the lock file. */
const withProvider = (aws) => (change) => {
  const subject = { type: change.type, attributes: change.attributes.filter(({ drives }) => drives), survived: true };
  return annotate(change, subject, { versions: { aws }, triggers: {} });
};

/** A case's code, and its fixes by one of its recorded plans. */
export function recorded(name) {
  const folder = join(CASES, name);
  const files = filesIn(join(folder, 'before'));
  const { at, provider } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  const fix = async (code = files, plan = 'plan.json') =>
    fixed(code, await planIn(join(folder, plan)), { annotate: provider && withProvider(provider) });
  return { files, at, fix };
}
