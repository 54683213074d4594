# yaml-language-server: $schema=../docs/knowledge.schema.json

- kind: order
  types: [helm_release]
  paths: [values, set_list.value]
  matters: true
  source: https://github.com/helm/helm/blob/main/pkg/cli/values/options.go

- kind: meaningful-empty
  types: [helm_release]
  paths: [wait, render_subchart_notes]
  source: https://github.com/hashicorp/terraform-provider-helm/blob/main/docs/resources/release.md

# An empty value overrides the default of the chart, and null removes it.
- kind: meaningful-empty
  types: [helm_release]
  paths: [values, set.value, set_list.value]
  source: https://github.com/helm/helm/blob/main/pkg/cli/values/options.go

- kind: quirk
  types: [helm_release]
  paths: [metadata]
  cause: computed-unknown
  why: >-
    The provider recomputes metadata whenever version differs, as text, from the version of the chart: a range does, and
    so does a missing leading v.
  fix: Pin `version` to exactly the version of the chart that is installed, as the chart itself writes it.
  since: 2.10.0
  source: https://github.com/hashicorp/terraform-provider-helm/issues/1150

- kind: quirk
  types: [helm_release]
  paths: [repository]
  cause: not-persisted
  shape: set
  why: Helm does not record the repository of a release, so an import leaves it out.
  fix: Apply once to record it in the state.
  source: https://github.com/hashicorp/terraform-provider-helm/blob/main/docs/resources/release.md

- kind: quirk
  types: [helm_release]
  paths: [set_sensitive]
  cause: volatile-input
  shape: edit
  why: A value made with bcrypt() gets a new salt on every plan.
  fix: "If the value is such a hash, keep the password and hash it only once: pass the hash in as a sensitive variable."
  source: https://github.com/hashicorp/terraform-provider-helm/issues/1528

- kind: quirk
  types: [helm_release]
  paths: [repository_password]
  cause: volatile-input
  conditional: true
  why: A registry's token, such as ECR's, is a new one in every plan.
  fix: >-
    Log in with the provider's `registry` block (`registries` from version 3), which is not kept in the state, and leave
    the user and the password out here. A public chart needs neither. Ignoring the password would keep one that expires.
  remedy: { kind: log-in-at-provider }
  source: https://github.com/aws-ia/terraform-aws-eks-blueprints/issues/1686
