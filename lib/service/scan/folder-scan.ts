import { compareNames } from '../../history/runs/run.js';
import type { PlanSource } from '../../plan/read.js';
import { FOLDER_ERRORS } from '../../report/errors/folders.js';
import { groupBy } from '../../util/group-by.js';
import type { Context } from '../context.js';
import { type AnalyzeOptions, analyze, type StackFile } from '../ingest/analyze.js';
import { ingest } from '../ingest/ingest.js';
import { folderOf, judgeTouch, type Seen, seriesOf } from './seen-files.js';

export interface FolderFile {
  /** Under the folder, with forward slashes. */
  readonly path: string;
  readonly size: number;
  readonly modified: number;
  open(): Promise<PlanSource>;
  /** Of its first `length` bytes. */
  checksum(length: number): Promise<string>;
}

export interface Rejection {
  readonly file: string;
  readonly error: string;
}

export interface Listing {
  readonly files: readonly FolderFile[];
  readonly skipped: readonly Rejection[];
}

export interface ScanResult {
  readonly read: number;
  readonly rejected: Rejection[];
  /** Files with their old content and a new time, which were not taken for new runs but may be. */
  readonly doubtful: string[];
}

/** What to say of a file that the file system will not give. Any other error is thrown again. */
export function cannotOpen(error: unknown): string {
  const { syscall, code } = error as NodeJS.ErrnoException;
  if (!syscall) throw error;
  return FOLDER_ERRORS.cannotOpen(code);
}

/** Takes in the files of a folder that it has not seen, as the analyze function takes in uploads. */
export class FolderScan {
  private readonly context: Context;
  private readonly analyzer: AnalyzeOptions;
  private readonly seen = new Map<string, Map<string, Seen>>();
  private lastArrival = 0;

  constructor(context: Context, analyzer: Omit<AnalyzeOptions, 'knowledge'>) {
    this.context = context;
    this.analyzer = { ...analyzer, knowledge: context.knowledge };
  }

  /** `patience`: how long an empty or cut file may be one that is still being written. */
  async take({ files, skipped }: Listing, patience = 0): Promise<ScanResult> {
    const byName = files.toSorted((one, other) => compareNames(one.path, other.path));
    const folders = groupBy(byName, ({ path }) => folderOf(path));
    const results: ScanResult[] = [];
    for (const [folder, inside] of folders) results.push(await this.takeFolder(folder, inside, patience));
    return {
      read: results.reduce((sum, { read }) => sum + read, 0),
      rejected: [...skipped, ...results.flatMap(({ rejected }) => rejected)],
      doubtful: results.flatMap(({ doubtful }) => doubtful),
    };
  }

  private async takeFolder(folder: string, files: readonly FolderFile[], patience: number): Promise<ScanResult> {
    // The top of one scanned folder is not the top of another: each is a stack of its own.
    const document = this.context.repository.seen<Seen[]>(folder || `/${this.analyzer.topStack}`);
    const seen = this.seen.get(folder) ?? new Map(((await document.read())?.value ?? []).map((one) => [one.path, one]));
    this.seen.set(folder, seen);
    const unreadable: Rejection[] = [];
    const stackFiles: StackFile[] = [];
    const doubtful: string[] = [];
    const series = groupBy([...new Set([...seen.keys(), ...files.map(({ path }) => path)])], seriesOf);
    let read = 0;
    for (const file of files) {
      const before = seen.get(file.path);
      if (before?.size === file.size && before.modified === file.modified) continue;
      try {
        const content = await this.checksum(file, file.size);
        const inSeries = (series.get(seriesOf(file.path))?.length ?? 0) > 1;
        const touch = before?.content === content ? judgeTouch(before, inSeries) : 'new-run';
        if (touch === 'unknown' && before?.holdsPlan) doubtful.push(file.path);
        const { now, own } =
          before && touch !== 'new-run'
            ? { now: { ...before, modified: file.modified }, own: [] }
            : await this.read(file, content, before, files);
        const isUnfinished = own.some(
          ({ file: { refusal } }) => refusal && ['empty', 'truncated', 'not-a-plan'].includes(refusal.reason),
        );
        if (isUnfinished && this.context.now() - file.modified < patience) continue;
        seen.set(file.path, now);
        stackFiles.push(...own);
        read++;
      } catch (error) {
        unreadable.push({ file: file.path, error: cannotOpen(error) });
      }
    }
    // All at once, since names need not be in the order of time; and marked as seen only when they are stored.
    await ingest(this.context, stackFiles, ({ path, refusal }) => {
      const refused = seen.get(path);
      if (refused) seen.set(path, { ...refused, error: refusal?.message });
    });
    if (read > 0) await document.update(() => [...seen.values()]);
    const refused = files.flatMap(({ path }) => {
      const error = seen.get(path)?.error;
      return error ? [{ file: path, error }] : [];
    });
    // Beside a plan that is plainly new, the old ones were only checked out or restored with it.
    const hasNewPlan = stackFiles.some(({ file }) => file.plan ?? file.units);
    return { read, rejected: [...refused, ...unreadable], doubtful: hasNewPlan ? [] : doubtful };
  }

  private async checksum(file: FolderFile, length: number): Promise<string> {
    return this.analyzer.keyedHash(await file.checksum(length));
  }

  private async read(
    file: FolderFile,
    content: string,
    before: Seen | undefined,
    beside: readonly FolderFile[],
  ): Promise<{ now: Seen; own: StackFile[] }> {
    const { path, size, modified } = file;
    const isLonger = before !== undefined && before.size > 0 && before.size < size;
    const hasGrown = isLonger && (await this.checksum(file, before.size)) === before.content;
    const version = `${modified} ${content}`;
    this.lastArrival = Math.max(this.lastArrival + 0.001, this.context.now());
    const upload = {
      path,
      version,
      continues: hasGrown ? before.version : undefined,
      uploaded: this.lastArrival,
      modified,
      open: file.open,
      openBeside: async (name: string) => beside.find((other) => other.path === folderOf(path) + name)?.open(),
    };
    const own = await analyze(upload, this.analyzer);
    const error = own.map((stackFile) => stackFile.file.refusal?.message).find(Boolean);
    const dated = own.some(({ file: { plan, apply, pushed } }) => pushed || (plan ?? apply)?.time !== undefined);
    const holdsPlan = own.some((stackFile) => stackFile.file.plan !== undefined);
    const rewritten =
      before !== undefined && !before.error && (before.rewritten || (!hasGrown && before.content !== content));
    return { now: { path, size, modified, content, version, error, dated, holdsPlan, rewritten }, own };
  }
}
