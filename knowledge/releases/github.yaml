# yaml-language-server: $schema=../../docs/knowledge.schema.json

- { kind: release, types: [github_branch], paths: [etag], version: 6.8.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/2840 }
- { kind: release, types: [github_branch_default], paths: [etag], version: 6.8.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/2840 }
- { kind: release, types: [github_branch_protection], paths: [required_status_checks], version: 4.2.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/614 }
- { kind: release, types: [github_issue_label], paths: [etag], version: 6.8.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/2840 }
- { kind: release, types: [github_organization_role], paths: [base_role], version: 6.9.1, symptom: perpetual, source: https://github.com/integrations/terraform-provider-github/issues/3004 }
- { kind: release, types: [github_organization_ruleset], paths: [bypass_actors], version: 5.45.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/1950 }
- { kind: release, types: [github_organization_webhook], paths: [configuration.secret], version: 1.2.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/issues/134 }
- { kind: release, types: [github_repository], paths: [allow_auto_merge, allow_merge_commit, allow_rebase_merge, allow_squash_merge, delete_branch_on_merge, merge_commit_message, merge_commit_title, squash_merge_commit_message, squash_merge_commit_title], version: 5.7.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/1326 }
- { kind: release, types: [github_repository], paths: [etag], version: 6.8.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/2840 }
- { kind: release, types: [github_repository], paths: [topics], version: 1.2.1, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/issues/138 }
- { kind: release, types: [github_repository_deploy_key], paths: [key], version: 1.2.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/issues/132 }
- { kind: release, types: [github_repository_deployment_branch_policy], paths: [etag], version: 6.8.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/2840 }
- { kind: release, types: [github_repository_project], paths: [etag], version: 6.8.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/2840 }
- { kind: release, types: [github_repository_ruleset], paths: [bypass_actors], version: 5.45.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/1950 }
- { kind: release, types: [github_repository_webhook], paths: [configuration.secret], version: 1.2.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/issues/133 }
- { kind: release, types: [github_repository_webhook], paths: [etag], version: 6.8.0, symptom: spurious, source: https://github.com/integrations/terraform-provider-github/pull/2840 }
- { kind: release, types: [github_repository_ruleset], paths: [rules.required_code_scanning], version: 6.9.0, symptom: perpetual, source: https://github.com/integrations/terraform-provider-github/pull/2701 }
