// The URL says what the reader has chosen. Where the reader is on that page is kept beside it, in the browser's
// history, so that Back, Forward and a reload all return to the same spot.

interface PagePlace {
  readonly scrollY: number;
  readonly unfolded: readonly string[];
}

/** Safari refuses more than 100 writes to its history in ten seconds. */
const SETTLE_MS = 150;

/** The IDs of the open findings, and the names of the lists that are shown in full. */
export const unfolded = new Set<string>();

const here = (): PagePlace => ({ scrollY, unfolded: [...unfolded] });

export const keepPlace = (fragment?: string): void => history.replaceState(here(), '', fragment);

/** Makes a step that Back undoes. */
export function stepTo(fragment: string): void {
  keepPlace();
  history.pushState(null, '', fragment);
}

/** Unfolds what was unfolded at this step of the history, and returns how far it was scrolled. Undefined for a new step. */
export function recallPlace(): number | undefined {
  const place: PagePlace | null = history.state;
  unfolded.clear();
  for (const name of place?.unfolded ?? []) unfolded.add(name);
  return place?.scrollY;
}

export function trackPlace(): void {
  history.scrollRestoration = 'manual';
  let timer: ReturnType<typeof setTimeout> | undefined;
  const keepSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(keepPlace, SETTLE_MS);
  };
  addEventListener('scroll', keepSoon);
  addEventListener('click', keepSoon);
}
