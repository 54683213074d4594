import { statSync } from 'node:fs';
import { parse, posix, resolve } from 'node:path';
import { fixesIn } from '../../adapters/terraform/code-fixes.js';
import { CodeFolder, posixPath } from '../../adapters/terraform/code-folder.js';
import { undoingOf } from '../../diagnose/drift.js';
import { applyFixes, type PatchedFile } from '../../fix/apply.js';
import { exactPatchOf, patchOf } from '../../fix/patch.js';
import type { SourceMask } from '../../fix/source-mask.js';
import { parseAddress } from '../../plan/address.js';
import type { Plan } from '../../plan/model.js';
import { fixesText, fixJson } from '../../report/fixes.js';
import { listed } from '../../report/words.js';
import { RequestError } from '../../service/errors.js';
import { readPlan } from '../fix/read-plan.js';
import { writePatches } from '../fix/write.js';
import { printJson, printText, remark } from '../output.js';
import type { TargetOptions } from '../target.js';

interface FixCommandOptions extends TargetOptions {
  readonly afterApply?: boolean;
  readonly stack?: string;
  readonly dir: string;
  readonly varFile?: readonly string[];
  readonly adopt?: readonly string[];
  readonly write?: boolean;
  readonly all?: boolean;
  readonly verify?: boolean;
  readonly tool?: string;
  readonly json?: boolean;
  readonly format: 'text' | 'patch' | 'json';
}

export async function run(file: string, options: FixCommandOptions): Promise<void> {
  const { dir, stack, afterApply = false, all, varFile = [] } = options;
  for (const path of varFile) statSync(path);
  const folder = new CodeFolder(dir);
  const varFiles = varFile.map((path) => posixPath(resolve(dir), resolve(path)));
  const explained = await readPlan(file, options);
  const { knowledge, sideFiles } = explained;
  const plan = options.adopt && explained.plan.mode === 'refresh-only' ? undoingOf(explained.plan) : explained.plan;
  const adopt = options.adopt?.flatMap((address) => addressesNamed(address, plan));
  const history =
    stack === undefined
      ? { afterApply }
      : await (await import('../fix/from-history.js')).historyOf(stack, sideFiles, options);
  const { fixes, undeclared, mask, parser, faults } = await fixesIn(folder, {
    plan,
    knowledge,
    sideFiles,
    varFiles,
    adopt,
    ...history,
  });
  if (faults.length > 0) remark(`${faults.join('\n')}\nNo patch that this may bear on is marked safe.`);
  if (undeclared.length > 0)
    remark(`The code does not declare ${listed(undeclared)}, as the plan has it. Has it changed since?`);

  const chosen = fixes.filter(({ safety }) => safety === 'safe' || ((all || adopt) && safety === 'review'));
  const { files, applied } = applyFixes(chosen, parser);
  if (applied.length < chosen.length)
    remark('Some patches overlap others, and are left out. Plan again, and run this once more.');
  const isWritten = await writePatches(files, applied, plan, {
    ...options,
    directory: folder.directory,
    varFiles,
  });

  const format = options.json ? 'json' : options.format;
  const fromHere = posixPath(process.cwd(), resolve(dir));
  const shown = fixes.map((fix) => ({
    ...fix,
    patch: patchOf(applyFixes([fix], parser).files, mask, format === 'json' ? '.' : fromHere).text,
    written: isWritten && applied.includes(fix),
  }));
  if (format === 'json') printJson({ fixes: shown.map(fixJson) });
  else if (format === 'patch') printPatch(files, mask, folder, fromHere);
  else printText((screen) => fixesText(shown, mask, (path) => posix.join(fromHere, path), screen));
  const isUnproved = !adopt && !afterApply && stack === undefined && fixes.length === 0 && plan.changes.length > 0;
  if (isUnproved) remark('One plan cannot tell what comes back from ordinary work. Add --after-apply or --stack NAME.');
}

/** An address with no key stands for its instances. */
function addressesNamed(name: string, { changes }: Plan): string[] {
  const all = changes.filter(({ action }) => action !== 'read').map(({ address }) => address);
  const named = all.filter((address) => address === name || address === name + parseAddress(address).key);
  if (named.length > 0) return named;
  const others = all.length > 0 ? `It changes ${listed(all)}.` : 'It changes nothing.';
  throw new RequestError(
    `--adopt ${name}: The plan does not change this resource, so there is nothing to adopt. ${others}`,
  );
}

function printPatch(files: readonly PatchedFile[], mask: SourceMask, folder: CodeFolder, fromHere: string): void {
  // `git apply` refuses a path that leads up.
  const leadsUp = files.some(({ path }) => posix.join(fromHere, path).startsWith('../'));
  const top = folder.repository ?? parse(folder.directory).root;
  const text = exactPatchOf(files, mask, leadsUp ? posixPath(top, folder.directory) : fromHere);
  if (text === undefined)
    throw new RequestError('The patch would show a line that may hold a secret. Use --write, which shows none.');
  if (leadsUp) remark(`Apply this patch in ${top}.`);
  process.stdout.write(text);
}
