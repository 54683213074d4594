/** `npm run test:long` runs the same properties many times more, from a seed of its own that a failure prints. */
export const isLong = process.env.npm_lifecycle_event === 'test:long';

export const rounds = (quick, long) => (isLong ? { numRuns: long } : { numRuns: quick, seed: 20_270_104 });

/** The size of an input that tells the same when it is small: the full one is for `test:long`. */
export const sized = (quick, long) => (isLong ? long : quick);
