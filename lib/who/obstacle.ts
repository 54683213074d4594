/** Why CloudTrail could not say who changed an object. It is told to whoever runs the command, and is not stored. */
export type Obstacle =
  | { readonly kind: 'denied' | 'no-credentials' | 'other-account' | 'no-arn' | 'too-many' }
  | { readonly kind: 'out-of-time'; readonly limit: number }
  | { readonly kind: 'failed'; readonly error: string };
