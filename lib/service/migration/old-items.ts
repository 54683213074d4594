import pMap from 'p-map';
import { WITHDRAWN_PAGE } from '../../report/html/withdrawn.js';
import type { Context } from '../context.js';
import { renewPages } from '../notify/report-links.js';
import type { ReportStore } from '../ports.js';
import { loadStack } from '../stacks/load-stacks.js';

// Looser rules may have let a secret into an item or a page. An item is masked again whenever it is read, but the
// secret stays stored until the item is written. A page is only ever read as it was saved.

const AT_ONCE = 8;
/** S3 keeps an object's time in whole seconds, and a page that is renewed at once must not seem older than that. */
const CLOCK_GRAIN = 1000;
/** A bucket of the user's own may hold other files under `reports/`. */
const OWN_PAGE = /^(?:findings|stacks|(?:fleet\/)?\d{4}-\d\d-\d\d)\/[^/]+\.html$/;

/**
 * Writes the items and the pages of these stacks again, by today's rules.
 * @param most how many items of each stack. The rest are left to the next call.
 */
export async function rewriteOldItems(
  context: Context,
  reports: ReportStore,
  stacks: readonly string[],
  most = Number.POSITIVE_INFINITY,
): Promise<void> {
  if (stacks.length === 0) return;
  const { repository } = context;
  const { before } = await repository.oldPages().update((known) => known ?? { before: context.now() - CLOCK_GRAIN });
  const oldPages = new Set(await reports.savedBefore(before));
  async function rewrite(name: string): Promise<void> {
    const stack = oldPages.size > 0 ? await loadStack(context, name) : undefined;
    if (stack) await renewPages(context, reports, stack, oldPages);
    if ((await repository.rewriteOldItems(name, most)) < most)
      await repository.history(name).updateIfPresent((record) => ({ ...record, hasOldItems: undefined }));
  }
  await pMap(stacks, rewrite, { concurrency: AT_ONCE, stopOnError: false });
}

/** Once, after `rewriteOldItems`: a page of a past week, or of a finding that is gone, cannot be made again. */
export async function withdrawOldPages({ repository }: Context, reports: ReportStore): Promise<void> {
  const stored = await repository.oldPages().read();
  if (!stored || stored.value.areGone) return;
  const names = (await reports.savedBefore(stored.value.before)).filter((name) => OWN_PAGE.test(name));
  await pMap(names, (name) => reports.save(name, WITHDRAWN_PAGE), { concurrency: AT_ONCE });
  await repository.oldPages().write({ ...stored.value, areGone: true }, stored.revision);
}
