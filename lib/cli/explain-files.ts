import { fileSource } from '../adapters/files/file-source.js';
import type { DiagnoseOptions } from '../analysis/diagnose.js';
import { diagnose, diagnoseDrift } from '../analysis/diagnose.js';
import { queryOf } from '../analysis/diagnosis.js';
import type { SideFiles } from '../diagnose/annotate.js';
import { annotate } from '../diagnose/annotate.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import { builtInKnowledge, type Knowledge } from '../knowledge/knowledge.js';
import { type Contents, mergeEnvironments, type Plan } from '../plan/model.js';
import type { PlanNote } from '../plan/note.js';
import { notAPlan, type PlanSource, readContents } from '../plan/read.js';
import { Refusal } from '../plan/refusal.js';
import { refusalText } from '../report/errors/refusals.js';
import type { ExplainedPlan } from '../report/explanation.js';
import type { Rejection } from '../service/scan/folder-scan.js';
import { problemIn } from './output.js';
import { readSchemaFiles } from './schema-files.js';
import { isDump, readSideFiles } from './side-files.js';

export interface ExplainOptions extends DiagnoseOptions {
  /** With it, each change gets its fingerprints. */
  readonly keyedHash?: KeyedHash;
  /** Passed on to the reader. */
  readonly keepState?: boolean;
  /** Opens a file, for a command that takes more than text and JSON. */
  readonly open?: (file: string) => Promise<PlanSource>;
}

/** A plan, with what lies beside it. */
export interface PlanFile {
  readonly file: string;
  readonly notes: readonly PlanNote[];
  /** The plan as it was read. It holds secrets, so it is never to be shown. */
  readonly plan: Plan;
  /** With the provider schemas that were named or lie beside it. */
  readonly knowledge: Knowledge;
  readonly sideFiles: SideFiles;
}

export type ExplainedFile = ExplainedPlan &
  PlanFile & {
    /** Where its code was found, from the working folder. */
    readonly codeFolder?: string;
  };

type ReadFile = readonly [file: string, contents: Contents];

/** Diagnoses the plans in these files, with what the others add, and says what could not be read. */
export async function explainFiles(
  files: readonly string[],
  options: ExplainOptions = {},
): Promise<{ plans: ExplainedFile[]; rejected: Rejection[] }> {
  const { plans, rejected } = await readPlanFiles(files, options);
  return { plans: plans.map((plan) => explained(plan, options)), rejected };
}

export async function readPlanFiles(
  files: readonly string[],
  options: ExplainOptions,
): Promise<{ plans: PlanFile[]; rejected: Rejection[] }> {
  const read: ReadFile[] = [];
  const dumps: string[] = [];
  const schemaFiles: string[] = [];
  const { open = fileSource, keepState } = options;
  const rejected: Rejection[] = [];
  for (const file of files) {
    try {
      const contents = await readContents(await open(file), { keepState });
      if (contents.object) throw notAPlan();
      read.push([file, contents]);
      rejected.push(...leftOutOf(contents).map((error) => ({ file, error })));
    } catch (fault) {
      const error = problemIn(fault);
      if (!error) throw fault;
      if (fault instanceof Refusal && fault.reason === 'schema' && file !== '-') schemaFiles.push(file);
      else if (fault instanceof Refusal && isDump(file)) dumps.push(file);
      else rejected.push({ file, error });
    }
  }
  const plans = await withSideFiles(read, { dumps, schemaFiles }, options);
  if (plans.length > 0) return { plans, rejected };

  const applyLogs = new Set(read.filter(([, { applies }]) => applies.length > 0).map(([file]) => file));
  const noPlanIn = (file: string): string =>
    refusalText({ reason: 'not-a-plan', but: applyLogs.has(file) ? 'apply' : 'side-file' });
  const beside = [...read.map(([file]) => file), ...dumps, ...schemaFiles].filter(
    (file) => !rejected.some((one) => one.file === file),
  );
  return { plans, rejected: [...rejected, ...beside.map((file) => ({ file, error: noPlanIn(file) }))] };
}

const leftOutOf = ({ unread, failures }: Contents): string[] => [
  ...unread.map(
    ({ unit, refusal }) => `${unit ? `Unit ${unit}` : 'One of its plans'} is left out. ${refusalText(refusal.problem)}`,
  ),
  ...failures.map(
    ({ unit }) => `${unit ? `Unit ${unit}` : 'It'} has errors and no plan. Put right what they say, and plan again.`,
  ),
];

async function withSideFiles(
  read: readonly ReadFile[],
  { dumps, schemaFiles }: Record<'dumps' | 'schemaFiles', readonly string[]>,
  options: ExplainOptions,
): Promise<PlanFile[]> {
  const shared = read.filter(([, { plans }]) => plans.length === 0).flatMap(([, { environments }]) => environments);
  const all: PlanFile[] = [];
  for (const [file, { plans, environments }] of read) {
    if (plans.length === 0) continue;
    const { found, filledIn } = await readSideFiles(file, dumps);
    const { schemas, notes } = await readSchemaFiles(file, plans, schemaFiles);
    const knowledge = (options.knowledge ?? builtInKnowledge()).withSchemas(schemas);
    for (const plan of plans) {
      const own = environments.filter(({ unit }) => unit === plan.unit);
      all.push({
        file,
        plan,
        knowledge,
        notes,
        sideFiles: { ...mergeEnvironments([...found, ...shared, ...own]), filledIn },
      });
    }
  }
  return all;
}

function explained(read: PlanFile, options: ExplainOptions): ExplainedFile {
  const { plan, knowledge, sideFiles, notes } = read;
  const { changes, ...rest } = diagnose(plan, options.keyedHash, { ...options, knowledge });
  return {
    ...rest,
    ...read,
    drift: diagnoseDrift(plan, { ...options, knowledge }),
    notes: [...rest.notes, ...notes],
    changes: changes.map((change) =>
      annotate(change, queryOf(change, options.afterApply ?? false, knowledge), sideFiles),
    ),
  };
}
