import type { Verdict } from '../diagnose/verdict.js';
import { isInModuleCode } from '../inspect/planned-code.js';
import { namesADeployment, partsOfOneEnvironment } from '../knowledge/environment.js';
import { factsAt, siteAt } from '../knowledge/lookup.js';
import { hclOf, keyFor, quoted } from '../plan/hcl.js';
import { documentIn } from '../plan/json/lossless.js';
import { namesOf } from '../plan/path.js';
import { entryOf, is, stringsIn, unmarked, type Value } from '../plan/value.js';
import { dependsOn } from '../source/dependencies.js';
import { nameOf } from '../source/module.js';
import type { Scope } from '../source/scope.js';
import { argumentsWithin, type Block } from '../source/syntax/tree.js';
import { type Hop, select } from '../source/traced.js';
import type { Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

// Code is planned in other accounts and workspaces too. A value of this one goes into it only as a reference.

/** Where a value is to be written. */
export type Destination = Pick<Hop, 'context'> & { readonly expression: Pick<Hop['expression'], 'file'> };

/** A reference that gives a text in this environment. `block` is the resource or data source that it names. */
interface Giver {
  readonly code: string;
  readonly block?: Block;
}

const IDENTIFYING = ['arn', 'self_link', 'account_id', 'region', 'project', 'email', 'id', 'name'];
const SHORTEST_NAME = 3;

export const pinsVersion = <Code>({ remedy }: Verdict<Code>): boolean =>
  remedy.kind === 'write-as-returned' && remedy.hint === 'pins-version';

const bare = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** The parts of a text that are this environment's, and that the user's code does not give there already. */
function foreignParts(text: string, name: string, symptom: Symptom, workspace: Workspace): string[] {
  const { verdict, difference } = symptom;
  const quirks = factsAt('quirk', siteAt(symptom, difference.path));
  // A value that a fact names is the same for everyone.
  if (quirks.some(({ rewrites }) => rewrites?.some(([, returned]) => returned === text))) return [];
  if (verdict.cause === 'value-format' || verdict.cause === 'reordered') return [];
  const planned = bare(stringsIn(documentIn(difference.after) ?? difference.after).join(' '));
  const words = new Set(text.split(/[^A-Za-z\d]/));
  const names = deploymentNames(workspace).filter((one) => words.has(one) || (/\W/.test(one) && text.includes(one)));
  return [...partsOfOneEnvironment(text, name), ...names].filter((part) => !planned.includes(bare(part)));
}

/** The values of root variables such as `stage` and `project`. */
function deploymentNames(workspace: Workspace): string[] {
  return workspace.once('names of the deployment', [], () =>
    variablesOf(workspace.root).flatMap(([name, text]) =>
      namesADeployment(name) && text.length >= SHORTEST_NAME ? [text] : [],
    ),
  );
}

function variablesOf(scope: Scope): [name: string, text: string][] {
  return [...scope.module.blocks.values()].flatMap(({ type, labels: [name = ''] }) => {
    const value = type === 'variable' ? select(scope.namespace('var'), name).value : undefined;
    return typeof value === 'string' ? [[name, value]] : [];
  });
}

/** Whether what the service returns has anything of this one environment in it. */
export function isOfOneEnvironment(symptom: Symptom, workspace: Workspace): boolean {
  const { before, path } = symptom.difference;
  const isForeign = (text: string, name: string): string | undefined =>
    foreignParts(text, name, symptom, workspace).length > 0 ? undefined : '';
  return codeOf(before, namesOf(path).at(-1) ?? '', isForeign) === undefined;
}

/** A value as code, with references for what is this environment's. Undefined if there is no reference for some of it. */
export function portableCode(
  value: Value,
  name: string,
  to: Destination,
  symptom: Symptom,
  workspace: Workspace,
): string | undefined {
  const { file } = to.expression;
  if (workspace.tree.isOfOneEnvironment(file.path)) return hclOf(value);
  // Another environment may run a later version, and would go back to this one.
  const hasOthers = workspace.tree.setElsewhere.size > 0 || workspace.tree.isShared(file.path);
  if (pinsVersion(symptom.verdict) && hasOthers) return undefined;
  const giverOf = (text: string): string | undefined =>
    isInModuleCode(to) && file.dialect === 'hcl' ? referenceTo(text, to.context.scope, symptom, workspace) : undefined;
  return codeOf(value, name, (text, key) => {
    const parts = foreignParts(text, key, symptom, workspace);
    return parts.length === 0 ? quoted(text) : (giverOf(text) ?? interpolated(text, parts, giverOf));
  });
}

function codeOf(
  marked: Value,
  name: string,
  ofText: (text: string, name: string) => string | undefined,
): string | undefined {
  const value = unmarked(marked);
  if (typeof value === 'string') return ofText(value, name);
  if (is(value, 'list')) {
    const items = value.items.map((item) => codeOf(item, name, ofText));
    return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
  }
  if (!is(value, 'mapping') || value.entries.size === 0) return hclOf(value);
  const entries = [...value.entries].map(([key, entry]) => [keyFor(key), codeOf(entry, key, ofText)]);
  const isWhole = entries.every(([, code]) => code !== undefined);
  return isWhole ? `{ ${entries.map((entry) => entry.join(' = ')).join(', ')} }` : undefined;
}

function interpolated(
  text: string,
  [part, ...others]: readonly string[],
  giverOf: (text: string) => string | undefined,
): string | undefined {
  if (part === undefined) return quoted(text);
  if (!text.includes(part)) return interpolated(text, others, giverOf);
  const [giver, pieces] = [giverOf(part), text.split(part).map((piece) => interpolated(piece, others, giverOf))];
  // A `$` just before an interpolation would escape it.
  if (giver === undefined || pieces.some((piece) => piece === undefined || piece.endsWith('$"'))) return undefined;
  return `"${pieces.map((piece) => piece?.slice(1, -1)).join(`\${${giver}}`)}"`;
}

function referenceTo(text: string, scope: Scope, { instance }: Symptom, workspace: Workspace): string | undefined {
  const giver = workspace.once(`givers in ${scope.prefix}`, [], () => giversIn(scope, workspace)).get(text);
  const named = giver?.block;
  // From another module, the resource itself may be reached through any call.
  const leadsBack = (block: Block): boolean =>
    block === instance.block || (scope !== instance.scope && block.type === 'module');
  const isCircular =
    named && (leadsBack(named) || argumentsWithin(named).some(({ value }) => dependsOn(value, scope, leadsBack)));
  return isCircular ? undefined : giver?.code;
}

/** One with a `count` may not be there in another workspace. */
function giversIn(scope: Scope, { plan }: Workspace): Map<string, Giver> {
  const givers = new Map<string, Giver>(variablesOf(scope).map(([name, text]) => [text, { code: `var.${name}` }]));
  const blocks = [...scope.module.blocks.values()].filter(({ type }) => type === 'data' || type === 'resource');
  for (const attribute of IDENTIFYING) {
    // Every resource has a `region` and a `project`, but only a data source is there to give them.
    for (const block of blocks.filter(
      ({ type }) => type === 'data' || !/^(?:region|project|account_id)$/.test(attribute),
    )) {
      const text = entryOf(plan.state?.get(scope.prefix + nameOf(block)) ?? null, attribute);
      if (typeof text === 'string' && !givers.has(text))
        givers.set(text, { code: `${nameOf(block)}.${attribute}`, block });
    }
  }
  return givers;
}
