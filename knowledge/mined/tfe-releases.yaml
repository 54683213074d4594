# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [tfe_workspace], paths: [hyok_enabled], version: 0.80.0, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-tfe/pull/2134}
