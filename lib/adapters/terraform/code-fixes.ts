import { join } from 'node:path';
import type { Diagnosis } from '../../diagnose/model.js';
import { listed } from '../../diagnose/phrases.js';
import { applyFixes } from '../../fix/apply.js';
import type { Safety } from '../../fix/fix.js';
import { patchOf } from '../../fix/patch.js';
import { type Fixes, proposeFixes, type Survival } from '../../fix/propose.js';
import type { Knowledge } from '../../knowledge/knowledge.js';
import type { Plan } from '../../plan/model.js';
import { RequestError } from '../../service/errors.js';
import { OutOfTimeError } from '../../source/configuration.js';
import { needsBlock } from '../../source/places.js';
import { locationOf } from '../../source/syntax/lines.js';
import type { HclParser } from '../../source/syntax/parser.js';
import type { Range } from '../../source/syntax/tree.js';
import { CodeFolder, posixPath } from './code-folder.js';
import { readCode } from './read-code.js';

const MOST_SECONDS = 50;

export interface FixRequest {
  readonly plan: Plan;
  readonly diagnoses: readonly Diagnosis[];
  readonly survived: Survival;
  readonly knowledge: Knowledge;
  /** From the root module's folder. */
  readonly varFiles?: readonly string[];
}

/** The fixes for the code in a folder. It is an error if there is none, if it does not parse, or if it is another plan's. */
export async function fixesIn(
  folder: CodeFolder,
  { plan, diagnoses, survived, knowledge, varFiles }: FixRequest,
): Promise<Fixes & { parser: HclParser }> {
  const where = posixPath(process.cwd(), folder.directory) || '.';
  const elsewhere = "Name the root module's folder with --dir.";
  try {
    const { state, variables } = plan;
    const root = await readCode(folder, { state, variables, varFiles, deadline: Date.now() + MOST_SECONDS * 1000 });
    if (!root) throw new RequestError(`${where}: There is no Terraform code here. ${elsewhere}`);
    const found = proposeFixes(root, plan, diagnoses, survived, knowledge);

    const { errors, parser } = root.configuration;
    const faults = [...errors.map((error) => unreadable(folder, where, error)), ...unpatchable(folder, where, found)];
    if (faults.length > 0) throw new RequestError(`${[...new Set(faults)].join('\n')}\nNothing was patched.`);
    const { undeclared } = found;
    if (undeclared.length > 0 && undeclared.length === plan.changes.filter(needsBlock).length)
      throw new RequestError(
        `${where}: This is not the code of this plan: it does not declare ${listed(undeclared, 3)}. ${elsewhere}`,
      );
    return { ...found, parser };
  } catch (error) {
    if (!(error instanceof OutOfTimeError) && !(error instanceof RangeError)) throw error;
    throw new RequestError(
      `${where}: The code is nested too deeply, or has too many loops or diffs, to follow in ${MOST_SECONDS} seconds.`,
    );
  }
}

function unreadable(folder: CodeFolder, where: string, error: Range): string {
  const { file, line } = locationOf(error);
  const trouble = folder.troubleWith(file);
  if (trouble) return `${join(where, file)}: ${trouble}`;
  const language = error.file.dialect === 'json' ? 'JSON' : 'HCL';
  const checker = file.endsWith('.hcl') ? 'terragrunt validate' : 'terraform plan';
  return `${join(where, file)}:${line}: This cannot be read as ${language}. \`${checker}\` tells what is wrong.`;
}

/** Terraform lets a comment be in another encoding, but a patch of that file would not keep its bytes. */
function unpatchable(folder: CodeFolder, where: string, { fixes }: Fixes): string[] {
  const files = new Set(fixes.flatMap(({ edits }) => edits.map(({ file }) => file)));
  return [...files].flatMap(({ path, text }) => {
    // A patch may make a new file.
    const trouble = text === '' ? undefined : folder.troubleWith(path);
    return trouble ? [`${join(where, path)}: ${trouble}`] : [];
  });
}

export interface CodePatch {
  readonly addresses: readonly string[];
  readonly safety: Exclude<Safety, 'manual'>;
  readonly why: string;
  /** A unified diff. */
  readonly patch: string;
}

/** The patches for some of a plan's changes, with paths from `base`. There are none where the code is not at hand. */
export async function codePatches(request: FixRequest, directory: string, base = directory): Promise<CodePatch[]> {
  try {
    const { fixes, undeclared, mask, parser } = await fixesIn(new CodeFolder(directory), request);
    return (undeclared.length > 0 ? [] : fixes).flatMap(({ addresses, safety, why, edits }) => {
      const { text, isMasked } = patchOf(applyFixes([{ edits }], parser).files, mask, posixPath(base, directory));
      return safety === 'manual' || isMasked ? [] : [{ addresses, safety, why, patch: text }];
    });
  } catch (error) {
    if (error instanceof RequestError || (error as NodeJS.ErrnoException).syscall) return [];
    throw error;
  }
}
