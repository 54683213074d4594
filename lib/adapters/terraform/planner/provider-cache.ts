import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Turns } from '../../../util/turns.js';
import { LOCK_FILE } from '../verify.js';
import { CommandError } from './command.js';

/** A package lies at host/namespace/name/version/platform. */
const PACKAGE_DEPTH = 5;
const LOCKED_PROVIDER = /^provider "[^"]{1,300}" \{\s{1,9}version\s{1,9}= "[^"]{1,80}"/gm;

export interface Installation {
  readonly folder: string;
  /** What else decides the providers, such as the program. */
  readonly occasion: string;
  /** Equal for code that asks for the same providers, and empty for code that asks for none. */
  readonly needs: string;
  /** A folder that lasts as long as the providers are used. */
  readonly own: string;
}

/**
 * Terraform's plugin cache is not safe for two `init`s at a time. So only an `init` that may have to download gets the
 * shared one, in turn. Any other gets a cache of its own, with links to the packages that are whole by then.
 */
export class ProviderCache {
  private readonly shared: string;
  private readonly turns = new Turns();
  private readonly met = new Set<string>();
  private readonly locks = new Map<string, string>();
  private packages: readonly string[] = [];

  /** `fallback` is for a user who has no cache of their own. */
  constructor(fallback: string) {
    this.shared = resolve(usersCache() ?? fallback);
    mkdirSync(this.shared, { recursive: true });
  }

  /** Runs `init` with a cache. The folder must be guarded, since its lock file may be written. */
  async install({ folder, occasion, needs, own }: Installation, init: (cache: string) => Promise<void>): Promise<void> {
    const lock = join(folder, LOCK_FILE);
    const locked = existsSync(lock) ? (readFileSync(lock, 'utf8').match(LOCKED_PROVIDER) ?? undefined) : undefined;
    const key = `${occasion} ${needs}`;
    let isBorrowed = false;
    // OpenTofu downloads again what no lock file vouches for. So a stack with none borrows that of one with its needs.
    const withLock = async (cache: string): Promise<void> => {
      const known = this.locks.get(key);
      isBorrowed = known !== undefined && !existsSync(lock);
      if (known && isBorrowed) writeFileSync(lock, known);
      await init(cache);
      if (!locked && existsSync(lock)) this.locks.set(key, readFileSync(lock, 'utf8'));
    };
    const all = (locked ?? [needs]).filter(Boolean).map((need) => `${occasion} ${need}`);
    try {
      await this.lend(all, own, withLock);
    } catch (error) {
      // A lock file from another kind of machine has no checksum for an unpacked provider, only for its download.
      const isOurs =
        error instanceof CommandError && (isBorrowed ? /\bcache\b|\block/ : /\bcache\b/).test(error.errors);
      if (!isOurs) throw error;
      if (isBorrowed) rmSync(lock, { force: true });
      await init(mkdtempSync(own));
    }
  }

  private async lend(needs: readonly string[], own: string, init: (cache: string) => Promise<void>): Promise<void> {
    const isMet = (): boolean => needs.every((need) => this.met.has(need));
    const hasRun =
      !isMet() &&
      (await this.turns.take(async () => {
        if (isMet()) return false;
        await init(this.shared);
        this.packages = packagesIn(this.shared, PACKAGE_DEPTH);
        for (const need of needs) this.met.add(need);
        return true;
      }));
    if (!hasRun) await init(this.linkedInto(own));
  }

  linkedInto(folder: string): string {
    mkdirSync(folder, { recursive: true });
    for (const path of this.packages.filter((one) => !existsSync(join(folder, one)))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      symlinkSync(join(this.shared, path), join(folder, path), 'junction');
    }
    return folder;
  }
}

function packagesIn(folder: string, depth: number): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  if (depth === 0) return [''];
  return readdirSync(folder).flatMap((name) =>
    packagesIn(join(folder, name), depth - 1).map((rest) => join(name, rest)),
  );
}

function usersCache(): string | undefined {
  const { TF_PLUGIN_CACHE_DIR: named, TF_CLI_CONFIG_FILE: config } = process.env;
  const file = (config ? [config] : ['.tofurc', '.terraformrc'].map((name) => join(homedir(), name))).find(existsSync);
  const set =
    file && /^[ \t]{0,80}plugin_cache_dir[ \t]{0,80}=[ \t]{0,80}"(.{1,1000})"/m.exec(readFileSync(file, 'utf8'));
  return named || (set ? set[1]?.replace(/\$\{?(\w+)\}?/g, (_, name) => process.env[name] ?? '') : undefined);
}
