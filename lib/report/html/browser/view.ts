// All that the reader has chosen is in the URL's fragment, so a reload, Back and a shared link give the same view.
// The query is left alone, because a signed URL would break if it changed.

const FILTERS = ['text', 'status', 'severity', 'kind', 'folder', 'fix'] as const;

/**
 * `folder` is a stack, or a folder of stacks with its last slash. `finding` is the ID of the one that is open, and
 * `about` an entry of the glossary.
 */
export type View = Readonly<Partial<Record<(typeof FILTERS)[number] | 'finding' | 'about', string>>>;

export const isFiltered = (view: View): boolean => FILTERS.some((name) => view[name]);

/** Reads `#c135c42085a1`, or `#text=prod&kind=flapping`. */
export function viewAt(fragment: string): View {
  const text = fragment.replace(/^#/, '');
  if (!text.includes('=')) return { finding: text || undefined };
  return Object.fromEntries([...new URLSearchParams(text)].filter(([, value]) => value));
}

export function fragmentOf(view: View): string {
  if (!isFiltered(view)) return `#${view.finding ?? ''}`;
  const chosen = [...FILTERS, 'finding' as const].flatMap((name) => (view[name] ? [[name, view[name]]] : []));
  return `#${new URLSearchParams(chosen)}`;
}

/** Where a link leads that changes these filters, and keeps the others. */
export const linkTo = (view: View, changes: View): string => fragmentOf({ ...view, finding: undefined, ...changes });
