# yaml-language-server: $schema=../../docs/knowledge.schema.json

- {
    kind: release,
    types: [cloudflare_access_application],
    paths: [session_duration],
    version: 3.30.0,
    symptom: perpetual,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/2076,
  }
- {
    kind: release,
    types: [cloudflare_access_group],
    paths: [],
    version: 3.27.0,
    symptom: perpetual,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/1983,
  }
- {
    kind: release,
    types: [cloudflare_access_rule],
    paths: [notes],
    version: 5.19.0,
    symptom: format,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/b717f4deb9cef6a80d9ebdc736bfa8afecbc4fa6,
  }
- {
    kind: release,
    types: [cloudflare_account_member],
    paths: [status],
    version: 5.19.0,
    symptom: unset,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/841d6f9d5407b14378a2f72f6e0c9567d27bd4fb,
  }
- {
    kind: release,
    types: [cloudflare_account_token],
    paths: [policies],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6092,
  }
- {
    kind: release,
    types: [cloudflare_api_token],
    paths: [policies],
    version: 5.13.0,
    symptom: order,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6092,
  }
- {
    kind: release,
    types: [cloudflare_authenticated_origin_pulls_certificate],
    paths: [certificate],
    version: 5.17.0,
    symptom: format,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/9fa8e398f41c9c1f514d34a7fa9f1c54e312f788,
  }
- {
    kind: release,
    types: [cloudflare_certificate_pack],
    paths: [dcv_delegation_records, certificates],
    version: 5.19.0,
    symptom: empty,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/2017a43ee6c37d392fc2fbb551da8ca21718309d,
  }
- {
    kind: release,
    types: [cloudflare_client_certificate],
    paths: [csr],
    version: 5.19.0,
    symptom: format,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/a755419efaa6e32983e43c52078ed30da48802b7,
  }
- {
    kind: release,
    types: [cloudflare_custom_origin_trust_store],
    paths: [certificate],
    version: 5.19.0,
    symptom: format,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/42de890912b6293345902462e09e378dc561e742,
  }
- {
    kind: release,
    types: [cloudflare_dns_record],
    paths: [comment_modified_on],
    version: 5.10.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/b5bdee4baf0c6a30264306b23ec7aa1b89ea03da,
  }
- {
    kind: release,
    types: [cloudflare_dns_record],
    paths: [settings.ipv4_only, settings.ipv6_only],
    version: 5.19.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/3df5e03d527234fa1d9483d498a2416440031286,
  }
- {
    kind: release,
    types: [cloudflare_fallback_domain],
    paths: [domains],
    version: 3.22.0,
    symptom: order,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/1828,
  }
- {
    kind: release,
    types: [cloudflare_filter],
    paths: [description],
    version: 2.10.0,
    symptom: format,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/758,
  }
- {
    kind: release,
    types: [cloudflare_firewall_rule],
    paths: [description],
    version: 2.10.0,
    symptom: format,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/758,
  }
- {
    kind: release,
    types: [cloudflare_hyperdrive_config],
    paths: [],
    version: 5.17.0,
    symptom: perpetual,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/8755bf9d36e1b994821a3e7a4893845083023f48,
  }
- {
    kind: release,
    types: [cloudflare_load_balancer],
    paths: [],
    version: 5.9.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/3d065828d926b39d839a62c8c0db52885a536f94,
  }
- {
    kind: release,
    types: [cloudflare_load_balancer],
    paths: [steering_policy],
    version: 1.12.0,
    symptom: unset,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/214,
  }
- {
    kind: release,
    types: [cloudflare_load_balancer_monitor],
    paths: [],
    version: 5.9.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/024f015b2ea7d39861b20249703dd01e3db93525,
  }
- {
    kind: release,
    types: [cloudflare_load_balancer_pool],
    paths: [load_shedding],
    version: 5.20.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/3fc31ee817d0b4defebdacadc500d17eefcadacc,
  }
- {
    kind: release,
    types: [cloudflare_load_balancer_pool],
    paths: [origins],
    version: 5.18.0,
    symptom: perpetual,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/248c746ecb253ff07f9ec8ff966cd113bd20e6b8,
  }
- {
    kind: release,
    types: [cloudflare_notification_policy],
    paths: [mechanisms.email, mechanisms.pagerduty, mechanisms.webhooks],
    version: 5.12.0,
    symptom: order,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6316,
  }
- {
    kind: release,
    types: [cloudflare_pages_project],
    paths: [],
    version: 5.13.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6377,
  }
- {
    kind: release,
    types: [cloudflare_pages_project],
    paths: [],
    version: 5.15.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/6edffcfcf187fdc9b10b624b9a9b90aed2fb2b2e,
  }
- {
    kind: release,
    types: [cloudflare_record],
    paths: [value],
    version: 3.18.0,
    symptom: format,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/1713,
  }
- {
    kind: release,
    types: [cloudflare_workers_script],
    paths: [bindings],
    version: 5.14.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6504,
  }
- {
    kind: release,
    types: [cloudflare_workers_script],
    paths: [bindings],
    version: 5.8.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/ab9dd38462cd068e2674d48e02512dbe79c18601,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_access_identity_provider],
    paths: [],
    version: 5.19.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/421bb50fac73c0a08f14537f927daee3d8a80340,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_device_custom_profile],
    paths: [],
    version: 5.13.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6364,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_device_custom_profile],
    paths: [],
    version: 5.9.0,
    symptom: perpetual,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/2b358e677e10cdfae0cb1b1a8d555d6fc2ade0ac,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_device_custom_profile_local_domain_fallback],
    paths: [],
    version: 5.13.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6365,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_device_custom_profile_local_domain_fallback],
    paths: [],
    version: 5.9.0,
    symptom: perpetual,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/c8e790a4cd9915186ae2a7ec325ba4b78330b63d,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_dex_test],
    paths: [targeted],
    version: 5.13.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/cd81178f30e800af3345822d5eee478419d6cd14,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_dlp_predefined_profile],
    paths: [entries, enabled_entries],
    version: 5.19.0,
    symptom: perpetual,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/92dcfc0a15bb72251138c805896abb9e52a4c59f,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_gateway_policy],
    paths: [filters],
    version: 5.19.0,
    symptom: unset,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/8f52f45fa117bed9f266ab133226455dda63c95a,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_gateway_settings],
    paths: [settings.block_page],
    version: 5.19.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/b717f4deb9cef6a80d9ebdc736bfa8afecbc4fa6,
  }
- {
    kind: release,
    types: [cloudflare_zero_trust_organization],
    paths: [],
    version: 5.18.0,
    symptom: unset,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/d408f2e03277a8a16af58cac0bf1e1d56a4b3627,
  }
- {
    kind: release,
    types: [cloudflare_zone_dnssec],
    paths: [status],
    version: 5.19.0,
    symptom: spurious,
    source: https://github.com/cloudflare/terraform-provider-cloudflare/commit/b717f4deb9cef6a80d9ebdc736bfa8afecbc4fa6,
  }
