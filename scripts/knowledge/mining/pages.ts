import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { urlOf } from './providers.js';

/** The documentation of one resource type. */
export interface Page {
  readonly type: string;
  readonly url: string;
  /** Without its examples. */
  readonly paragraphs: readonly string[];
  readonly arguments: readonly DocumentedArgument[];
}

export interface DocumentedArgument {
  /** From the top where the page says so; else the name of its block, if it has one, and its own. */
  readonly path: string;
  /** Its description, with the notes that follow it. */
  readonly text: string;
}

const FOLDERS = ['website/docs/r', 'docs/resources'];
const ARGUMENT = /^[*-] `([a-z\d_]+)`/;
/** "Nested Schema for `a.b`", "The `b` block supports" and "### `b`". */
const BLOCK =
  /^(?:#{2,5} (?:Nested Schema for )?|(?:<a [^>]{1,200}><\/a>)?(?:The|An?|Each) )`([\w.]+)`(?: block|$| Conf| supports)/;

/** "### access_control Configuration Block". A heading in words starts with a capital. */
const BARE_BLOCK = /^#{3,5} ([a-z][a-z\d_]*)(?: Configuration Block| [Bb]lock)?$/;

export function pagesIn(clone: string, provider: string): Page[] {
  const folder = FOLDERS.find((one) => existsSync(join(clone, one)));
  if (!folder) return [];
  return readdirSync(join(clone, folder))
    .filter((file) => /\.(?:md|markdown)$/.test(file))
    .sort()
    .map((file) => {
      const name = file.split('.', 1)[0] as string;
      const type = name.startsWith(`${provider}_`) ? name : `${provider}_${name}`;
      return pageOf(type, urlOf(provider, `${folder}/${file}`), readFileSync(join(clone, folder, file), 'utf8'));
    });
}

export function pageOf(type: string, url: string, markdown: string): Page {
  const prose = markdown.split('```').filter((_, at) => at % 2 === 0);
  const paragraphs = prose
    .join('\n')
    .split(/\n\n|\n(?=[*-] `|#)/)
    .map((paragraph) => paragraph.replace(/\s+/g, ' ').trim())
    .filter(Boolean);

  const documented: { path: string; text: string }[] = [];
  let block = '';
  let current: { text: string } | undefined;
  for (const paragraph of paragraphs) {
    const name = ARGUMENT.exec(paragraph)?.[1];
    if (name) {
      current = { text: paragraph };
      documented.push(Object.assign(current, { path: block + name }));
    } else if (current && /^[-~!]> /.test(paragraph)) {
      current.text += ` ${paragraph}`;
    } else {
      const heading = (BLOCK.exec(paragraph) ?? BARE_BLOCK.exec(paragraph))?.[1];
      block = heading ? `${heading}.` : paragraph.startsWith('## ') ? '' : block;
      current = undefined;
    }
  }
  return { type, url, paragraphs, arguments: documented };
}
