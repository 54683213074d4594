# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [newrelic_nrql_alert_condition], paths: [term.threshold_occurrences], version: 2.6.0, symptom: case, source: https://github.com/newrelic/terraform-provider-newrelic/blob/HEAD/CHANGELOG.md}
- {kind: release, types: [newrelic_nrql_alert_condition], paths: [account_id], version: 2.5.0, symptom: spurious, source: https://github.com/newrelic/terraform-provider-newrelic/blob/HEAD/CHANGELOG.md}
