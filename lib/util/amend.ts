/** Each member of a union stays apart, as it does under a spread. */
type Amended<Base, Changes> = Base extends unknown
  ? Omit<Base, keyof Changes> & { -readonly [Key in keyof Changes]: Changes[Key] }
  : never;

/**
 * `{ ...base, ...changes }`, for records that are made by the thousand. In Node 20 a spread that adds a field gives each
 * copy a hidden class of its own, which is slow and takes more memory than the record.
 */
export const amended = <Base extends object, const Changes extends object>(
  base: Base,
  changes: Changes,
): Amended<Base, Changes> => Object.assign({}, base, changes) as unknown as Amended<Base, Changes>;
