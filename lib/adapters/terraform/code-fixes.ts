import { join } from 'node:path';
import { type Fixes, proposeFixes } from '../../fix/propose.js';
import { CODE_ERRORS } from '../../report/errors/code.js';
import { RequestError } from '../../service/errors.js';
import { OutOfTimeError } from '../../source/configuration.js';
import { needsBlock } from '../../source/places.js';
import { locationOf } from '../../source/syntax/lines.js';
import type { HclParser } from '../../source/syntax/parser.js';
import type { Range } from '../../source/syntax/tree.js';
import { type CodeFolder, posixPath } from './code-folder.js';
import type { FixRequest } from './read-code.js';
import { readCode } from './read-code.js';

const MOST_SECONDS = 50;

/** The fixes for the code in a folder. It is an error if there is none, or if it is another plan's. `faults` name files that cannot be read. */
export async function fixesIn(
  folder: CodeFolder,
  { plan, varFiles, unitModule, ...options }: FixRequest,
): Promise<Fixes & { parser: HclParser; faults: string[] }> {
  const where = posixPath(process.cwd(), folder.directory) || '.';
  try {
    const { state, variables } = plan;
    const root = await readCode(folder, {
      state,
      variables,
      varFiles,
      unitModule,
      deadline: Date.now() + MOST_SECONDS * 1000,
    });
    if (!root) throw new RequestError(CODE_ERRORS.none(where));
    const found = proposeFixes(root, plan, options);

    const { errors, parser } = root.configuration;
    const faults = [
      ...new Set([...errors.map((error) => unreadable(folder, where, error)), ...unpatchable(folder, where)]),
    ];
    const { undeclared } = found;
    if (undeclared.length > 0 && undeclared.length === plan.changes.filter(needsBlock).length) {
      throw new RequestError(
        faults.length > 0 ? CODE_ERRORS.nothingPatched(faults) : CODE_ERRORS.ofAnotherPlan(where, undeclared),
      );
    }
    return { ...found, parser, faults };
  } catch (error) {
    if (!(error instanceof OutOfTimeError) && !(error instanceof RangeError)) throw error;
    throw new RequestError(CODE_ERRORS.outOfTime(where, MOST_SECONDS));
  }
}

function unreadable(folder: CodeFolder, where: string, error: Range): string {
  const { file, line } = locationOf(error);
  const trouble = folder.troubleWith(file);
  if (trouble) return CODE_ERRORS.trouble(join(where, file), trouble);
  return CODE_ERRORS.syntax({ file: join(where, file), line }, error.file.dialect === 'json');
}

const unpatchable = (folder: CodeFolder, where: string): string[] =>
  [...folder.misencoded].map((path) => CODE_ERRORS.trouble(join(where, path), folder.troubleWith(path) ?? 'not-utf8'));
