/**
 * What is known about a provider's attributes, as data with a source. The syntax of a cloud's identifiers and
 * policies is not here but in `equivalence/`, since it holds for any attribute.
 */
export type Fact =
  | OrderFact
  | SpellingFact
  | SynonymFact
  | EmptyFact
  | DefaultFact
  | OwnerFact
  | QuirkFact
  | ExemptionFact
  | NewestFact
  | IdentityFact
  | UploadFact
  | SecretFact
  | AccessFact
  | SafeguardFact
  | CapacityFact
  | LocalFact
  | StatefulFact;

export interface Sourced {
  /** Resource types; `*` matches any text. */
  readonly types: readonly string[];
  /** The page that says so. */
  readonly source: string;
  /** Those of its types and paths that only another version of the provider has, which are not checked. */
  readonly notInSchema?: readonly string[];
}

export interface Located extends Sourced {
  /**
   * Attribute paths, with dots between steps, no list indexes and no quotes: `ingress.cidr_blocks`,
   * `metadata.annotations.cloud.google.com/neg`. `*` matches any text. A path covers all that is under it,
   * the keys of a JSON document too, except in an order fact, which names the list itself.
   */
  readonly paths: readonly string[];
}

/** Whether the order of a list's elements or blocks changes what the service does. */
export interface OrderFact extends Located {
  readonly kind: 'order';
  readonly matters: boolean;
}

export const SPELLINGS = [
  /** `Allow` is `allow`. */
  'case',
  /** `West Europe` is `westeurope`. */
  'case-and-spaces',
  /** `example.com.` is `example.com`. */
  'trailing-dot',
  /** `https://a.example/` is `https://a.example`. */
  'trailing-slash',
  /** `8.0` stands for whichever `8.0.x` runs. */
  'version-prefix',
  /** A bare number is seconds: `3600` is `1h`. */
  'seconds',
  /** `750` is `750.0`. */
  'number',
  /** Kubernetes quantities: `1Gi` is `1024Mi`, `2` is `2000m`. */
  'quantity',
  /** A bare name is the last part of the full identifier: an ARN, a self link, a resource ID. */
  'short-name',
  /** The service parses the JSON, YAML or XML, so that white space and the order of keys mean nothing. */
  'layout',
] as const;
export type Spelling = (typeof SPELLINGS)[number];

/** Differences in spelling that the service ignores (`ignored: true`), or that look harmless and are not. */
export interface SpellingFact extends Located {
  readonly kind: 'spelling';
  readonly spellings: readonly Spelling[];
  readonly ignored: boolean;
}

/** Each group lists values that mean the same: `['-1', 'all']`. */
export interface SynonymFact extends Located {
  readonly kind: 'synonyms';
  readonly groups: readonly (readonly string[])[];
}

/** An empty value (`0`, `false`, `""`, `[]`, an empty block) that does not mean the same as leaving it out. */
export interface EmptyFact extends Located {
  readonly kind: 'meaningful-empty';
}

/** A value that the service fills in when the configuration leaves it out. */
export interface DefaultFact extends Located {
  readonly kind: 'default';
  /** As text: `'tcp'`, `'30'`, `'true'`. Left out where the value varies. */
  readonly values?: readonly string[];
  /** For a key of a map: the other key that brings it. */
  readonly beside?: string;
}

/** Another argument of the same block, and some of its values, as text. */
export interface SiblingValues {
  readonly argument: string;
  readonly values: readonly string[];
}

/** What ends a diff, for `fix` to perform. */
export type NamedRemedy =
  /** No edit is right, not even the one that the cause usually has. There are only the words of `fix`. */
  | { readonly kind: 'none' }
  /** Write the value in the spelling that the service returns. */
  | { readonly kind: 'write-as-returned' }
  /** Set what the service fills in. */
  | { readonly kind: 'spell-out' }
  /** Leave the argument or block out; with `unless`, only where the service does not keep it. */
  | { readonly kind: 'omit'; readonly unless?: SiblingValues }
  /** Put that one value in `ignore_changes`. Never for anything that grants access. */
  | { readonly kind: 'ignore' }
  /** Move a Helm release's login into its provider. */
  | { readonly kind: 'log-in-at-provider' }
  /** Refer to this other attribute of the resource that is referred to: `key_id` in place of `arn`. */
  | { readonly kind: 'use-attribute'; readonly attribute: string }
  /** Give the value in this other argument of the same block: `source_hash` in place of `etag`. */
  | { readonly kind: 'move-argument'; readonly to: string };

/** Something else that writes the attribute. */
export interface OwnerFact extends Located {
  readonly kind: 'owner';
  readonly cause: 'competing-owner' | 'external-change';
  /** Fits "… also writes it": `'Application Auto Scaling'`. */
  readonly owner: string;
  /** True where nobody else would write this, so that one plan is enough; else it counts once the diff survives an apply. */
  readonly evident?: boolean;
  /** The resource types that write it too, where the owner is one. */
  readonly rivalTypes?: readonly string[];
  /** The argument in which such a rival gives one element. It is this resource's rival if all its others are the same here. */
  readonly rivalGives?: string;
  /** Whole sentences. Without one, the advice is `ignore_changes`. */
  readonly fix?: string;
  readonly remedy?: NamedRemedy;
}

export const QUIRK_CAUSES = [
  'not-persisted',
  'server-default',
  'tag-conflict',
  'volatile-input',
  'computed-unknown',
  'equivalent-document',
  'identifier-form',
  'value-format',
  'reordered',
  'empty-value',
] as const;

/** A reported bug or oddity of a provider or service that makes a diff come back. */
export interface QuirkFact extends Located {
  readonly kind: 'quirk';
  readonly cause: (typeof QUIRK_CAUSES)[number];
  /** The shape of diff that it makes: the plan sets what was unset, unsets what was set, or edits. Any, if left out. */
  readonly shape?: 'set' | 'unset' | 'edit';
  /** The only values that it is about: what is configured, and what comes back for that. `*` matches any text. */
  readonly rewrites?: readonly (readonly [given: string, returned: string])[];
  /** It needs a condition that the diff does not show, so an ordinary edit has the same shape until it survives. */
  readonly conditional?: boolean;
  /** Whole sentences. */
  readonly why: string;
  readonly fix?: string;
  readonly remedy?: NamedRemedy;
  /** Provider versions that have it: from `since`, and under `fixedIn`. */
  readonly since?: string;
  readonly fixedIn?: string;
}

/** `ignore_changes` has no effect inside this attribute. The provider has a list of its own for fields to leave alone. */
export interface ExemptionFact extends Located {
  readonly kind: 'exemption';
  /** The argument that holds the list. */
  readonly list: string;
  /** What the list holds until it is set. */
  readonly defaults?: readonly string[];
}

/** Data sources that give this attribute whatever is newest, such as an image. */
export interface NewestFact extends Located {
  readonly kind: 'newest';
  /** `with` is an argument without which the data source stays with one result. */
  readonly from: readonly { readonly type: string; readonly with?: string }[];
  /** An argument that, set to `true`, makes the resource follow what another writer has made. */
  readonly follow?: string;
}

/** Two resources that agree in all of `paths` manage one object, and the service lets the second overwrite the first. */
export interface IdentityFact extends Located {
  readonly kind: 'identity';
}

/** The path of a file that the provider uploads from the machine that plans. */
export interface UploadFact extends Located {
  readonly kind: 'upload';
  /** Arguments that hold a hash of the file's content. */
  readonly hashes: readonly string[];
}

/** A value that is secret, though the provider does not mark it and its name does not say so. */
export interface SecretFact extends Located {
  readonly kind: 'secret';
}

/** A list in which each element lets someone in, or a setting that does so with one of the values in `openWhen`. */
export interface AccessFact extends Located {
  readonly kind: 'access';
  readonly openWhen?: readonly string[];
}

/** Protection or logging. It is off when it is empty or false, or else when it has one of the values in `offWhen`. */
export interface SafeguardFact extends Located {
  readonly kind: 'safeguard';
  /** Fits "… was switched off". */
  readonly name: string;
  readonly offWhen?: readonly string[];
  /** A lower number protects less. */
  readonly isAmount?: boolean;
  readonly zeroIsUnlimited?: boolean;
}

/** A number that people raise in an emergency. */
export interface CapacityFact extends Located {
  readonly kind: 'capacity';
  /** Fits "… was raised". */
  readonly name: string;
}

/** Resources that no service holds: they lie on the machine that plans, or only in the state. Nobody changes them by hand. */
export interface LocalFact extends Sourced {
  readonly kind: 'local';
}

/** Resources that hold data or keys, which a replacement loses. */
export interface StatefulFact extends Sourced {
  readonly kind: 'stateful';
}

/** `perpetual` and `spurious` say only that there was a diff, which did or did not recur. */
export const RELEASE_SYMPTOMS = [
  'order',
  'case',
  'format',
  'empty',
  'unset',
  'replace',
  'perpetual',
  'spurious',
] as const;
export type ReleaseSymptom = (typeof RELEASE_SYMPTOMS)[number];

/** A provider release that ended an unwanted diff. It is only about the very paths that it names; `tags.*` is each key of a map. */
export interface ReleaseFact extends Located {
  readonly kind: 'release';
  readonly version: string;
  /** The first version with the bug, where that is known. */
  readonly since?: string;
  readonly symptom: ReleaseSymptom;
}
