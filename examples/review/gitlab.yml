# Needs no deployment: the target branch is planned too. Set GITLAB_TOKEN, with the `api` scope, as a masked variable,
# and TERRAFORM_IMAGE to an image with git, Terraform and Node.
review:
  image: $TERRAFORM_IMAGE
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    STACK: prod/network
    TARGET: origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
  script:
    - npm install --global --ignore-scripts ./tools/driftwatch.tgz
    - git fetch origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/$TARGET"
    # In a work tree of its own: `init` writes the lock file, and git would then refuse to switch branches.
    - target_tree="$(mktemp -d)"
    - git worktree add --detach "$target_tree" "$TARGET"
    - cd "$target_tree/$STACK"
    - terraform init -input=false
    - terraform plan -input=false -out=tfplan
    - terraform show -json tfplan > "$target_tree/plan.json"
    - cd "$CI_PROJECT_DIR/$STACK"
    - terraform init -input=false
    - terraform plan -input=false -out=tfplan
    - driftwatch review tfplan --baseline "$target_tree/plan.json" --base-ref "$TARGET" --stack "$STACK" --post --fail-on critical
