import { documentIn } from '../plan/json/lossless.js';
import { childrenOf, is, scalarText, type Value } from '../plan/value.js';

/** A line of a template is known by this many characters at its start or its end. Fewer would fit any secret. */
const ANCHOR = 4;
const QUOTED = /"([^"\\\n]{0,1000})"/g;

/** What every reader of the repository can read already, so that masking it would only blind a reviewer. */
export class Literals {
  private readonly texts = new Set<string>();
  private readonly named = new Set<string>();
  private readonly templates = new Map<string, Set<string>>();

  /** As `source/literals.ts` finds them. Its type is not imported, or the construct's types would need the HCL parser. */
  constructor(literals: Iterable<{ readonly name: string; readonly pieces: readonly string[] }>) {
    for (const { name, pieces } of literals) {
      const text = pieces.join('\0');
      this.add(name, text);
      for (const line of text.includes('\n') ? text.split('\n') : []) this.add('', line);
      const document = pieces.length === 1 ? documentIn(text) : undefined;
      if (document !== undefined) this.addDocument(name, document);
      // JSON with a `${…}` in it does not parse.
      else if (/^\s{0,200}[{[]/.test(text)) for (const [, quoted = ''] of text.matchAll(QUOTED)) this.add('', quoted);
    }
  }

  has(text: string): boolean {
    return this.texts.has(text.trim());
  }

  /** `password = var.password` does not become readable because it is `postgres`, as the `engine` is. */
  hasUnder(name: string, text: string): boolean {
    return this.named.has(`${name}\0${text.trim()}`);
  }

  /** A line that a template of the code has made, as what the code spells and what was filled in, by turns. */
  split(line: string): string[] | undefined {
    const anchors = [`^${line.slice(0, ANCHOR)}`, `${line.slice(-ANCHOR)}$`];
    const templates = anchors.flatMap((anchor) => [...(this.templates.get(anchor) ?? [])]);
    for (const template of templates.sort((one, other) => other.length - one.length)) {
      const parts = splitBy(template.split('\0'), line);
      if (parts) return parts;
    }
    return undefined;
  }

  private add(name: string, spelled: string): void {
    const text = spelled.trim();
    if (!text.includes('\0')) {
      this.texts.add(text);
      if (name !== '') this.named.add(`${name}\0${text}`);
    } else if (!text.includes('\n')) {
      const anchor = [`^${text.slice(0, ANCHOR)}`, `${text.slice(-ANCHOR)}$`].find((end) => !end.includes('\0'));
      if (anchor) this.templates.set(anchor, (this.templates.get(anchor) ?? new Set<string>()).add(text));
    }
  }

  private addDocument(name: string, value: Value): void {
    const text = scalarText(value);
    if (text !== undefined) for (const line of [text, ...text.split('\n')]) this.add(name, line);
    else if (is(value, 'mapping')) for (const [key, entry] of value.entries) this.addDocument(key, entry);
    else for (const child of childrenOf(value)) this.addDocument(name, child);
  }
}

function splitBy([first = '', ...pieces]: readonly string[], line: string): string[] | undefined {
  const last = pieces.pop() ?? '';
  const end = line.length - last.length;
  if (!line.startsWith(first) || !line.endsWith(last)) return undefined;
  const parts = [first];
  let at = first.length;
  for (const piece of pieces) {
    const found = line.indexOf(piece, at);
    if (found < 0) return undefined;
    parts.push(line.slice(at, found), piece);
    at = found + piece.length;
  }
  return at <= end ? [...parts, line.slice(at, end), last] : undefined;
}
