import { OUTPUT, type ResourceChange } from '../model.js';
import { mapping, type Value } from '../value.js';
import { actionOf } from './change.js';
import { type Json, type JsonObject, objectIn, stringifyJson, toValue } from './lossless.js';

const isMarked = (change: JsonObject): boolean => change.before_sensitive === true || change.after_sensitive === true;

const keepsValue = (change: JsonObject): boolean =>
  change.after_unknown !== true && stringifyJson(change.before ?? null) === stringifyJson(change.after ?? null);

/** `changes` is `output_changes`, and `declared` the outputs of the configuration. */
export const readOutputs = (changes: JsonObject, declared: JsonObject): ResourceChange[] =>
  Object.entries(changes).flatMap(([name, change]) => readOutput(name, objectIn(change), declared[name]));

function readOutput(name: string, change: JsonObject, declared: Json | undefined): ResourceChange[] {
  const action = actionOf({ change });
  if (!action) return [];
  // Terraform marks both sides if either is sensitive, so only the configuration tells that the mark is taken off.
  const isSensitive = (declared ? objectIn(declared).sensitive : change.after_sensitive) === true;
  const onlyGainsMark = isSensitive && keepsValue(change);
  const wasSensitive = change.before_sensitive === true && !onlyGainsMark;
  const side = (value: Value, sensitive: boolean): Value =>
    mapping([['value', value], ...(isMarked(change) ? [['sensitive', sensitive] as const] : [])]);
  const before = side(toValue(change.before, isMarked(change)), wasSensitive);
  const after = side(toValue(change.after, isMarked(change), change.after_unknown), isSensitive);
  return [
    {
      address: `${OUTPUT}.${name}`,
      type: OUTPUT,
      action,
      before: action === 'create' ? null : before,
      after: action === 'delete' ? null : after,
      replacePaths: [],
    },
  ];
}

/** Of a sensitive output, all that is left is whether its value changes. */
export const withoutSecretValues = (changes: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(changes).map(([name, entry]) => {
      const change = objectIn(entry);
      return [name, isMarked(change) ? { ...change, before: false, after: !keepsValue(change) } : change];
    }),
  );
