import type { Knowledge } from '../knowledge/knowledge.js';
import { factsAt } from '../knowledge/lookup.js';
import { schemaAt } from '../knowledge/schema.js';
import { documentIn } from '../plan/json/lossless.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { childrenOf, is, scalarText, type Value } from '../plan/value.js';
import { memoized } from '../util/memoize.js';
import { scriptIn } from './encoded.js';
import { SecretFinder } from './finder.js';
import { isCount, isSwitch } from './grammar.js';
import { cutLine, Mask, type MaskOptions } from './mask.js';
import { partsOf } from './parts.js';
import { looksGenerated } from './patterns.js';
import { placeOfResource } from './place.js';
import { secretsOf } from './secrets.js';

export type { Mask };

/** A marked `{}` or `["a"]` says nothing about other resources. */
const SHORTEST_DOCUMENT = 10;
/** A shorter `random_string` is the suffix of a name. */
const SHORTEST_TOKEN = 12;

/** A marked `true` or `3` says nothing about other resources either. */
const isDistinct = (secret: string): boolean =>
  !isSwitch(secret) && !isCount(secret) && (secret.length > SHORTEST_DOCUMENT || documentIn(secret) === undefined);

/** Gives each resource of a plan the mask for its values. */
export function masksFor(
  plan: Plan,
  { knowledge, ...options }: MaskOptions & { readonly knowledge: Knowledge },
): (change: ResourceChange) => Mask {
  const everywhere = { whole: new Set<string>(), finder: new SecretFinder() };
  const addMarked = memoized((secret) => {
    const parts = partsOf(secret);
    if (isDistinct(secret)) everywhere.whole.add(secret);
    for (const part of parts.telling) everywhere.finder.add(part);
    return parts;
  });
  for (const secret of plan.secrets) addMarked(secret);

  const masks = new Map<ResourceChange, Mask>();
  const maskOf = (type: string, whole: Set<string>[] = [], finders: SecretFinder[] = []): Mask =>
    new Mask(
      placeOfResource(type, (names) => ({
        schema: schemaAt({ knowledge, type, names }),
        isSecret: factsAt('secret', { knowledge, type, names }).length > 0,
      })),
      { whole: [everywhere.whole, ...whole], finders: [everywhere.finder, ...finders] },
      options,
    );
  for (const change of [...plan.changes, ...plan.drift]) {
    const { marked, named, drawn } = secretsOf(change, knowledge);
    if (!options.showValues) {
      // A name can mislead, or be made to: `AUTH_GROUPS = "AdministratorAccess"` must not hide that policy elsewhere.
      for (const secret of named) if (looksGenerated(secret)) everywhere.whole.add(secret);
      for (const secret of drawn) if (secret.length >= SHORTEST_TOKEN) addMarked(secret);
    }
    if (marked.size === 0) continue;
    const [whole, here] = [new Set(marked), new SecretFinder()];
    for (const { telling, plain } of [...marked].map(addMarked)) {
      for (const part of [...telling, ...plain]) whole.add(part);
      for (const part of plain) here.add(part);
    }
    whole.delete('');
    masks.set(change, maskOf(change.type, [whole], [here]));
  }
  const withNoOwnSecrets = memoized(maskOf);
  return (change) => masks.get(change) ?? withNoOwnSecrets(change.type);
}

/** Of the secrets from the rest of a plan, the copies that its changes hold: all that masking needs of that rest. */
export function copiedSecrets(plan: Plan): string[] {
  if (plan.secrets.length === 0) return [];
  const secrets = new Set(plan.secrets.filter(isDistinct));
  const finder = new SecretFinder();
  for (const secret of plan.secrets) for (const part of partsOf(secret).telling) finder.add(part);
  const found = new Set<string>();
  const search = (value: Value): void => {
    const text = scalarText(value);
    if (text !== undefined && secrets.has(text)) found.add(text);
    else if (text !== undefined) {
      const lines = (scriptIn(text) ?? text).split('\n').map(cutLine);
      finder.hide(lines.join('\n'), (copy) => found.add(copy));
    }
    const content = documentIn(value) ?? value;
    for (const part of [...(is(content, 'mapping') ? content.entries.keys() : []), ...childrenOf(content)])
      search(part);
  };
  for (const { before, after } of [...plan.changes, ...plan.outputs]) for (const side of [before, after]) search(side);
  return [...found];
}
