# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [pagerduty_schedule], paths: [start], version: 1.9.8, symptom: spurious, source: https://github.com/PagerDuty/terraform-provider-pagerduty/pull/343}
- {kind: release, types: [pagerduty_maintenance_window], paths: [start_time], version: 1.3.0, symptom: spurious, source: https://github.com/PagerDuty/terraform-provider-pagerduty/issues/116}
- {kind: release, types: [pagerduty_schedule], paths: [start, rotation_virtual_start, end], version: 0.1.1, symptom: spurious, source: https://github.com/PagerDuty/terraform-provider-pagerduty/issues/4}
