import type { Deferral } from '../remedy.js';
import type { Node } from './node.js';

/** Another change, which makes a value unknown. */
export interface Upstream {
  readonly from: 'upstream';
  /** Missing where several could be it. */
  readonly node?: Node;
  readonly certain: boolean;
  /** A reference in the configuration leads there. */
  readonly byReference?: boolean;
  /** Only for a data source. */
  readonly deferral?: Deferral;
}
