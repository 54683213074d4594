import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fixed, planIn } from './support.js';

export const CASES = 'test/fixtures/fixes';

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'utf8')]),
  );
}

/** A case's code, and its fixes by one of its recorded plans. */
export function recorded(name) {
  const folder = join(CASES, name);
  const files = filesIn(join(folder, 'before'));
  const { at, provider } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  const fix = async (code = files, plan = 'plan.json') =>
    fixed(code, await planIn(join(folder, plan)), { versions: provider && { aws: provider } });
  return { files, at, fix };
}
