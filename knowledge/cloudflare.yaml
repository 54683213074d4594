# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: order
  types: [cloudflare_ruleset]
  paths: [rules]
  matters: true
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/2341

- kind: spelling
  types: [cloudflare_dns_record, cloudflare_record]
  paths: [name]
  spellings: [case, trailing-dot]
  ignored: true
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/154

- kind: quirk
  types: [cloudflare_dns_record, cloudflare_record]
  paths: [content, value]
  cause: value-format
  shape: edit
  why: Cloudflare drops the dot at the end of a host name.
  fix: If the host name ends in a dot, leave that off, for example with `trimsuffix()`.
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/7286

- kind: quirk
  types: [cloudflare_dns_record]
  paths: [name]
  cause: identifier-form
  shape: edit
  why: Cloudflare returns the full name of a record, where the configuration gives a short name or @.
  fix: Write the full name, with the zone.
  remedy: { kind: write-as-returned }
  since: 5.3.0
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/5498

- kind: quirk
  types: [cloudflare_record]
  paths: [data.name]
  cause: identifier-form
  shape: edit
  why: Cloudflare returns the full name in the data of an SRV record.
  fix: Write the full name, with the zone.
  remedy: { kind: write-as-returned }
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/2681

- kind: quirk
  types: [cloudflare_dns_record]
  paths: [settings, meta, modified_on, created_on, "*_modified_on"]
  cause: computed-unknown
  why: Version 5 of the provider plans values that the API leaves out, which turns the read-only ones unknown.
  fix: Upgrade to the newest 5.x provider, and write the full name of the record.
  since: 5.0.0
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/5517

- kind: quirk
  types: [cloudflare_zero_trust_gateway_policy]
  paths: [created_at, updated_at]
  cause: computed-unknown
  why: The provider does not carry the read-only attributes of a policy over from the state.
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/7106

- kind: quirk
  types: [cloudflare_page_rule]
  paths: [priority]
  cause: not-persisted
  shape: edit
  why: Cloudflare renumbers page rules as they are created.
  fix: Number the rules from 1 with no gaps, in the order that they have now, and chain them with `depends_on`.
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/1479

- kind: meaningful-empty
  types: [cloudflare_ruleset]
  paths: [rules.action_parameters, rules.logging]
  source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/2164

# The provider has since made it a set.
- kind: order
  types: [cloudflare_zero_trust_access_ai_controls_mcp_portal]
  paths: [servers]
  matters: false
  source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/099fc248c2

- kind: default
  types: [cloudflare_dns_record]
  paths: [settings.flatten_cname, settings.ipv4_only, settings.ipv6_only]
  values: ["false"]
  source: https://github.com/cloudflare/terraform-provider-cloudflare/blob/main/docs/resources/dns_record.md

- kind: quirk
  types: [cloudflare_dns_record]
  paths: [name]
  cause: identifier-form
  rewrites: [["@", "*"]]
  why: Cloudflare returns the name of the zone for `@`.
  fix: Write the full name of the zone in place of `@`.
  source: https://github.com/cloudflare/terraform-provider-cloudflare/blob/main/internal/services/dns_record/custom.go
