/** What a reader should know about how a plan was read. */
export type PlanNote =
  | { readonly kind: 'stream' | 'damaged-stream' | 'wrong-tally' }
  | { readonly kind: 'damaged-block' | 'no-header'; readonly address: string }
  /** The plan is still diagnosed, only with less proof. */
  | { readonly kind: 'schema-unused'; readonly file: string; readonly fault: SchemaFault };

export type SchemaFault = 'too-large' | 'not-gzip' | 'damaged';
