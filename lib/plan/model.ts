import type { AttributionEntry } from './attribution.js';
import type { PlanNote } from './note.js';
import type { Path } from './path.js';
import type { Refusal } from './refusal.js';
import type { Value } from './value.js';

export const MODES = ['complete', 'targeted', 'refresh-only', 'destroy', 'errored', 'fragment'] as const;
export type Mode = (typeof MODES)[number];
export type Action = 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget';

/** A `stream` (`plan -json`) lists changes without their values. */
export type Format = 'json' | 'text' | 'stream';

export interface ResourceChange {
  readonly address: string;
  /** The key of an old object that a failed replacement left at this address. */
  readonly deposed?: string;
  readonly type: string;
  readonly action: Action;
  /** In the words of the JSON plan's `action_reason`. */
  readonly reason?: string;
  readonly before: Value;
  readonly after: Value;
  readonly replacePaths: readonly Path[];
  /** A replacement that makes the new object before it destroys the old one. */
  readonly createsFirst?: true;
  /** Part of it could not be read exactly or is starred out, so it must not be called noise. */
  readonly approximate?: boolean;
}

/** The `type` of a change to an output, and the first step of its address. */
export const OUTPUT = 'output';

export interface Import {
  readonly address: string;
  /** The object's ID, or its identity as JSON. Text tells it only for some. */
  readonly id?: string;
}

/** What the configuration says of one resource block, with variables and outputs followed to their ends. */
export interface Configured {
  /** For each argument that is set, what it refers to; null for a constant. */
  readonly arguments: ReadonlyMap<string, readonly Reference[] | null>;
  /** Its own `depends_on`. */
  readonly dependsOn: readonly Reference[];
  /** The `depends_on` of the module calls around it. */
  readonly inherited: readonly InheritedReference[];
}

export type Reference =
  /** `block` is an address without instance keys. */
  | { readonly to: 'resource'; readonly block: string; readonly attribute?: string }
  | { readonly to: 'module'; readonly block: string }
  /** A local value or `each.value`, which the plan does not spell out. */
  | { readonly to: 'local' };

/** `caller` is the module call whose `depends_on` it is: `module.reader`. */
export type InheritedReference = Reference & { readonly caller?: string };

/** A resource that does not change, and names the ID, ARN or name of one that is updated. */
export interface RelatedResource {
  readonly address: string;
  readonly type: string;
  /**
   * Its top-level scalars and lists of scalars, without the sensitive ones. Text gives only `id`, and a pushed plan
   * only one list, of those that a changed resource has too.
   */
  readonly values: Value;
}

export interface Plan {
  readonly format: Format;
  /** The Terragrunt unit or Atlantis project, where the file names one. */
  readonly unit?: string;
  /** It is a `plan` run of `terraform test` that follows an apply, and `unit` names the run. */
  readonly isTestAfterApply?: true;
  readonly mode: Mode;
  /** A `complete` stream with no planned change. `plan -refresh-only -json` writes the very same messages. */
  readonly maybeRefreshOnly?: boolean;
  /** It names what it refreshed, and all of that changes, as under `-minimal-refresh`. It looked at nothing else. */
  readonly refreshedOnlyChanges?: true;
  /** Milliseconds since the epoch, where the file says when it was planned. */
  readonly time?: number;
  readonly changes: readonly ResourceChange[];
  /** What the refresh found changed outside; `before` is the saved state. Whole only in a refresh-only plan. */
  readonly drift: readonly ResourceChange[];
  /** The places of the drift that it does not put back, by `placeKey`. Only a complete JSON plan tells. */
  readonly leftAlone?: readonly string[];
  readonly moves: readonly (readonly [from: string, to: string])[];
  readonly imports: readonly Import[];
  /** Each as if it were a resource, `output.NAME`, with a `value`, and with `sensitive` if either side is. */
  readonly outputs: readonly ResourceChange[];
  /** The addresses of the actions that it invokes. */
  readonly invocations: readonly string[];
  /** By address without instance keys, for the resources that change and the root module's outputs. JSON only. */
  readonly configuration: ReadonlyMap<string, Configured>;
  /** Where a second owner of an updated object is looked for. A very large plan may have more than are here. */
  readonly related?: readonly RelatedResource[];
  /** The attributes of every resource in the refreshed state, by address. JSON read with `keepState` only. */
  readonly state?: ReadonlyMap<string, Value>;
  /** The root module's variables. JSON read with `keepState` only. */
  readonly variables?: ReadonlyMap<string, Value>;
  /** Values marked sensitive outside `changes`, which these may hold unmarked copies of. */
  readonly secrets: readonly string[];
  readonly notes: readonly PlanNote[];
}

/** What is stored has its `ErrorText` masked. */
export type Outcome<ErrorText extends string = string> =
  | { readonly status: 'applied' }
  | { readonly status: 'failed'; readonly error: ErrorText }
  | { readonly status: 'not-reached' };

export interface Apply {
  readonly unit?: string;
  readonly time?: number;
  /** It ran to its end without an error. */
  readonly complete: boolean;
  /** A planned resource that is missing here was not reached, or turned out to need no change. */
  readonly outcomes: ReadonlyMap<string, Outcome>;
}

/** What `version -json`, lock files, `init` and `TF_LOG` tell about a run. */
export interface Environment {
  /** By provider name (`aws`), and `terraform` for the tool itself. */
  readonly versions: Readonly<Record<string, string>>;
  /** By resource type: the attributes named in "Detected value change" lines. */
  readonly triggers: Readonly<Record<string, readonly string[]>>;
}

/** A line of the user's code. `file` has forward slashes. */
export interface CodeLocation {
  readonly file: string;
  readonly line: number;
}

/** Where the value of a changed attribute is written, or where the resource is declared if there is no `attribute`. */
export interface CodePlace extends CodeLocation {
  readonly address: string;
  /** As the diagnosis writes its path. */
  readonly attribute?: string;
  /** What the code adds to the verdict, as JSON. */
  readonly finding?: unknown;
}

export interface ReadOptions {
  /** Fills `Plan.state` and `Plan.variables`, at the cost of holding the whole state in memory. */
  readonly keepState?: boolean;
  /** Keeps each change as JSON too, which `slimPlan` needs. That nearly doubles the memory for it. */
  readonly keepJson?: boolean;
}

/** What `driftwatch push` says of a file. Times are milliseconds since the epoch. */
export interface PushHeader {
  readonly at: number;
  /** When the file was last written, which tells a push that is tried again from the next night's. */
  readonly written?: number;
  readonly metadata: Readonly<Record<string, unknown>>;
  /** For a plan: as in `Environment`. */
  readonly versions?: Environment['versions'];
  readonly places?: readonly CodePlace[];
  /** What `--who` found. */
  readonly who?: readonly AttributionEntry[];
}

/** All that one file holds. */
export interface Contents {
  readonly pushed?: PushHeader;
  readonly plans: readonly Plan[];
  readonly applies: readonly Apply[];
  readonly environments: readonly (Environment & { readonly unit?: string })[];
  /** Units whose output holds errors and nothing else, as the standard error of a failed command does. */
  readonly failures: readonly { readonly unit?: string; readonly apply: Apply }[];
  /** A file that is one small JSON object with none of the above in it: a run's metadata, perhaps. */
  readonly object?: Readonly<Record<string, unknown>>;
  /** The lines of code that `driftwatch push` found for a plan's changes. */
  readonly places?: readonly CodePlace[];
  /** Plans in the file that cannot be read, while others can. */
  readonly unread: readonly { readonly unit?: string; readonly refusal: Refusal }[];
}

export const EMPTY_PLAN = {
  changes: [],
  drift: [],
  moves: [],
  imports: [],
  outputs: [],
  invocations: [],
  configuration: new Map(),
  secrets: [],
  notes: [],
} as const satisfies Partial<Plan>;

export function mergeEnvironments(environments: readonly Environment[]): Environment {
  return {
    versions: Object.fromEntries(environments.flatMap(({ versions }) => Object.entries(versions))),
    triggers: Object.fromEntries(environments.flatMap(({ triggers }) => Object.entries(triggers))),
  };
}
