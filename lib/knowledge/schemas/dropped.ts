import { decompressed } from '../../plan/bytes/gunzip.js';
import type { Plan } from '../../plan/model.js';
import type { PlanNote, SchemaFault } from '../../plan/note.js';
import type { PlanSource } from '../../plan/read.js';
import { Refusal } from '../../plan/refusal.js';
import { textOf } from '../../util/text.js';
import { isBuiltIn } from './built-in.js';
import { tableOfProviderSchemas } from './provider-schemas.js';
import type { Table } from './table.js';

/** The file is parsed whole. The schemas of aws, google and azurerm together come to 31 MB. */
const MOST_BYTES = 128 * 2 ** 20;

/** The names under which a run's schema may lie in its plan's folder, the run's own first. */
export const schemaNames = (run: string): string[] =>
  [...(run ? [`${run}.schema.json`] : []), 'schema.json'].flatMap((name) => [name, `${name}.gz`]);

export const isSchemaName = (path: string): boolean => /(?:^|[./])schema\.json(?:\.gz)?$/.test(path);

export interface DroppedSchemas {
  readonly schemas?: Table;
  /** Why a file was passed over. */
  readonly notes: readonly PlanNote[];
}

/**
 * Reads the output of `providers schema -json` for the changed resource types that no built-in table has, from
 * the first of these files that has each. `open` gives undefined for a file that is not there.
 */
export async function readDroppedSchemas(
  plans: readonly Plan[],
  files: readonly string[],
  open: (file: string) => Promise<PlanSource | undefined>,
): Promise<DroppedSchemas> {
  const types = new Set(plans.flatMap(({ changes }) => changes.map(({ type }) => type)));
  // `terraform_data` takes values of any type, so its schema tells nothing that is worth reading a file for.
  const wanted = new Set([...types].filter((type) => !type.startsWith('terraform_') && !isBuiltIn(type)));
  const schemas = new Map<string, string>();
  const notes: PlanNote[] = [];
  for (const file of files) {
    const source = wanted.size > 0 ? await open(file) : undefined;
    if (!source) continue;
    const { document, fault } = await readDocument(source);
    if (fault) notes.push({ kind: 'schema-unused', file, fault });
    for (const [key, line] of tableOfProviderSchemas(document, (type) => wanted.has(type))) {
      schemas.set(key, line);
      wanted.delete(key);
    }
  }
  return { schemas: schemas.size > 0 ? schemas : undefined, notes };
}

async function readDocument({ bytes }: PlanSource): Promise<{ document?: unknown; fault?: SchemaFault }> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of await decompressed(bytes)) {
      size += chunk.length;
      if (size > MOST_BYTES) return { fault: 'too-large' };
      chunks.push(chunk);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { fault: 'not-gzip' };
  }
  const text = textOf(Buffer.concat(chunks));
  // A `schema.json` among Terraform code is often something else, such as the schema of a BigQuery table.
  if (!text.includes('"provider_schemas"')) return {};
  // A wrapper, such as that of the setup-terraform action, prints lines of its own around Terraform's one line.
  const document = parsed(text) ?? parsed(text.split('\n').find((line) => line.startsWith('{"format_version"')) ?? '');
  return document ? { document } : { fault: 'damaged' };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
