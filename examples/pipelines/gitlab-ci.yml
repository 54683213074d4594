# Set AWS_ROLE_ARN, DRIFTWATCH_BUCKET and TERRAFORM_IMAGE (with bash, Terraform and Node) as CI/CD variables.
variables:
  STACK: prod/network
  AWS_REGION: eu-west-1

.terraform:
  image: $TERRAFORM_IMAGE
  resource_group: $STACK
  id_tokens:
    AWS_TOKEN: { aud: sts.amazonaws.com }
  # A failed push ends its job with this code. The job then shows a warning, and the pipeline goes on.
  allow_failure:
    exit_codes: [75]
  before_script:
    - set -o pipefail
    - export AWS_WEB_IDENTITY_TOKEN_FILE="$(mktemp)"
    - printf %s "$AWS_TOKEN" > "$AWS_WEB_IDENTITY_TOKEN_FILE"
    # `npm pack` in a clone of driftwatch makes this file.
    - npm install --global --ignore-scripts ./tools/driftwatch.tgz || true
    - cd "$STACK"
    - terraform init -input=false

plan:
  extends: .terraform
  script:
    - |
      if ! terraform plan -input=false -out=tfplan 2>&1 | tee plan.txt; then
        driftwatch push plan.txt --stack "$STACK" || true
        exit 1
      fi
    - driftwatch push tfplan --stack "$STACK" || exit 75
  artifacts:
    paths: [$STACK/tfplan]
    when: always
    access: none

# It pushes from `script`: `after_script` is a new shell, with none of the credentials, and its failure is not shown.
apply:
  extends: .terraform
  needs: [plan]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: manual
  script:
    - |
      if ! terraform apply -input=false tfplan 2>&1 | tee apply.txt; then
        driftwatch push apply.txt --stack "$STACK" || true
        exit 1
      fi
    - driftwatch push apply.txt --stack "$STACK" || exit 75
