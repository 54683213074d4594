import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FOLDER_ERRORS } from '../../report/errors/folders.js';
import { RequestError } from '../../service/errors.js';
import type { TerraformModule } from '../../settings/config-file.js';
import { GENERATED_HEADER } from '../../wiring/names.js';

const CODE_FILE = /^[\da-f]{64}\.zip$/;

/** Writes to a new or empty folder, or over a module that it wrote before. It never overwrites someone's own code. */
export function writeModuleFolder(folder: string, synthesize: () => TerraformModule): TerraformModule {
  const main = join(folder, 'main.tf');
  const isEmpty = !existsSync(folder) || readdirSync(folder).every((name) => name.startsWith('.'));
  const isOurs = existsSync(main) && readFileSync(main, 'utf8').includes(GENERATED_HEADER);
  if (!isEmpty && !isOurs) throw new RequestError(FOLDER_ERRORS.notAModule(folder));

  // This takes seconds, so the folder is judged first.
  const module = synthesize();
  const { files } = module;
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  // The module uploads every zip file in this folder, so those of an earlier version must go.
  for (const name of readdirSync(join(folder, 'assets')))
    if (CODE_FILE.test(name) && !files.has(`assets/${name}`)) rmSync(join(folder, 'assets', name));
  return module;
}
