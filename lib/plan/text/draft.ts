import { parseAddress } from '../address.js';
import { canonical } from '../diff/canonical.js';
import { EMPTY_PLAN, type Import, type Mode, type Plan, type ResourceChange } from '../model.js';
import type { PlanNote } from '../note.js';
import { refreshedOnlyChanges } from '../refresh.js';
import { checkLimit, Refusal } from '../refusal.js';
import { agrees, type Tally } from '../tally.js';
import type { BodyReader } from './body.js';
import type { Header } from './header.js';
import { relatedByRefresh } from './related.js';

/** One text plan, as far as it has been read. */
export class Draft {
  readonly changes: ResourceChange[] = [];
  /** The ID of each resource that was refreshed, by address. It is empty where the line gave none. */
  readonly refreshed = new Map<string, string>();
  outputs: readonly ResourceChange[] = [];
  readonly invocations = new Set<string>();
  time: number | undefined;
  /** It begins with a sentence such as "Terraform will perform…", so it is a whole plan and not an excerpt. */
  introduced = false;
  inDrift = false;
  footer: Tally | undefined;
  /** The mode that its closing sentence gives, such as "This is a refresh-only plan". */
  ending: Mode | undefined;
  errored = false;
  targeted = false;
  /** The resource whose block the text ends in. */
  cutInside: string | undefined;
  private readonly drift: ResourceChange[] = [];
  private readonly moves: [string, string][] = [];
  private readonly imports: Import[] = [];
  private readonly damaged: string[] = [];
  private readonly unheaded: string[] = [];
  private readonly seen = new Set<string>();

  get hasContent(): boolean {
    return this.introduced || this.seen.size > 0 || this.drift.length > 0 || this.errored || this.ended;
  }

  get ended(): boolean {
    return this.footer !== undefined || this.ending !== undefined;
  }

  has({ address, deposed }: Header): boolean {
    return this.seen.has(`${address} ${deposed}`);
  }

  /** The first line of a block lacks the module and the key. A whole plan always has a header above it. */
  noteMissingHeader({ address }: Header): void {
    if (this.introduced) this.unheaded.push(address);
  }

  /** Some releases end a plan of outputs alone with no closing words. Nothing is missing if they follow the refresh. */
  noteOutputs(followsRefresh: boolean): void {
    if (followsRefresh && !this.hasContent) this.ending = 'complete';
  }

  add(header: Header, body: BodyReader | undefined): void {
    const { address, deposed, action, reason } = header;
    const isDrift = header.drift || this.inDrift;
    if (header.movedFrom) this.moves.push([header.movedFrom, address]);
    if (header.imported) this.imports.push({ address, id: header.importId });
    if (header.deferred) this.targeted = true;
    if (!isDrift) this.seen.add(`${address} ${deposed}`);
    if (!action) return;
    const damaged = !body || body.damaged;
    if (damaged && !isDrift) this.damaged.push(address);
    const count = (isDrift ? this.drift : this.changes).push({
      address,
      deposed,
      type: parseAddress(address).type,
      action,
      reason,
      createsFirst: header.createsFirst,
      before: action === 'create' || action === 'read' ? null : (body?.result?.before ?? null),
      after: action === 'delete' || action === 'forget' ? null : (body?.result?.after ?? null),
      replacePaths: body?.replacePaths ?? [],
      approximate: damaged || body.approximate,
    });
    checkLimit('changes', count);
  }

  /** Whether it only says again what `other` says: a summary line, or `show` after `plan`. */
  repeats(other: Draft): boolean {
    if (this.refreshed.size > 0 || !this.ended || this.ending !== other.ending) return false;
    if (JSON.stringify(this.footer) !== JSON.stringify(other.footer)) return false;
    const content = ({ changes }: Draft): string =>
      changes.map(({ address, action, after }) => `${address} ${action} ${canonical(after)}`).join();
    return (!this.introduced && this.changes.length === 0) || content(this) === content(other);
  }

  toPlan(unit: string | undefined): Plan | Refusal {
    const { changes, drift, moves, imports, time, cutInside } = this;
    const whole = changes.length - Number(changes.at(-1)?.address === cutInside && cutInside !== undefined);
    if (cutInside && !this.ended && (this.introduced || whole === 0)) {
      return new Refusal({ reason: 'truncated', part: 'block', address: cutInside });
    }
    if (this.seen.size === 0 && !this.errored && this.mode() === 'fragment') {
      return new Refusal({ reason: 'truncated', part: 'resources' });
    }
    return {
      ...EMPTY_PLAN,
      format: 'text',
      unit,
      mode: this.mode(),
      refreshedOnlyChanges: refreshedOnlyChanges(this.refreshed.keys(), changes),
      time,
      changes,
      drift,
      moves,
      imports,
      outputs: this.outputs,
      invocations: [...this.invocations],
      related: relatedByRefresh(this.refreshed, changes),
      notes: this.notes(),
    };
  }

  private get addsUp(): boolean {
    return agrees(this.footer ?? { add: 0, change: 0, destroy: 0 }, this.changes);
  }

  private mode(): Mode {
    if (this.errored) return 'errored';
    if (!this.ended || !this.addsUp || this.damaged.length + this.unheaded.length > 0) return 'fragment';
    if (this.targeted) return 'targeted';
    return this.ending ?? (this.destroysAll() ? 'destroy' : 'complete');
  }

  /** Unlike `plan -destroy`, an ordinary plan gives a reason for each deletion, or keeps something that it refreshed. */
  private destroysAll(): boolean {
    const current = this.changes.filter(({ deposed }) => !deposed);
    const deleted = new Set(current.map(({ address }) => address));
    return (
      current.length > 0 &&
      current.every(({ action, reason }) => action === 'delete' && !reason) &&
      [...this.refreshed.keys()].every((address) => deleted.has(address) || parseAddress(address).data)
    );
  }

  private notes(): PlanNote[] {
    const notes = this.damaged.map((address): PlanNote => ({ kind: 'damaged-block', address }));
    for (const address of this.unheaded) notes.push({ kind: 'no-header', address });
    if (this.ended && !this.addsUp) notes.push({ kind: 'wrong-tally' });
    return notes;
  }
}
