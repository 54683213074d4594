import type { Masked } from './masked.js';

/** The one way to make a `Masked`. A test keeps this file from being imported outside `lib/mask`. */
export const asMasked = (text: string): Masked => text as Masked;
