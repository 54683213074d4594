import type { Freshness } from '../knowledge/machine-made.js';
import type { Action } from '../plan/model.js';

/** Why a value or a resource changes. It names addresses and the provider's arguments, and holds no value of a plan. */
export type Reason =
  | WholeResource
  | LookAlike
  | OtherWriter
  | Follower
  | CodeEvidence
  /** Someone's edit, and what it does to the resource where it cannot be updated in place. */
  | { readonly kind: 'edited'; readonly effect?: 'replaces' | 'replaces-and-forgets' | 'may-replace' | 'not-made-yet' }
  | { readonly kind: 'filled-in' }
  | { readonly kind: 'not-kept'; readonly how: 'write-only' | 'not-read-back' | 'other-value' | 'no-effect' }
  | { readonly kind: 'made-anew'; readonly made?: Volatility }
  | { readonly kind: 'unknown-default-tags' }
  | { readonly kind: 'empty-tag' }
  | { readonly kind: 'repeated-tag' }
  /** Words that come from elsewhere: a knowledge file, or what was stored as text. */
  | { readonly kind: 'text'; readonly why: string; readonly grounds?: string };

/** No attribute drives the change. */
interface WholeResource {
  readonly kind: 'resource';
  readonly is:
    | 'new'
    | 'forgotten'
    | 'deposed'
    | 'out-of-configuration'
    | 'to-be-destroyed'
    | 'tainted'
    | 'replaced-on-request'
    | 'deleted-outside'
    | 'deleted-after-each-apply'
    | 'on-another-machine'
    | 'without-visible-change'
    | 'without-values';
}

/** `recurs` says that the refresh has shown the returned form, so that every apply would be followed by this diff. */
type LookAlike =
  | { readonly kind: 'respelled'; readonly difference: SpellingDifference; readonly recurs?: boolean }
  | {
      readonly kind: 'other-form';
      readonly given: IdentifierForm;
      readonly returned: IdentifierForm;
      /** What is named, where the identifier says: `key`, `cluster`. */
      readonly thing?: string;
      readonly recurs?: boolean;
    }
  | { readonly kind: 'canonical-user' }
  | { readonly kind: 'reordered' }
  | { readonly kind: 'empty' }
  | { readonly kind: 'machine-path' }
  | { readonly kind: 'marking'; readonly gains: boolean }
  | { readonly kind: 'unknown-to-provider' };

type OtherWriter =
  /** `owner` is from a knowledge file. `evident` says that nobody else would write this. */
  | { readonly kind: 'known-writer'; readonly owner: string; readonly evident?: boolean }
  /** `stack` is set where the rival lies in another one. */
  | { readonly kind: 'rival'; readonly address: string; readonly stack?: string }
  | {
      readonly kind: 'outside';
      readonly what: 'changed' | 'added' | 'stamped' | 'granted' | 'deployed' | 'upgraded' | 'undone';
    }
  /** From a refresh-only plan. */
  | { readonly kind: 'refreshed'; readonly found: 'changed' | 'deleted' | 'empty' };

export interface ChangingResource {
  readonly address: string;
  readonly action: Action;
}

/** It changes because another resource does. A deferred read and a triggered replacement have no attribute. */
export interface Follower {
  readonly kind: 'follows';
  readonly by: 'read' | 'trigger' | 'value';
  readonly parent?: ChangingResource;
  readonly root?: ChangingResource;
  /** The module call whose `depends_on` holds a read back. */
  readonly waitingModule?: string;
  /** An edit that the unknown value hides: of the data source behind it, or in the known part of a new element. */
  readonly hides?: 'edited-read' | 'new-element';
}

/** What the user's code shows of an attribute, and no plan can. */
export type CodeEvidence =
  /** With `isTrigger`, the value is there to set something off, such as a provisioner. */
  | {
      readonly kind: 'volatile-call';
      readonly call: VolatileFunction;
      readonly isTrigger?: boolean;
      readonly isDeadline?: boolean;
    }
  /** The returned value is that `attribute` of the resource `of`. Without `given`, the code has plain text. */
  | { readonly kind: 'other-attribute'; readonly of: string; readonly given?: string; readonly attribute: string }
  | { readonly kind: 'other-argument'; readonly from: string; readonly to: string }
  /** A data source gives it whatever is newest. With `follow`, that is a revision of this very resource. */
  | { readonly kind: 'newest-from'; readonly source: string; readonly follow?: string }
  /** Another resource names the same object, by this argument. */
  | { readonly kind: 'same-object'; readonly other: string; readonly argument: string }
  /** It belongs to a feature that this argument switches off. */
  | { readonly kind: 'switched-off'; readonly by: string }
  | { readonly kind: 'written-twice'; readonly what: 'item' | 'tag' }
  | {
      readonly kind: 'rival-blocks';
      readonly owner: string;
      readonly attribute: string;
      readonly rivals: readonly string[];
    };

export const VOLATILE_FUNCTIONS = ['timestamp', 'plantimestamp', 'uuid', 'bcrypt'] as const;
export type VolatileFunction = (typeof VOLATILE_FUNCTIONS)[number];

/** What is new in every run. A `deadline` is a time by which something expires. */
export type Volatility = Freshness | 'deadline' | 'other';

/** All that two spellings of one value differ in. */
export type SpellingDifference =
  | 'address'
  | 'base64'
  | 'case'
  | 'case-and-separators'
  | 'case-and-spaces'
  | 'duration'
  | 'host-name'
  | 'instant'
  | 'key-comment'
  | 'line-endings'
  | 'number'
  | 'quantity'
  | 'quotation-marks'
  | 'quoted-or-not'
  | 'scheme'
  | 'switch'
  | 'synonym'
  | 'trailing-dot'
  | 'trailing-slash'
  | 'trailing-space'
  | 'url'
  | 'version-prefix'
  | 'white-space'
  | 'policy'
  | 'xml-escapes'
  | `${'json' | 'yaml' | 'xml'}-layout`
  | `${'json' | 'yaml'}-details`;

export type IdentifierForm =
  | 'alias'
  | 'arn'
  | 'arn-with-wildcard'
  | 'caller-keyword'
  | 'digest'
  | 'exact-version'
  | 'family'
  | 'full-identifier'
  | 'full-name'
  | 'full-resource-id'
  | 'id'
  | 'name'
  | 'relative-name'
  | 'root-arn'
  | 'self-link'
  | 'short-id'
  | 'short-name'
  | 'tag'
  | 'unique-id'
  | 'unversioned-id'
  | 'unversioned-name'
  | 'versioned-id'
  | 'with-project-id'
  | 'with-project-number';
