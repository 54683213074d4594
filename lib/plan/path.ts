export type Path = readonly (string | number)[];

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_-]{0,1024}$/u;

/** As in HCL: `ingress[0].cidr_blocks`, `tags["kubernetes.io/role"]`. */
export function formatPath(path: Path): string {
  return path
    .map((step, at) => {
      if (typeof step === 'number') return `[${step}]`;
      if (!IDENTIFIER.test(step)) return `[${JSON.stringify(step)}]`;
      return at === 0 ? step : `.${step}`;
    })
    .join('');
}

/** Text hides the position of blocks and set elements, so paths are compared without their indexes. */
export const namesOf = (path: Path): string[] => path.filter((step) => typeof step === 'string');

/** Whether one path lies at, above or below the other. */
export function overlaps(one: Path, other: Path): boolean {
  const others = namesOf(other);
  return namesOf(one).every((name, at) => at >= others.length || others[at] === name);
}

const STEP = /\[(\d{1,10})\]|\[("(?:[^"\\]|\\.){0,4096}")\]|([^.[\]]{1,4096})/g;

/** The reverse of `formatPath`. */
export const parsePath = (text: string): Path =>
  Array.from(text.matchAll(STEP), ([, index, key, name]) => name ?? (key ? unquoted(key) : Number(index)));

/** A key that a person typed, as in an ignore rule, may have an escape that JSON lacks. */
function unquoted(key: string): string {
  try {
    return JSON.parse(key);
  } catch {
    return key.slice(1, -1);
  }
}

/** One text for all the elements of a list: `ingress.from_port` for `ingress[2].from_port`. */
export const withoutIndexes = (path: string): string => formatPath(namesOf(parsePath(path)));
