import pMap from 'p-map';
import { WITHDRAWN_PAGE } from '../report/html/withdrawn.js';
import type { Context } from '../service/context.js';
import { renewPages } from '../service/notify/report-links.js';
import type { Key, ReportStore, Store, Stored } from '../service/ports.js';
import { Document, LISTINGS, SERVICE } from '../service/repository.js';
import { loadStack } from '../service/stacks/load-stacks.js';

// Looser rules may have let a secret into an item or a page. An item is masked again whenever it is read, but the
// secret stays stored until the item is written. A page is only ever read as it was saved.

const AT_ONCE = 8;
/** S3 keeps an object's time in whole seconds, and a page that is renewed at once must not seem older than that. */
const CLOCK_GRAIN = 1000;
/** A bucket of the user's own may hold other files under `reports/`. */
const OWN_PAGE = /^(?:findings|stacks|(?:fleet\/)?\d{4}-\d\d-\d\d)\/[^/]+\.html$/;

/** A document that is stored in an earlier format, in today's shape. */
export interface Outdated<Value> extends Stored<Value> {
  readonly key: Key;
  readonly expiresAt?: number;
}

export interface MigratingStore extends Store {
  outdated<Value>(partition: string): AsyncIterable<Outdated<Value>>;
}

export interface UpgradeRun {
  readonly store: MigratingStore;
  readonly reports: ReportStore;
  /** What is left when the time is up is done by the next call. */
  hasTime(): boolean;
  /** Hears of a stack that could not be done. The others go on, and the next call tries it again. */
  onFailure(error: unknown): void;
}

interface OldPages {
  readonly before: number;
  readonly areGone?: boolean;
}

const oldPagesIn = (store: Store): Document<OldPages> => new Document(store, SERVICE, 'old-pages');

const noteOldPages = (context: Context, store: Store): Promise<OldPages> =>
  oldPagesIn(store).update((known) => known ?? { before: context.now() - CLOCK_GRAIN });

/**
 * Where every old stack has been renamed or forgotten, only the service's own notes still show an upgrade. A sweep
 * overwrites those, so this must come before it.
 */
export async function noteUpgrade(context: Context, store: MigratingStore): Promise<void> {
  if ((await outdatedIn(store, SERVICE)).length > 0) await noteOldPages(context, store);
}

/**
 * Writes all that an earlier release stored again, by today's rules. Nothing else writes a stack's listing twice, so an
 * outdated listing marks a stack that is still to do. With none left, this costs three requests.
 */
export async function finishUpgrade(context: Context, upgrade: UpgradeRun): Promise<void> {
  const { store, hasTime } = upgrade;
  const [listings, notes] = await Promise.all([outdatedIn<string>(store, LISTINGS), outdatedIn(store, SERVICE)]);
  const pages = (await oldPagesIn(store).read())?.value;
  if (listings.length + notes.length === 0 && (!pages || pages.areGone)) return;

  await replacePages(context, upgrade);
  // Where a write's condition fails, another writer has just done the work, or the stack was forgotten.
  const rewrite = ({ key, value, revision, expiresAt }: Outdated<unknown>): Promise<boolean> =>
    store.put(key, value, revision, expiresAt);
  await Promise.all(notes.map(rewrite));
  await forEachStack(upgrade, listings, async (listing) => {
    for await (const item of store.outdated(context.repository.history(listing.value).key.partition)) {
      await rewrite(item);
      if (!hasTime()) return;
    }
    await rewrite(listing);
  });
}

/** A page of a past week, or of a finding that is gone, cannot be made again, and gives way to a notice. */
async function replacePages(context: Context, upgrade: UpgradeRun): Promise<void> {
  const { store, reports } = upgrade;
  const { before, areGone } = await noteOldPages(context, store);
  if (areGone) return;

  const old = new Set(await reports.savedBefore(before));
  await forEachStack(upgrade, old.size > 0 ? await context.repository.stacks() : [], async (name) => {
    const stack = await loadStack(context, name);
    if (stack) await renewPages(context, reports, stack, old);
  });
  const left = (await reports.savedBefore(before)).filter((name) => OWN_PAGE.test(name));
  await pMap(left, (name) => reports.save(name, WITHDRAWN_PAGE), { concurrency: AT_ONCE });
  await oldPagesIn(store).update(() => ({ before, areGone: true }));
}

async function outdatedIn<Value>(store: MigratingStore, partition: string): Promise<Outdated<Value>[]> {
  const all: Outdated<Value>[] = [];
  for await (const document of store.outdated<Value>(partition)) all.push(document);
  return all;
}

async function forEachStack<Stack>(
  { hasTime, onFailure }: UpgradeRun,
  stacks: readonly Stack[],
  work: (stack: Stack) => Promise<void>,
): Promise<void> {
  await pMap(stacks, (stack) => (hasTime() ? work(stack).catch(onFailure) : undefined), { concurrency: AT_ONCE });
}
