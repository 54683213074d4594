import { builtInKnowledge } from '../../../lib/knowledge/knowledge.js';
import { type AttributeSchema, schemaAt } from '../../../lib/knowledge/schema.js';
import type { PathsOf } from './attributes.js';

export const schemaOf = (type: string, path: string): AttributeSchema | undefined =>
  schemaAt({ knowledge: builtInKnowledge(), type, names: path.split('.') });

export const singular = (name: string): string => name.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');

/** The rival's required argument that names the owner: `key_vault_id` for an `azurerm_key_vault`. */
export function linkTo(owner: string, rival: string, pathsOf: PathsOf): string | undefined {
  const [link, other] = pathsOf(rival).filter((path) => {
    const noun = path.replace(/_(?:id|ids|name|arn|url|identifier)$/, '');
    return !path.includes('.') && (path === 'arn' || owner.endsWith(`_${noun}`)) && schemaOf(rival, path)?.required;
  });
  return other ? undefined : link;
}
