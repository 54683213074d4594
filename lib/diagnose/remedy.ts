import type { SiblingValues } from '../knowledge/fact.js';
import type { Path } from '../plan/path.js';
import type { Value } from '../plan/value.js';
import type { Volatility } from './reason.js';

/** What ends a diff. Its `kind` is public, as `remedy` in JSON. */
export type Remedy<Code = Quote> = (CodeEdit | Errand | Upgrading<Code>) & {
  /** The line that makes the configuration say what the service returns. `map` holds it, if it is a key. */
  readonly setting?: { readonly line: Code; readonly map?: string };
  /** The narrowest entry for `ignore_changes`, where that does no harm. Unless the kind is `ignore`, it is a last resort. */
  readonly ignorable?: { readonly entry: Code; readonly hasGuessedIndex?: boolean };
  /** The two values may act differently, so which one is in force must be checked first. */
  readonly checkFirst?: boolean;
  /** How a knowledge file puts it. */
  readonly wording?: string;
  /** How `fix` writes it. It is set only where the code is at hand, and has a patch. */
  readonly way?: Way;
};

/** The remedies that `fix` performs. */
export type CodeEdit =
  | { readonly kind: 'write-as-returned'; readonly hint?: SpellingHint; readonly mayBeRefused?: boolean }
  | { readonly kind: 'reorder'; readonly isSorted?: boolean }
  /** Refer to another attribute of a resource. Only the code tells which resource that is. */
  | { readonly kind: 'use-attribute'; readonly of?: string; readonly attribute?: string; readonly moves?: boolean }
  | { readonly kind: 'move-argument'; readonly from: string; readonly to: string }
  /** Set what the service fills in. */
  | {
      readonly kind: 'spell-out';
      readonly what: 'default' | 'default-without-ids' | 'providers-default' | 'empty-element';
    }
  | {
      readonly kind: 'omit';
      readonly what: Omission;
      /** It is kept, and so stays, where another argument has one of these values. */
      readonly unless?: SiblingValues;
    }
  /** Switch on an argument that the code leaves out. */
  | { readonly kind: 'set-argument'; readonly name: string }
  /** Name the field in the provider's own list of those that it leaves alone. */
  | { readonly kind: 'exempt'; readonly list: string; readonly defaults?: readonly string[] }
  /** Write the value that someone else has set. It is `live` where the user has asked for that. */
  | { readonly kind: 'adopt'; readonly what: 'value' | 'version' | 'live' }
  | { readonly kind: 'ignore'; readonly leftTo: 'service' | 'writer' | 'first-apply' }
  /** Make a value once, and keep it. */
  | { readonly kind: 'pin'; readonly made: Volatility | 'default-tag' }
  | { readonly kind: 'relative-path' }
  | { readonly kind: 'do-without-file' }
  | { readonly kind: 'log-in-at-provider' }
  | { readonly kind: 'keep-one-owner'; readonly sides?: RivalSides }
  | { readonly kind: 'stop-waiting'; readonly deferral?: Deferral; readonly root?: string };

type Omission =
  | 'value'
  | 'zero'
  | 'block'
  | 'unspecified'
  | 'switched-off'
  | 'repeated-item'
  | 'empty-tag'
  | 'repeated-tag'
  | 'tag-if-repeated'
  | 'tag-in-other-case';

/** The remedies that take a person. */
export type Errand =
  | {
      readonly kind: 'apply';
      readonly caution?: 'replaces' | 'leaves-old' | 'may-replace' | 'destroys' | 'deposed' | 'refresh-only';
    }
  | { readonly kind: 'retry' }
  | { readonly kind: 'mark-sensitive' }
  | { readonly kind: 'find-writer'; readonly goal: WriterGoal }
  | {
      readonly kind: 'check';
      readonly what: 'order' | 'encoding' | 'saved-state' | 'hashed-input' | 'json-plan' | 'values' | 'removal';
    }
  /** `otherwise` is what may be done if the configured value turns out not to be in force. */
  | { readonly kind: 'check'; readonly what: 'value'; readonly otherwise?: 'set-returned' | 'omit' }
  /** The provider's nested defaults, which are named only by a debug log or by dumps of its state. */
  | {
      readonly kind: 'check';
      readonly what: 'nested-defaults';
      readonly names?: readonly string[];
      readonly areLeaves?: boolean;
    }
  | { readonly kind: 'none'; readonly because: NoRemedy; readonly other?: string }
  /** There are only words, in `wording`. */
  | { readonly kind: 'text'; readonly hcl?: string };

const ERRANDS: readonly Remedy['kind'][] = ['apply', 'retry', 'mark-sensitive', 'find-writer', 'check', 'none', 'text'];

export const isErrand = <Code>(remedy: Remedy<Code>): remedy is Extract<Remedy<Code>, { kind: Errand['kind'] }> =>
  ERRANDS.includes(remedy.kind);

interface Upgrading<Code> {
  readonly kind: 'upgrade';
  readonly meanwhile: Remedy<Code>;
}

export type SpellingHint = 'compact-json' | 'trim' | 'pins-version';

export type WriterGoal =
  | 'agree'
  | 'agree-or-let-go'
  | 'adopt-or-undo'
  | 'stop-stamp'
  | 'stop-grant'
  | 'stop-deletion'
  | 'confirm-deletion'
  | 'one-deployer'
  | 'after-refresh'
  | 'after-deletion';

/** `other` is the write-only twin of a `write-only` argument, or the root that a follower waits for. */
export type NoRemedy =
  | 'read-only'
  | 'required'
  | 'providers-default'
  | 'provider-bug'
  | 'services-own'
  | 'write-only'
  | 'meant-to-fire'
  | 'follows'
  | 'must-wait'
  | 'triggered'
  | 'unknown-input';

/** The two sides of a fight that history has shown. `stack` is set where they lie in different ones. */
export interface RivalSides {
  readonly holder: { readonly address: string; readonly stack?: string };
  readonly challenger: { readonly address: string; readonly stack?: string };
  /** The challenger is made again after each removal; or both set one value, as resources of one type or of two. */
  readonly fight: 'removal' | 'one-type' | 'two-types';
}

export const WAYS = [
  'in-place',
  'direct-reference',
  'conditional',
  'time-static',
  'time-static-kept',
  'time-rotating',
  'kept-hash',
  'random-uuid',
  'random-uuid-imported',
  'ignore-changes',
  'ignore-changes-but-inputs',
  'inline',
  'separate',
  'separate-imported',
  'drop-deprecated',
  'own-name',
] as const;
export type Way = (typeof WAYS)[number];

/** Why a data source is not read until apply, which decides the way out. */
export type Deferral =
  /** The `depends_on` of a module call. Text does not tell which of several nested calls has it. */
  | { readonly by: 'module'; readonly caller: string; readonly mayBeOuter?: boolean }
  | { readonly by: 'depends_on' }
  /** It refers to a resource with a pending change, although the value is known. */
  | { readonly by: 'reference'; readonly reference?: DirectReference }
  | { readonly by: 'unknown-value' }
  /** A reference or a `depends_on`: text does not tell. */
  | { readonly by: 'unclear'; readonly reference?: DirectReference };

/** An attribute of a changing resource that a data source in the same module uses. */
export interface DirectReference {
  readonly address: string;
  readonly attribute: string;
}

/** HCL with a key or a value of the plan in it. It may be shown only if `path` and `value` may. */
export interface Quote {
  readonly hcl: string;
  readonly path: Path;
  readonly value?: Value;
}
