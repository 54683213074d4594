import { providerNameOf } from '../../plan/address.js';
import { namesOf, parsePath } from '../../plan/path.js';
import type { Terms } from './subject.js';

/** Who publishes each provider on GitHub. Any other is searched for in all repositories. */
const PUBLISHERS = new Map<string, string>([
  ...'aws awscc azuread azurerm google helm kubernetes tfe vault'
    .split(' ')
    .map((name) => [name, 'hashicorp'] as const),
  ...'auth0 cloudflare databricks datadog grafana newrelic okta pagerduty'
    .split(' ')
    .map((name) => [name, name] as const),
  ['azapi', 'Azure'],
  ['github', 'integrations'],
]);

/** A search of the provider's issues for a type and an attribute. */
export function issueSearch({ type, attribute }: Terms): string {
  const provider = providerNameOf(type);
  const publisher = PUBLISHERS.get(provider);
  // Further down, a name may be a key of the user's own, which no issue has.
  const [top] = namesOf(parsePath(attribute?.path ?? ''));
  const query = [type, top].filter((word) => word && /^\w+$/.test(word)).join('+');
  return publisher
    ? `https://github.com/${publisher}/terraform-provider-${provider}/issues?q=${query}`
    : `https://github.com/search?type=issues&q=${query}`;
}
