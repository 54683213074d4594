/** An HMAC, so that a stored hash cannot be tested against guesses. */
export type KeyedHash = (text: string) => string;
