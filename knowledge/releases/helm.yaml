# yaml-language-server: $schema=../../docs/knowledge.schema.json

- { kind: release, types: [helm_release], paths: [chart], version: 1.1.1, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-helm/issues/449 }
- { kind: release, types: [helm_release], paths: [keyring, devel], version: 0.8.0, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-helm/issues/193 }
- { kind: release, types: [helm_release], paths: [set], version: 2.8.0, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-helm/issues/915 }
- { kind: release, types: [helm_release], paths: [version], version: 2.12.0, symptom: empty, source: https://github.com/hashicorp/terraform-provider-helm/issues/1246 }
- { kind: release, types: [helm_release], paths: [metadata], version: 2.10.1, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-helm/issues/1150 }
- { kind: release, types: [helm_release], paths: [metadata], version: 2.16.0, symptom: perpetual, source: https://github.com/hashicorp/terraform-provider-helm/issues/1458 }
