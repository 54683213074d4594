import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileSource } from '../adapters/files/file-source.js';
import type { SideFiles } from '../diagnose/annotate.js';
import { maskPatterns } from '../mask/patterns.js';
import { differencesOf } from '../plan/diff/differences.js';
import { parseJson, toValue } from '../plan/json/lossless.js';
import type { Environment } from '../plan/model.js';
import { formatPath } from '../plan/path.js';
import { readContents } from '../plan/read.js';
import type { Value } from '../plan/value.js';
import { textOf } from '../util/text.js';

const SIDE_FILES = ['.terraform.lock.hcl', 'version.json', 'debug.log'];

/** A dump of the provider's prior, proposed or planned state. Nothing in one says which, so its name must. */
const dumpKindOf = (file: string): string | undefined =>
  /(?:^|[._-])(prior|proposed|planned)(?:_?new)?(?:_?state)?\.json$/i.exec(basename(file))?.[1]?.toLowerCase();

function readDump(file: string | undefined): Value | undefined {
  try {
    // Dumps are cut down by hand, which leaves commas behind.
    return file
      ? toValue(
          parseJson(
            textOf(readFileSync(file))
              .trim()
              .replace(/,(\s*[}\]])/g, '$1'),
          ),
        )
      : undefined;
  } catch {
    return undefined;
  }
}

export const isDump = (file: string): boolean => dumpKindOf(file) !== undefined && readDump(file) !== undefined;

/** What the files beside a plan, and the dumps named with it, add. One that cannot be read only adds nothing. */
export async function readSideFiles(
  plan: string,
  dumps: readonly string[],
): Promise<{ found: Environment[] } & Pick<SideFiles, 'filledIn'>> {
  const run = /^(.*\.)plan\b/.exec(basename(plan))?.[1] ?? '';
  const beside = (name: string): string | undefined =>
    plan === '-'
      ? undefined
      : [run + name, name].map((one) => join(dirname(plan), one)).find((path) => existsSync(path));

  const found: Environment[] = [];
  for (const path of SIDE_FILES.flatMap((name) => beside(name) ?? [])) {
    found.push(
      ...(await fileSource(path)
        .then(readContents)
        .then(
          ({ environments }) => environments,
          () => [],
        )),
    );
  }
  const [prior, proposed] = ['prior', 'proposed'].map((kind) =>
    readDump(dumps.find((file) => dumpKindOf(file) === kind) ?? beside(`${kind}.json`)),
  );
  return { found, filledIn: prior && proposed ? filledIn(prior, proposed) : undefined };
}

/** Gives paths and no values, because the dumps do not mark what is sensitive. */
function filledIn(prior: Value, proposed: Value): string[] {
  const dropped = differencesOf(prior, proposed).filter(({ after }) => after === null);
  return dropped.map(({ path }) => maskPatterns(formatPath(path)));
}
