import { posix } from 'node:path';
import { quoted } from '../plan/hcl.js';
import { namesIn, sourceOf } from '../source/syntax/tree.js';
import type { Hop, Traced } from '../source/traced.js';
import { birthOf, bornAs, routesTo, textIn } from '../source/traced.js';
import { isInModuleCode, type PlannedCode } from './planned-code.js';
import type { TracedAttribute } from './traced-attribute.js';

/** The part of a value that depends on where the repository is checked out. */
export interface MachinePath {
  readonly route: readonly Traced[];
  readonly birth: Hop;
  /** The same place, as an expression that gives one text everywhere. */
  readonly relative: string;
  readonly isComputed: boolean;
}

export function machinePathOf({ origin }: TracedAttribute, code: PlannedCode): MachinePath | undefined {
  const routes = origin.rest.length > 0 ? [] : routesTo(origin.traced, (one) => relativeForm(one, code) !== undefined);
  const [route] = routes;
  const last = route?.at(-1);
  const birth = last && birthOf(last);
  if (!route || !birth) return undefined;
  return {
    route,
    birth,
    relative: relativeForm(last, code) as string,
    isComputed: birth.expression.kind !== 'literal',
  };
}

function relativeForm(traced: Traced, code: PlannedCode): string | undefined {
  const born = bornAs(traced);
  if (!born) return undefined;
  if (namesIn(born).join('.') === 'path.cwd') return 'path.root';
  const [inner] = born.kind === 'call' && born.name === 'abspath' ? born.parameters : [];
  if (inner) return sourceOf(inner).replaceAll('path.cwd', 'path.root');
  const path = born.kind === 'literal' && sourceOf(born).startsWith('"/') ? textIn(traced) : undefined;
  return path === undefined ? undefined : inModule(path, birthOf(traced) as Hop, code);
}

/** The longest end of an absolute path that names a file under the module's folder. */
function inModule(path: string, hop: Hop, { root }: PlannedCode): string | undefined {
  const steps = path.split('/').slice(1);
  const ends = isInModuleCode(hop) ? steps.map((_, at) => steps.slice(at).join('/')) : [];
  const found = ends.find((end) => {
    const file = posix.join(hop.context.scope.module.directory, end);
    return root.configuration.files.list(posix.dirname(file)).includes(posix.basename(file));
  });
  return found && `"\${path.module}/${quoted(found).slice(1)}`;
}
