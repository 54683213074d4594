import type { RunFile, StoredPlan } from '../../history/runs/run.js';
import type { KeyedHash } from '../../identity/keyed-hash.js';
import type { Knowledge } from '../../knowledge/knowledge.js';
import { isSchemaName, readDroppedSchemas, schemaNames } from '../../knowledge/schemas/dropped.js';
import { type Contents, EMPTY_PLAN, type Plan } from '../../plan/model.js';
import { notAPlan, type PlanSource, readContents } from '../../plan/read.js';
import { asRefusal, type FileProblem, Refusal } from '../../plan/refusal.js';
import type { MetadataFault } from '../../report/errors/metadata.js';
import { metadataRefusalText, refusalText } from '../../report/errors/refusals.js';
import { hash } from '../../util/hash.js';
import { cleanStack, type DropKey, parseDropKey, unitStack } from './drop-key.js';
import { isMetadataField, metadataOfUpload } from './metadata.js';
import { attributed, storedApply, storedPlan } from './stored-parts.js';

export interface Upload {
  /** Under the drop. */
  readonly path: string;
  /** Tells this write of the path from every other, and is the same for each delivery of its event. */
  readonly version: string;
  readonly uploaded: number;
  readonly modified?: number;
  /** The earlier version of a file that has only grown since, as a log does. */
  readonly continues?: string;
  /** Throws a `Refusal` if the file is gone. */
  open(): Promise<PlanSource & { readonly metadata?: Readonly<Record<string, string>> }>;
  /** Opens another file of its folder, if that is there. */
  openBeside?(name: string): Promise<PlanSource | undefined>;
}

export interface StackFile {
  readonly stack: string;
  readonly file: RunFile;
}

export interface AnalyzeOptions {
  readonly keyedHash: KeyedHash;
  readonly keyPattern: string;
  readonly knowledge: Knowledge;
  /** The name of the stack whose files lie at the top of the drop. */
  readonly topStack: string;
}

/**
 * Reads an upload into what each stack stores of it. A file that cannot be read becomes a record of why.
 * Only a fault in fetching it is thrown, since that may pass.
 */
export async function analyze(
  upload: Upload,
  { keyedHash, keyPattern, knowledge, topStack }: AnalyzeOptions,
): Promise<StackFile[]> {
  const { path, uploaded, modified } = upload;
  let key: DropKey = {
    stack: path.includes('/') ? cleanStack(path.slice(0, path.indexOf('/'))) : '',
    run: '',
    folder: '',
  };
  const idOf = (version: string): string => hash(`${path}\n${version}`, 8);
  const replaces = upload.continues && idOf(upload.continues);
  const blank = (): RunFile => ({
    id: idOf(upload.version),
    path,
    run: key.run,
    uploaded,
    modified,
    replaces,
    metadata: {},
  });
  try {
    key = parseDropKey(path, keyPattern);
    const source = await upload.open();
    const contents = await readContents(source);
    const home = key.stack || topStack;
    const { pushed } = contents;
    const { metadata: given, faults } = metadataOfUpload(
      { ...source.metadata, ...pushed?.metadata },
      sidecarIn(contents, key),
      key.stack ? key : { stack: home, folder: home },
    );
    const described = (): RunFile => ({
      ...blank(),
      pushed: pushed && { at: pushed.at, written: pushed.written },
      faultyMetadata: faults.length > 0 || undefined,
    });
    const { schemas } = await readDroppedSchemas(contents.plans, schemaNames(key.run), async (name) =>
      upload.openBeside?.(name),
    );
    const store = (plan: Plan): StoredPlan =>
      attributed(
        storedPlan(plan, keyedHash, { knowledge: knowledge.withSchemas(schemas) }),
        plan.unit ? undefined : pushed?.who,
      );
    const stackFiles = unitsOf(contents).map((unit): StackFile => {
      const under = (stack: string): string => unitStack(stack, unit, keyPattern);
      const metadata = given.stack ? { ...given, stack: under(given.stack) } : given;
      return {
        stack: under(home),
        file: {
          ...described(),
          metadata,
          places: unit ? undefined : pushed?.places,
          ...orRefusal(() => partsOf(contents, unit, key, store)),
        },
      };
    });
    const { object, places } = contents;
    const file = { ...described(), metadata: object || places ? given : {}, places };
    return withHome(stackFiles, { stack: home, file }, faults);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A command that succeeds leaves its standard error empty, or with warnings only.
    if (/\.stderr\b/.test(path) && (error.reason === 'empty' || error.reason === 'not-a-plan')) return [];
    // A schema is read with the plans beside it.
    if (error.reason === 'schema' && isSchemaName(path)) return [];
    const refusal =
      key.role === 'meta' && !['missing', 'metadata', 'fault'].includes(error.reason)
        ? metadataRefusal([])
        : refusalOf(error.problem);
    const faultyMetadata = key.role === 'meta' || undefined;
    return [{ stack: key.stack || topStack, file: { ...blank(), faultyMetadata, refusal } }];
  }
}

export const refusalOf = (problem: FileProblem): RunFile['refusal'] => ({
  reason: problem.reason,
  message: refusalText(problem),
});

const metadataRefusal = (faults: readonly MetadataFault[]): RunFile['refusal'] => ({
  reason: 'metadata',
  message: metadataRefusalText(faults),
});

/** Diagnosing reads nothing from outside, so a fault in it is ours, and would come again with every retry. */
function orRefusal(parts: () => Partial<RunFile>): Partial<RunFile> {
  try {
    return parts();
  } catch (error) {
    return { refusal: refusalOf(asRefusal(error).problem) };
  }
}

function sidecarIn({ object }: Contents, { role }: DropKey): Readonly<Record<string, unknown>> {
  const fields = Object.keys(object ?? {});
  if (object && role !== 'meta' && (fields.length === 0 || !fields.every(isMetadataField))) throw notAPlan();
  return object ?? {};
}

const unitsOf = ({ plans, applies, environments, failures, unread }: Contents): (string | undefined)[] => [
  ...new Set([...plans, ...applies, ...environments, ...failures, ...unread].map(({ unit }) => unit)),
];

/** The stack that the path names also records which units there are, and what was wrong with the metadata. */
function withHome(stackFiles: readonly StackFile[], blank: StackFile, faults: readonly MetadataFault[]): StackFile[] {
  const units = stackFiles.filter(({ stack }) => stack !== blank.stack);
  const { file } = stackFiles.find(({ stack }) => stack === blank.stack) ?? blank;
  const fault = faults.length > 0 ? metadataRefusal(faults) : undefined;
  const names = units.map(({ stack }) => stack.slice(blank.stack.length + 1));
  return [
    ...units,
    {
      stack: blank.stack,
      file: { ...file, units: names.length > 0 ? names : undefined, refusal: file.refusal ?? fault },
    },
  ];
}

function partsOf(
  contents: Contents,
  unit: string | undefined,
  { role }: DropKey,
  store: (plan: Plan) => StoredPlan,
): Partial<RunFile> {
  const own = <Part extends { unit?: string }>(parts: readonly Part[]): Part[] =>
    parts.filter((part) => part.unit === unit);
  const [plans, [unread], [failure], [environment]] = [
    own(contents.plans),
    own(contents.unread),
    own(contents.failures),
    own(contents.environments),
  ];
  if (plans.length + own(contents.unread).length > 1) return { refusal: refusalOf({ reason: 'several-plans' }) };
  if (unread) return { refusal: refusalOf(unread.refusal.problem) };

  // Errors alone do not say which command failed.
  const failedPlan: Plan | undefined =
    failure && role !== 'apply' ? { ...EMPTY_PLAN, format: 'text', mode: 'errored' } : undefined;
  const plan = plans[0] ?? failedPlan;
  const apply = own(contents.applies)[0] ?? (role === 'apply' ? failure?.apply : undefined);
  return {
    plan: plan && store(plan),
    apply: apply && storedApply(apply),
    environment: environment && { versions: environment.versions, triggers: environment.triggers },
  };
}
