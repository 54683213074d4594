/**
 * How much a place vouches for the words in it, and how much vouching a word's shape needs. A word is shown where the
 * trust of its place reaches what its shape needs. No shape tells the password `hunter2` from the host `worker2`.
 */
export const Trust = {
  /** Under a name such as `password`. Nothing is shown. */
  secret: 0,
  /** Beside a mention of a credential. Only what nobody picks as one is shown: `true`, `10.0.0.1`, `1.4.2`, an ARN. */
  wary: 1,
  /** Free text. Plain words are shown too: `payments`, `pending-reboot`. */
  text: 2,
  /** An argument of the provider's, which would have marked a secret. UUIDs, hashes and long numbers are shown too. */
  argument: 3,
  /** Under a name such as `host` or `bucket`. Whatever people call things is shown too: `hunter2`. */
  name: 4,
  /** Under a name such as `id` or `etag`. Random letters and digits are shown too. */
  identifier: 5,
} as const;
export type Trust = (typeof Trust)[keyof typeof Trust];

export const atMost = (trust: Trust, limit: Trust): Trust => (trust < limit ? trust : limit);
export const atLeast = (trust: Trust, floor: Trust): Trust => (trust > floor ? trust : floor);
