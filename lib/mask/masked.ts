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
  /** The version of the rules that masked it. */
  readonly masking?: number;
}
