# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [cloudflare_zero_trust_access_ai_controls_mcp_portal], paths: [servers], version: 5.22.0, symptom: order, source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/099fc248c2}
- {kind: release, types: [cloudflare_hyperdrive_config], paths: [mtls], version: 5.17.0, symptom: format, source: https://github.com/cloudflare/terraform-provider-cloudflare/blob/HEAD/CHANGELOG.md}
