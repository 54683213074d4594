import { printable, type Span } from '../../message.js';
import { unfolded } from './place.js';

export type NodeContent = Node | string | number | false | undefined | readonly NodeContent[];

/** Every string becomes a text node, so nothing from a plan is ever parsed as markup. */
function nodesOf(content: NodeContent): (Node | string)[] {
  if (content === undefined || content === false) return [];
  if (content instanceof Node) return [content];
  return typeof content === 'object' ? content.flatMap(nodesOf) : [printable(String(content))];
}

export function fill(parent: Element, ...content: NodeContent[]): void {
  parent.replaceChildren();
  for (const node of nodesOf(content)) parent.append(node);
}

/** @param attributes a string is the class */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: string | Readonly<Record<string, string | false | undefined>>,
  ...content: NodeContent[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? { class: attributes } : attributes))
    if (value) made.setAttribute(name, value);
  fill(made, content);
  return made;
}

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

export const code = (text: string): HTMLElement => element('code', '', text);

export const spansOf = (spans: readonly Span[]): NodeContent =>
  spans.map((span) => {
    if (typeof span === 'string') return span;
    return 'code' in span ? code(span.code) : element('a', { href: span.link }, span.text);
  });

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const made = element('button', { type: 'button' }, label);
  made.addEventListener('click', onClick);
  return made;
}

/**
 * A list that draws its first few items, and the rest when it is asked to.
 * @param name tells it from the page's other lists, so that Back finds it as it was left
 */
export function shortList<Item>(
  name: string,
  className: string,
  items: readonly Item[],
  most: number,
  draw: (item: Item) => NodeContent,
): HTMLElement {
  const itemsOf = (some: readonly Item[]): HTMLElement[] => some.map((item) => element('li', '', draw(item)));
  if (items.length <= most || unfolded.has(name)) return element('ul', className, itemsOf(items));
  const list = element('ul', className, itemsOf(items.slice(0, most)));
  const showAll = (): void => {
    unfolded.add(name);
    const rest = itemsOf(items.slice(most));
    more.remove();
    for (const item of rest) list.append(item);
    rest[0]?.querySelector<HTMLElement>('a, summary')?.focus();
  };
  const more = element('li', 'more', button(`Show all ${items.length}`, showAll));
  list.append(more);
  return list;
}
