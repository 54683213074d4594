# yaml-language-server: $schema=../docs/knowledge.schema.json

# As in a zone file, a target without its dot is relative to the zone.
- kind: spelling
  types: [ovh_domain_zone_record]
  paths: [target]
  spellings: [trailing-dot]
  ignored: false
  source: https://github.com/ovh/terraform-provider-ovh/issues/252

- kind: spelling
  types: [hetznerdns_record]
  paths: [value]
  spellings: [trailing-dot]
  ignored: false
  source: https://github.com/ansible-collections/community.dns/pull/149
