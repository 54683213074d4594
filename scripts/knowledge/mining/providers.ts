/** The providers that are mined: the prefix of their resource types, and the owner of their repository on GitHub. */
export const PROVIDERS: Readonly<Record<string, string>> = {
  auth0: 'auth0',
  aws: 'hashicorp',
  azapi: 'Azure',
  azuread: 'hashicorp',
  azurerm: 'hashicorp',
  cloudflare: 'cloudflare',
  databricks: 'databricks',
  datadog: 'DataDog',
  github: 'integrations',
  gitlab: 'gitlabhq',
  google: 'hashicorp',
  grafana: 'grafana',
  helm: 'hashicorp',
  kubernetes: 'hashicorp',
  mongodbatlas: 'mongodb',
  newrelic: 'newrelic',
  okta: 'okta',
  pagerduty: 'PagerDuty',
  tfe: 'hashicorp',
  vault: 'hashicorp',
};

export const repositoryOf = (provider: string): string => `terraform-provider-${provider}`;

export const urlOf = (provider: string, file: string): string =>
  `https://github.com/${PROVIDERS[provider]}/${repositoryOf(provider)}/blob/HEAD/${file}`;
