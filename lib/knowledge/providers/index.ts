import type { Fact } from '../fact.js';
import { awsAutomation } from './aws-automation.js';
import { awsDefaults } from './aws-defaults.js';
import { awsEmpty } from './aws-empty.js';
import { awsNotPersisted } from './aws-not-persisted.js';
import { awsOwners } from './aws-owners.js';
import { awsRewrites } from './aws-rewrites.js';
import { awsStateful } from './aws-stateful.js';
import { awsTags } from './aws-tags.js';
import { awsValues } from './aws-values.js';
import { awscc } from './awscc.js';
import { azureOwners } from './azure-owners.js';
import { azureQuirks } from './azure-quirks.js';
import { azureStateful } from './azure-stateful.js';
import { azureValues } from './azure-values.js';
import { cloudflare } from './cloudflare.js';
import { databases } from './databases.js';
import { datadog } from './datadog.js';
import { dnsHosts } from './dns-hosts.js';
import { github } from './github.js';
import { googleOwners } from './google-owners.js';
import { googleQuirks } from './google-quirks.js';
import { googleStateful } from './google-stateful.js';
import { googleValues } from './google-values.js';
import { helm } from './helm.js';
import { kubernetesOwners } from './kubernetes-owners.js';
import { kubernetesValues } from './kubernetes-values.js';
import { oci } from './oci.js';
import { vault } from './vault.js';

export const FACTS: readonly Fact[] = [
  ...awsAutomation,
  ...awsDefaults,
  ...awsEmpty,
  ...awsNotPersisted,
  ...awsOwners,
  ...awsRewrites,
  ...awsStateful,
  ...awsTags,
  ...awsValues,
  ...awscc,
  ...azureOwners,
  ...azureQuirks,
  ...azureStateful,
  ...azureValues,
  ...cloudflare,
  ...databases,
  ...datadog,
  ...dnsHosts,
  ...github,
  ...googleOwners,
  ...googleQuirks,
  ...googleStateful,
  ...googleValues,
  ...helm,
  ...kubernetesOwners,
  ...kubernetesValues,
  ...oci,
  ...vault,
];
