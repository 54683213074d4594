# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [gitlab_group], paths: [ip_restriction_ranges], version: 18.8.0, symptom: order, source: https://gitlab.com/gitlab-org/terraform-provider-gitlab/-/commit/af42fe4fcc519d74e7b8e2e497c80f08d9433990}
- {kind: release, types: [gitlab_user], paths: [skip_confirmation], version: 3.20.0, symptom: spurious, source: https://gitlab.com/gitlab-org/terraform-provider-gitlab/-/merge_requests/1339}
