/** An argument of one resource, and the type of resource that manages its elements one by one. */
export interface Pair {
  readonly owners: readonly string[];
  readonly attribute: string;
  readonly rival: string;
  /** The rival's argument that names the owner. */
  readonly link: string;
  /** The owner's attributes that the link takes, where those are not its ID, its name and the link's namesake. */
  readonly ownerNames?: readonly string[];
  /** An argument of the rival, and the value with which it is about this attribute. Left out, it counts as `false`. */
  readonly when?: readonly [argument: string, value: string];
  /** How a rival is written inside the owner. */
  readonly inline?: InlineForm;
  /** How the owner's own elements are written as resources. */
  readonly separate?: SeparateForm;
  /** The provider's documentation says to keep the rival, and to ignore the attribute. */
  readonly mayBeIgnored?: boolean;
  /** The rival holds the whole setting, and the provider has deprecated the owner's form of it. */
  readonly supersedes?: boolean;
  readonly source: string;
}

export type InlineForm =
  | {
      readonly form: 'block';
      /** The block's argument for each of the rival's. One that ends in `[]` takes a list. */
      readonly fields: Readonly<Record<string, string>>;
      /** What the block needs, and the rival may leave out. */
      readonly defaults?: Readonly<Record<string, string>>;
    }
  | { readonly form: 'item'; readonly value: string }
  | { readonly form: 'entry'; readonly key: string; readonly value: string };

export interface SeparateForm {
  readonly type: string;
  /** The argument that names the owner, and the owner's attribute for it. */
  readonly link: readonly [argument: string, attribute: string];
  /** The resource's argument for each of the block's; or the one argument that takes an item of a list. */
  readonly fields: Readonly<Record<string, string>> | string;
  readonly constants?: Readonly<Record<string, string>>;
  /** Without it, creating the resource takes over what exists. */
  readonly importId?: ImportIdForm;
}

/** What follows the owner's ID in an element's import ID, as `_ingress_tcp_80_80_10.0.0.0/8` does. */
export interface ImportIdForm {
  readonly prefix: string;
  /** Each part is the values of some of the block's arguments. All values are joined by `_`. */
  readonly parts: readonly (readonly string[])[];
  /** Arguments of the block, and the only values with which an element is sure to import as it is. */
  readonly only?: Readonly<Record<string, readonly string[]>>;
}

/** Undefined for an element that lacks a part, or is not sure to import as it is. */
export function importIdSuffix(
  { prefix, parts, only = {} }: ImportIdForm,
  valuesOf: (argument: string) => readonly string[],
): string | undefined {
  const values = parts.map((part) => part.flatMap((argument) => valuesOf(argument)).filter((value) => value !== ''));
  const isComplete = values.every(({ length }) => length > 0);
  const isSure = Object.entries(only).every(([argument, allowed]) => allowed.includes(valuesOf(argument)[0] ?? ''));
  return isComplete && isSure ? prefix + values.flat().join('_') : undefined;
}
