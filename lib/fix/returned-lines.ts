import type { KnownType } from '../knowledge/lookup.js';
import { schemaAt } from '../knowledge/schema.js';
import { namesOf } from '../plan/path.js';
import { is, isBlank, mapping, type Value } from '../plan/value.js';
import { blockText } from './editing/hcl.js';
import { Respelling } from './respelling.js';
import type { Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

/** What the service returns for an argument or for blocks, as code. Undefined if a value may not be written. */
export function returnedLines(
  name: string,
  value: Value,
  names: readonly string[],
  symptom: Symptom,
  workspace: Workspace,
): string[] | undefined {
  const { difference } = symptom;
  // A secret that only the provider sets, such as a hash, is not written, and so is no reason to write nothing.
  const before = configurable(difference.before, symptom, namesOf(difference.path));
  const respelling = new Respelling({ ...symptom, difference: { ...difference, before } }, workspace);
  return linesFor(name, value, names, symptom, respelling);
}

function linesFor(
  name: string,
  value: Value,
  names: readonly string[],
  symptom: Symptom,
  respelling: Respelling,
): string[] | undefined {
  const { knowledge, type } = symptom;
  if (!schemaAt({ knowledge, type, names })?.block) {
    const text = respelling.written(
      configurable(value, symptom, names),
      { expression: symptom.origin.block, context: symptom.instance.context },
      names,
    );
    return text === undefined ? undefined : [`${name} = ${text}`];
  }
  const blocks = (is(value, 'list') ? value.items : [value]).map((item) => {
    const entries = [...(is(item, 'mapping') ? item.entries : [])].filter(([key, entry]) => {
      const schema = schemaAt({ knowledge, type, names: [...names, key] });
      return schema?.required || (!schema?.readOnly && !isBlank(entry) && !schema?.deprecated);
    });
    const lines = entries.map(([key, entry]) => linesFor(key, entry, [...names, key], symptom, respelling));
    return lines.includes(undefined) ? undefined : blockText(name, (lines as string[][]).flat());
  });
  return blocks.includes(undefined) ? undefined : (blocks as string[]);
}

/** An object without what is null in it, or is the provider's to set. */
function configurable(value: Value, { knowledge, type }: KnownType, names: readonly string[]): Value {
  if (!is(value, 'mapping')) return value;
  const kept = [...value.entries].filter(
    ([key, entry]) => entry !== null && !schemaAt({ knowledge, type, names: [...names, key] })?.readOnly,
  );
  return mapping(kept.map(([key, entry]) => [key, configurable(entry, { knowledge, type }, [...names, key])]));
}
