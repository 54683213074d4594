import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Level } from 'level';
import { STORAGE_ERRORS } from '../../report/errors/storage.js';
import { RequestError } from '../../service/errors.js';
import { connect, type EmbeddedStore, newKey, openEmbeddedStore, serve } from './embedded-store.js';
import { causeOf, diskErrorText } from './server-guard.js';

/**
 * Only one process can have a folder open. `scan --watch` opens it as a `host`, so that other commands, as a `guest`,
 * can work through its server meanwhile. A plain `scan` opens it `alone`.
 */
export type Role = 'alone' | 'host' | 'guest';

/** How a command waits for a folder that another one has open. */
export interface Waiting {
  readonly seconds?: number;
  /** Called once, when the wait has become long enough to notice. */
  readonly onLongWait?: () => void;
}

const WAIT_SECONDS = 30;
const RETRY_MS = 50;
const LONG_WAIT_MS = 2000;
const KEY = /^[\da-f]{64}$/;
const ROOM_FOR_A_TABLE = 32 * 1024;

const textIn = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '');

export async function openStateFolder(folder: string, role: Role, waiting: Waiting = {}): Promise<EmbeddedStore> {
  const [table, portFile] = [join(folder, 'table'), join(folder, 'driftwatch.port')];
  const isNew = (): boolean => !statSync(table, { throwIfNoEntry: false });
  if (role === 'guest' && isNew()) throw new RequestError(STORAGE_ERRORS.noState(folder));
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  const lock = await waitForLock(folder, portFile, waiting);
  if (!lock) {
    if (role === 'guest' && existsSync(portFile)) return connect(readFileSync(portFile, 'utf8'), keyIn(folder));
    throw new RequestError(STORAGE_ERRORS.inUse(folder));
  }
  rmSync(portFile, { force: true });
  if (isNew()) await create(folder, table);
  else await checkOpens(folder, table);
  // The folder itself may be one that the user made, and shares.
  if (statSync(table).mode & 0o077) chmodSync(table, 0o700);
  const embedded = await serve(table, keyIn(folder));
  if (role === 'host') writeFileSync(portFile, embedded.address, { mode: 0o600 });
  const close = (): Promise<void> => {
    rmSync(portFile, { force: true });
    return embedded
      .close()
      .then(() => (embedded.store.hadOutdated ? compact(table) : undefined))
      .finally(() => lock.close());
  };
  return { ...embedded, close };
}

/** Undefined if the time runs out, or if a host has the folder: `scan --watch` does not let go of it. */
async function waitForLock(
  folder: string,
  portFile: string,
  { seconds = WAIT_SECONDS, onLongWait }: Waiting,
): Promise<Level | undefined> {
  for (let waited = 0; ; waited += RETRY_MS) {
    const lock = await lockOf(folder);
    if (lock || existsSync(portFile) || waited >= seconds * 1000) return lock;
    if (waited === LONG_WAIT_MS) onLongWait?.();
    await setTimeout(RETRY_MS);
  }
}

/**
 * dynalite crashes on a folder that is in use. An empty LevelDB beside it takes the same kind of lock, which fails
 * cleanly, and which the system releases however the process ends. Undefined if another process has it.
 */
async function lockOf(folder: string): Promise<Level | undefined> {
  const lock = new Level(join(folder, 'lock'));
  try {
    await lock.open();
    return lock;
  } catch (error) {
    if (causeOf(error).code === 'LEVEL_LOCKED') return undefined;
    throw new RequestError(diskErrorText(error, folder, STORAGE_ERRORS.cannotLock));
  }
}

async function create(folder: string, table: string): Promise<void> {
  const keyFile = join(folder, 'key');
  // A first scan that was killed leaves a key, whole or empty. Anything else is someone's own file.
  const found = textIn(keyFile);
  if (found !== '' && !KEY.test(found)) throw new RequestError(STORAGE_ERRORS.foreignKey(keyFile));
  rmSync(keyFile, { force: true });
  writeFileSync(keyFile, newKey(), { mode: 0o600 });

  // The table is made under another name and then renamed, so a kill leaves no half-made one.
  const draft = `${table}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  // dynalite never finishes a table whose disk fills up meanwhile, so first make sure that there is room.
  try {
    writeFileSync(join(draft, 'room'), randomBytes(ROOM_FOR_A_TABLE));
  } catch (error) {
    throw new RequestError(diskErrorText(error, folder, STORAGE_ERRORS.cannotWrite));
  } finally {
    rmSync(join(draft, 'room'), { force: true });
  }
  await (await openEmbeddedStore(draft)).close();
  renameSync(draft, table);
}

/** Takes the old versions of rewritten items, and any secret in them, off the disk. */
async function compact(table: string): Promise<void> {
  const level = new Level(table, { createIfMissing: false }) as Level & {
    compactRange(from: string, to: string): Promise<void>;
  };
  await level.open();
  await level.compactRange('', '\uffff').finally(() => level.close());
}

/** dynalite crashes on a damaged table too. */
async function checkOpens(folder: string, table: string): Promise<void> {
  const level = new Level(table, { createIfMissing: false });
  try {
    await level.open();
    // Only reading every key opens every file.
    const { length } = await level.keys().all();
    await level.close();
    if (length > 0) return;
  } catch (error) {
    throw new RequestError(diskErrorText(error, folder, STORAGE_ERRORS.cannotOpen));
  }
  throw new RequestError(STORAGE_ERRORS.cannotOpen(folder));
}

function keyIn(folder: string): string {
  const keyFile = join(folder, 'key');
  const key = textIn(keyFile).trim();
  if (!KEY.test(key)) throw new RequestError(STORAGE_ERRORS.damagedKey(keyFile));
  return key;
}
