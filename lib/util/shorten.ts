export function shorten(text: string, most: number): string {
  // The cut must not fall inside a surrogate pair.
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** The one way to shorten a list for people. Whoever shows it must say how many `more` there are. */
export const shortened = <Item>(items: readonly Item[], most: number): { shown: Item[]; more: number } => ({
  shown: items.slice(0, most),
  more: Math.max(0, items.length - most),
});
