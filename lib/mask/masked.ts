declare const brand: unique symbol;

/**
 * Text from a plan or an apply that holds no secret. Only `lib/mask` makes one, so the compiler proves that a field of
 * this type has been through it. Whatever is joined to it or cut from it is a plain string again.
 */
export type Masked = string & { readonly [brand]: true };

export const NOTHING = '' as Masked;

/** A changed value as people may see it: masked, shortened, and written as in HCL. */
export interface ShownChange {
  readonly path: Masked;
  readonly before: Masked;
  readonly after: Masked;
  /** What happens to a value that is masked, in whole or in part, so that its two sides may read the same. */
  readonly masked?: 'added' | 'removed' | 'edited';
  /** For the `value` of `{ name = "DB_HOST", value = … }`, that name: the path has only the element's position. */
  readonly element?: Masked;
}

/** With the changed parts of a document, or the changed lines of a text. */
export interface ShownDiff extends ShownChange {
  readonly inside?: readonly ShownChange[];
  /** How many more of them there are. */
  readonly moreInside?: number;
}
