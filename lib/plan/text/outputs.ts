import { OUTPUT, type ResourceChange } from '../model.js';
import { is, mapping, type Value } from '../value.js';
import { BodyReader } from './body.js';

const ENTRY = /^(?:[-+~!]|!~)\s{1,200}[\p{L}\p{N}_-]{1,1024}\s{1,1024}=|^# /u;

/** Reads the lines under "Changes to Outputs:", which are written as the body of a block is. */
export class OutputsReader {
  private readonly body = new BodyReader('update', false);

  /** False for the first line that is none of them. */
  takes(line: string): boolean {
    const isOwn = this.body.isNested || ENTRY.test(line.trim());
    if (isOwn) this.body.push(line);
    return isOwn;
  }

  finish(): ResourceChange[] {
    const { body } = this;
    if (body.isNested) body.abandon();
    else body.push('}');
    const [old, planned] = [entriesIn(body.result?.before), entriesIn(body.result?.after)];
    const side = (value: Value | undefined): Value => (value === undefined ? null : mapping([['value', value]]));
    return [...new Set([...old.keys(), ...planned.keys()])].map((name) => ({
      address: `${OUTPUT}.${name}`,
      type: OUTPUT,
      action: !old.has(name) ? 'create' : planned.has(name) ? 'update' : 'delete',
      before: side(old.get(name)),
      after: side(planned.get(name)),
      replacePaths: [],
      approximate: body.damaged || body.approximate,
    }));
  }
}

const entriesIn = (value: Value | undefined): ReadonlyMap<string, Value> =>
  is(value, 'mapping') ? value.entries : new Map();
