# A whole watch in one job: on a pipeline schedule, plans every stack, and tells Slack what is new.
# Set AWS_ROLE_ARN, DRIFTWATCH_SLACK_WEBHOOK_URL and TERRAFORM_IMAGE (with Terraform and Node) as CI/CD variables.
# The history lies in the cache, so runners must share that. With a deployment, put --push in place of --state.
check:
  image: $TERRAFORM_IMAGE
  resource_group: driftwatch-check
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  variables:
    AWS_REGION: eu-west-1
  id_tokens:
    AWS_TOKEN: { aud: sts.amazonaws.com }
  cache:
    key: driftwatch
    paths: [.driftwatch]
    # A stack that cannot be planned fails the job. What was told of the others must still be kept.
    when: always
  script:
    - export AWS_WEB_IDENTITY_TOKEN_FILE="$(mktemp)"
    - printf %s "$AWS_TOKEN" > "$AWS_WEB_IDENTITY_TOKEN_FILE"
    # `npm pack` in a clone of driftwatch makes this file.
    - npm install --global --ignore-scripts ./tools/driftwatch.tgz
    - driftwatch check --state .driftwatch
