# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [datadog_monitor], paths: [restricted_roles], version: 2.25.0, symptom: spurious, source: https://github.com/DataDog/terraform-provider-datadog/pull/1011}
