# Atlantis posts what a step prints, so this needs no token. Its role needs `grantReview`.
# Start the server with `--checkout-strategy=merge`, so that the target branch is at hand, as origin/$BASE_BRANCH_NAME.
workflows:
  reviewed:
    plan:
      steps:
        - init
        - plan
        - show
        - run: >-
            driftwatch review "$SHOWFILE" --base-ref "origin/$BASE_BRANCH_NAME"
            --stack "$BASE_REPO_OWNER/$BASE_REPO_NAME/$REPO_REL_DIR/$WORKSPACE${PROJECT_NAME:+/$PROJECT_NAME}" || true
