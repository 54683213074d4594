import { existsSync } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import pMap, { pMapSkip } from 'p-map';
import type { ReportStore } from '../../service/ports.js';

/** A folder in the place of the bucket's `reports/`. */
export const folderReportStore = (folder: string): ReportStore => ({
  async save(name: string, html: string): Promise<string> {
    const file = join(folder, name);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, html);
    return pathToFileURL(file).href;
  },
  async savedBefore(time: number): Promise<string[]> {
    const files = existsSync(folder) ? await readdir(folder, { recursive: true }) : [];
    const names = files.map((file) => file.replaceAll(sep, '/'));
    return pMap(names, async (name) => ((await stat(join(folder, name))).mtimeMs < time ? name : pMapSkip));
  },
});
