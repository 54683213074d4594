# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: order, types: [newrelic_obfuscation_rule], paths: [action], source: https://github.com/newrelic/terraform-provider-newrelic/blob/HEAD/website/docs/r/obfuscation_rule.html.markdown, matters: true}
