import { ADDRESS_RANGE } from '../../diagnose/loss.js';
import { isTag } from '../../knowledge/conventions.js';
import { partsOfOneEnvironment } from '../../knowledge/environment.js';
import { siteAt } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { isFitForPatch, isWhole, showPath } from '../../mask/show.js';
import { hclOf } from '../../plan/hcl.js';
import { namesOf, type Path } from '../../plan/path.js';
import { contains, is, isBlank, stringsIn, type Value } from '../../plan/value.js';
import { blockText } from '../editing/hcl.js';
import { type Destination, portableCode } from '../portable.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** A word, a small number or a ticket, such as `OPS-1234`. No key or token is made of these alone. */
const PLAIN_WORD = /^(?:[A-Z]?[a-z]{1,16}|[A-Z]{1,8}|\d{1,5}|)$/;

const isProse = (text: string): boolean =>
  text.length <= 255 && text.split(/[\s,.:;()/_-]/).every((word) => PLAIN_WORD.test(word));

/** Whether a live value may be committed. Free text may, where it is a description or a tag in plain words. */
export function mayBeWritten(value: Value, path: Path, symptom: Symptom): boolean {
  const { mask } = symptom;
  if (['sensitive', 'withheld', 'decoded'].some((kind) => contains(value, kind as 'sensitive'))) return false;
  if (!isWhole(showPath(path, mask))) return false;
  if (is(value, 'list')) return value.items.every((item, at) => mayBeWritten(item, [...path, at], symptom));
  if (isFitForPatch(value, path, mask, symptom.difference.after)) return true;
  if (is(value, 'mapping'))
    return [...value.entries].every(([key, entry]) => mayBeWritten(entry, [...path, key], symptom));
  const isRemark = path.at(-1) === 'description' || isTag(siteAt(symptom, path));
  return typeof value === 'string' && isRemark && isProse(value) && isFitForPatch(value, path, mask, value);
}

/** Writes the live values of one diff as code. Undefined for what is one environment's and has no reference. */
export class LiveText {
  private readonly symptom: Symptom;
  private readonly workspace: Workspace;

  constructor(symptom: Symptom, workspace: Workspace) {
    this.symptom = symptom;
    this.workspace = workspace;
  }

  value(value: Value, path: Path, to: Destination): string | undefined {
    const text = portableCode(value, namesOf(path).at(-1) ?? '', to, this.symptom, this.workspace);
    if (to.expression.file.dialect === 'json' && is(value, 'mapping')) return undefined;
    return text ?? (this.suitsEveryEnvironment(value) ? hclOf(value) : undefined);
  }

  /** No other is known; or all that looks like one environment's is a range of addresses, such as an office's. */
  private suitsEveryEnvironment(value: Value): boolean {
    const parts = stringsIn(value).flatMap((text) => partsOfOneEnvironment(text, ''));
    return (
      this.workspace.tree.setElsewhere.size === 0 ||
      (parts.length > 0 && parts.every((part) => ADDRESS_RANGE.test(part)))
    );
  }

  /** A nested block, with what is set in it and can be configured. */
  block(element: Value, path: Path, to: Destination): string | undefined {
    if (!is(element, 'mapping')) return undefined;
    const lines = [...element.entries].flatMap(([key, entry]) => {
      const schema = schemaAt(siteAt(this.symptom, [...path, key]));
      const isLeftOut = isBlank(entry) || schema?.readOnly || schema?.deprecated || (key === 'self' && entry === false);
      return isLeftOut && !schema?.required ? [] : this.lines(entry, [...path, key], to);
    });
    return lines.includes(undefined) ? undefined : blockText(namesOf(path).at(-1) ?? '', lines as string[]);
  }

  /** An argument, or a block for each element. */
  lines(value: Value, path: Path, to: Destination): (string | undefined)[] {
    if (this.areBlocks(value, path))
      return (is(value, 'list') ? value.items : [value]).map((item, at) => this.block(item, [...path, at], to));
    const text = this.value(value, path, to);
    return [text && `${path.at(-1)} = ${text}`];
  }

  /** With no schema, a list of objects is most often blocks. */
  areBlocks(value: Value, path: Path): boolean {
    const schema = schemaAt(siteAt(this.symptom, path));
    return schema?.source === 'provider' ? schema.block : is(value, 'list') && is(value.items[0] ?? null, 'mapping');
  }
}
