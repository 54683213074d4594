import { hash } from '../../util/hash.js';

// A table holds the schemas of resource types, one object to a line:
//
//   aws_instance {"ami":"oc:s","ebs_block_device":"ob:S#5c1f0e9a7b21","tags":"o:Ms"}
//   #5c1f0e9a7b21 {"device_name":"r:s","iops":"oc:n"}
//
// A field is `flags:type`, then `=` and its default if it has one. A type is a letter for each collection, from the
// outside in, then a letter for the element or the key of its line. Equal objects share a line, which keeps schemas
// that repeat themselves (WAF's nested statements) small without cutting them off.

export const FLAGS = {
  required: 'r',
  optional: 'o',
  computed: 'c',
  writeOnly: 'w',
  sensitive: 's',
  deprecated: 'd',
  block: 'b',
  single: '1',
  createOnly: 'f',
  sometimesCreateOnly: 'F',
  ordered: '<',
  unordered: '~',
  case: 'A',
  'trailing-dot': '.',
  'version-prefix': 'V',
  'short-name': 'N',
} as const;
export type Flag = keyof typeof FLAGS;

export const COLLECTIONS = { list: 'L', set: 'S', map: 'M' } as const;
export const ELEMENTS = { string: 's', number: 'n', bool: 'b', dynamic: '?' } as const;
/** Starts the key of a nested object's line. */
export const OBJECT = '#';

/** From a resource type, or the key of a nested object, to its fields as JSON. A line is parsed only when it is needed. */
export type Table = ReadonlyMap<string, string>;
export type TableLookup = Pick<Table, 'get' | 'has'>;
export interface TableFile extends TableLookup {
  /** Its resource types. This reads the whole file. */
  keys(): string[];
}
export type Fields = Readonly<Record<string, string>>;

export interface Field {
  readonly flags: string;
  readonly type: string;
  readonly default?: string;
}

export function encodeField(flags: Partial<Record<Flag, unknown>>, type: string, preset?: string): string {
  const letters = Object.entries(FLAGS).map(([flag, letter]) => (flags[flag as Flag] ? letter : ''));
  return `${letters.join('')}:${type}${preset === undefined ? '' : `=${preset}`}`;
}

export function decodeField(text: string): Field {
  const [colon, equals] = [text.indexOf(':'), text.indexOf('=')];
  const flags = text.slice(0, colon);
  if (equals < 0) return { flags, type: text.slice(colon + 1) };
  return { flags, type: text.slice(colon + 1, equals), default: text.slice(equals + 1) };
}

const byKey = ([one]: readonly [string, string], [other]: readonly [string, string]): number => (one < other ? -1 : 1);

export class TableBuilder {
  readonly table = new Map<string, string>();

  addResource(type: string, fields: Fields): void {
    this.table.set(type, lineOf(fields));
  }

  /** Returns the object's type. It is a hash of the fields, so that renewing a table leaves the other lines as they are. */
  addObject(fields: Fields): string {
    const line = lineOf(fields);
    const key = OBJECT + hash(line, 12, 'hex');
    this.table.set(key, line);
    return key;
  }
}

const lineOf = (fields: Fields): string => JSON.stringify(Object.fromEntries(Object.entries(fields).sort(byKey)));

export const formatTable = (table: Table): string =>
  [...table]
    .sort(byKey)
    .map(([key, line]) => `${key} ${line}\n`)
    .join('');

const [NEWLINE, SPACE] = [0x0a, 0x20];

/** Looks keys up in what `formatTable` wrote. A plan needs a few of its thousands of lines, so they are found by bisection. */
export function searchTable(file: Buffer): TableFile {
  const get = (wanted: string): string | undefined => {
    // Both are always at the start of a line.
    let [low, high] = [0, file.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const start = file.subarray(0, middle).lastIndexOf(NEWLINE) + 1;
      const end = file.indexOf(NEWLINE, middle) + 1 || file.length;
      const space = file.indexOf(SPACE, start);
      const key = file.toString('utf8', start, space);
      if (key === wanted) return file.toString('utf8', space + 1, end).trimEnd();
      if (key < wanted) low = end;
      else high = start;
    }
    return undefined;
  };
  const keys = (): string[] => file.toString('latin1').match(/^[a-z]\S*/gm) ?? [];
  return { get, has: (key) => get(key) !== undefined, keys };
}

/** CloudFormation's `KMSKeyId` and awscc's `kms_key_id` agree only in this form. */
export const squashed = (name: string): string => name.replaceAll('_', '').toLowerCase();
