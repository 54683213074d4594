# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: owner
  types: [github_repository_collaborators]
  paths: [user, team]
  cause: competing-owner
  owner: another collaborator resource for the same repository
  fix: >-
    This resource owns all collaborators of the repository. List every user and team that is meant in it. If the other
    resource is to go, use a `removed` block that has `destroy = false`: deleting it takes access away.
  source: https://github.com/integrations/terraform-provider-github/issues/3252

- kind: owner
  types: [github_team_members]
  paths: [members]
  cause: competing-owner
  owner: a github_team_membership resource
  fix: >-
    List every member here, those of the membership resources too. If one of the two is to go, use a `removed` block
    that has `destroy = false`: deleting it takes its members out.
  source: https://github.com/integrations/terraform-provider-github/blob/main/website/docs/r/team_members.html.markdown
  rivalTypes: [github_team_membership]

- kind: owner
  types: [github_repository, github_repository_topics]
  paths: [topics]
  cause: competing-owner
  owner: a second resource that sets the topics
  fix: Give both resources the same topics, or leave `topics` out of `github_repository`.
  source: https://github.com/integrations/terraform-provider-github/blob/main/website/docs/r/repository.html.markdown
  rivalTypes: [github_repository_topics]

- kind: quirk
  types: [github_team_members, github_team_membership]
  paths: [members.role, role]
  cause: not-persisted
  why: GitHub makes an owner of the organization a maintainer of each team that they join.
  fix: Give owners the role maintainer.
  source: https://github.com/integrations/terraform-provider-github/blob/main/website/docs/r/team_members.html.markdown

- kind: quirk
  types: [github_repository]
  paths:
    - allow_merge_commit
    - allow_squash_merge
    - allow_rebase_merge
    - merge_commit_title
    - merge_commit_message
    - squash_merge_commit_title
    - squash_merge_commit_message
  cause: not-persisted
  why: GitHub hides the merge settings from an app that lacks write access to contents.
  fix: >-
    If a GitHub App plans, it needs write access to contents to see them, which also lets it push. Where that is too
    much, add the settings to `ignore_changes`.
  source: https://github.com/integrations/terraform-provider-github/blob/main/website/docs/r/repository.html.markdown

- kind: quirk
  types: [github_*]
  paths: [etag]
  cause: computed-unknown
  why: The etag changes with GitHub's answer, even when no setting does.
  fix: Upgrade the provider, which hides the etag on more resources with each release.
  source: https://github.com/integrations/terraform-provider-github/issues/3291

- kind: spelling
  types:
    - github_team_members
    - github_team_membership
    - github_membership
    - github_repository_collaborator
    - github_repository_collaborators
  paths: [username, members.username, user.username]
  spellings: [case]
  ignored: true
  source: https://github.com/integrations/terraform-provider-github/issues/3533

- kind: order
  types: [github_repository, github_repository_topics]
  paths: [topics]
  matters: false
  source: https://github.com/integrations/terraform-provider-github/blob/main/website/docs/r/repository.html.markdown

- kind: meaningful-empty
  types: [github_repository]
  paths: [allow_merge_commit, allow_squash_merge, allow_rebase_merge, vulnerability_alerts]
  source: https://github.com/integrations/terraform-provider-github/blob/main/website/docs/r/repository.html.markdown

- kind: stateful
  types: [github_repository]
  source: https://github.com/integrations/terraform-provider-github/blob/main/website/docs/r/repository.html.markdown

- kind: owner
  types: [github_repository]
  paths: [pages]
  cause: external-change
  owner: a person or a workflow that sets up GitHub Pages
  fix: >-
    Applying this changes the site, or takes it down. If the site is meant to be there, declare it, or add `pages` to
    `ignore_changes`.
  remedy: { kind: ignore }
  source: https://github.com/ministryofjustice/modernisation-platform/commit/65750548f850f044c98705ae459aad161ccbaa48
