import { rankOf, type Severity } from '../../diagnose/model.js';
import { matchesWildcard } from '../../util/wildcard.js';
import type { Kind } from '../findings/finding.js';
import { type FindingGroup, membersOf } from './finding-groups.js';
import type { FindingView } from './view-model.js';

/** Sends to a channel what matches every field that is given. */
export interface Route {
  readonly channel: string;
  readonly stacks?: readonly string[];
  readonly minSeverity?: Severity;
  readonly kinds?: readonly Kind[];
  /** Whom Slack notifies of what this route matches: member IDs (`U024BE7LH`), group IDs (`S0614TZR7`), `here` or `channel`. */
  readonly mention?: readonly string[];
}

/** What one channel wants to hear of. */
export class Audience {
  private readonly routes: readonly Route[];

  /** A channel that no route names gets everything. */
  constructor(channel: string, routes: readonly Route[]) {
    const own = routes.filter((route) => route.channel === channel);
    this.routes = own.length > 0 ? own : [{ channel }];
  }

  watches(stack: string): boolean {
    return this.routes.some((route) => covers(route, stack));
  }

  wants(group: FindingGroup): boolean {
    return this.routesForGroup(group).length > 0;
  }

  wantsTroubles(stack: string): boolean {
    return this.routesForTroubles(stack).length > 0;
  }

  /** Whom to mention for these groups, and for the troubles of these stacks. */
  mentionsFor(groups: readonly FindingGroup[], troubledStacks: readonly string[]): string[] {
    const routes = [
      ...groups.flatMap((group) => this.routesForGroup(group)),
      ...troubledStacks.flatMap((stack) => this.routesForTroubles(stack)),
    ];
    return [...new Set(routes.flatMap(({ mention = [] }) => mention))];
  }

  private routesForGroup(group: FindingGroup): Route[] {
    const members = membersOf(group);
    return this.routes.filter(
      (route) =>
        rankOf(group.severity) >= rankOf(route.minSeverity ?? 'low') &&
        members.some((one) => covers(route, one.stack) && (route.kinds?.some((kind) => isOfKind(one, kind)) ?? true)),
    );
  }

  /** A stack that cannot be watched counts as `high`, and has no kind. */
  private routesForTroubles(stack: string): Route[] {
    return this.routes.filter((route) => covers(route, stack) && route.minSeverity !== 'critical' && !route.kinds);
  }
}

/** A resource may be changed by hand while it has a finding of a worse kind. */
const isOfKind = (finding: FindingView, kind: Kind): boolean =>
  finding.kind === kind || (kind === 'drifted' && finding.stuck.some((one) => one.kind === kind));

const covers = ({ stacks }: Route, stack: string): boolean =>
  stacks?.some((pattern) => matchesWildcard(pattern, stack)) ?? true;
