# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: quirk
  types: [gitlab_project_protected_environment]
  paths: [deploy_access_levels, approval_rules]
  cause: not-persisted
  shape: set
  conditional: true
  why: GitLab drops, with no error, a user or group that has no access to the project.
  fix: >-
    Check that each has access to the project: until then, its rule is not in force.
  source: https://github.com/gitlabhq/terraform-provider-gitlab/blob/main/docs/resources/project_protected_environment.md
