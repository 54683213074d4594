const MOST_REMEMBERED = 10_000;
/** For callers whose texts may be values: a longer one seldom comes again, and would be kept in memory. */
export const LONGEST_REMEMBERED = 200;

/** For work on short texts, such as names of attributes, of which a plan has few, many times over. */
export function memoized<Result>(compute: (name: string) => Result): (name: string) => Result {
  const results = new Map<string, Result>();
  return (name) => {
    const known = results.get(name);
    if (known !== undefined) return known;
    if (results.size >= MOST_REMEMBERED) results.clear();
    const result = compute(name);
    results.set(name, result);
    return result;
  };
}
