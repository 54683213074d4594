# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: order, types: [grafana_apps_rules_rulesequence_v0alpha1], paths: [spec.recording_rules], source: https://github.com/grafana/terraform-provider-grafana/blob/HEAD/docs/resources/apps_rules_rulesequence_v0alpha1.md, matters: true}
- {kind: order, types: [grafana_apps_rules_rulesequence_v0alpha1], paths: [spec.alerting_rules], source: https://github.com/grafana/terraform-provider-grafana/blob/HEAD/docs/resources/apps_rules_rulesequence_v0alpha1.md, matters: true}
