import { typesLike } from '../../../lib/knowledge/schemas/search.js';
import type { PathsOf } from './attributes.js';
import type { Mined } from './mined.js';
import { urlOf } from './providers.js';
import { linkTo, schemaOf, singular } from './rivals.js';

/** The rivals that the names in a provider's schema give away. */
export function entriesInSchema(provider: string, pathsOf: PathsOf): Mined[] {
  const pageOf = (type: string): string =>
    urlOf(provider, `website/docs/r/${type.slice(provider.length + 1)}.html.markdown`);
  return typesLike(`${provider}_*`).flatMap((type) => {
    const names = pathsOf(type).filter((path) => !path.includes('.') && schemaOf(type, path)?.optional !== false);
    return names.flatMap((name) => rivalOf(type, name, pathsOf, pageOf));
  });
}

/** `aws_sqs_queue` has `policy`, and `aws_sqs_queue_policy` names a queue. Only a rival that is in the code counts. */
function rivalOf(owner: string, attribute: string, pathsOf: PathsOf, pageOf: (type: string) => string): Mined[] {
  const rival = [attribute, singular(attribute)].map((name) => `${owner}_${name}`).find((one) => pathsOf(one).length);
  const link = rival && linkTo(owner, rival, pathsOf);
  const schema = schemaOf(owner, attribute);
  // A word such as `version` or `endpoint` picks or reports what the other resource makes, and does not write it.
  const holdsSetting = schema?.block || attribute.endsWith('policy') || ['list', 'set'].includes(schema?.type ?? '');
  if (!rival || !link || !holdsSetting) return [];
  const entry = {
    kind: 'owner',
    types: [owner],
    paths: [attribute],
    cause: 'competing-owner',
    owner: `a separate ${rival} resource`,
    needsRival: true,
    rivalTypes: [{ type: rival, link, ownerNames: link.endsWith('_url') ? ['id', 'url'] : undefined }],
    source: pageOf(rival),
  } as const;
  return [
    {
      entry,
      quote: pathsOf(rival)
        .filter((path) => !path.includes('.'))
        .slice(0, 12)
        .join(' '),
    },
  ];
}
