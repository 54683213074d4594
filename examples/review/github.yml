name: Review the plan
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  id-token: write
  pull-requests: write

jobs:
  plan:
    runs-on: ubuntu-latest
    env:
      # A fork's pull request gets no repository variables, no secrets and no OIDC token.
      FROM_FORK: ${{ github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name != github.repository }}
    steps:
      - uses: actions/checkout@v7
        with:
          # So that the target branch is at hand, as origin/$GITHUB_BASE_REF.
          fetch-depth: 0
      # Beside what the plan needs, main's role needs `grantDrop` for the stack, and a pull request's only `grantReview`.
      - uses: aws-actions/configure-aws-credentials@v6
        if: env.FROM_FORK == 'false'
        with:
          role-to-assume: ${{ github.event_name == 'push' && vars.MAIN_ROLE || vars.PULL_REQUEST_ROLE }}
          aws-region: us-east-1
      - uses: hashicorp/setup-terraform@v4
        with:
          # The wrapper would keep the JSON, secrets and all, as an output of the step.
          terraform_wrapper: false
      - name: Plan
        working-directory: network
        run: |
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json
      # A fork cannot ask the deployment. If the stack needs credentials, its plan has failed above, and so the gate.
      - name: Plan the target branch
        if: env.FROM_FORK == 'true'
        run: |
          git worktree add --detach "$RUNNER_TEMP/target" "origin/$GITHUB_BASE_REF"
          cd "$RUNNER_TEMP/target/network"
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > "$GITHUB_WORKSPACE/network/target.json"
      # Your copy of this repository, at a commit. It runs the tools/driftwatch.tgz of your checkout.
      - uses: your-org/driftwatch@main
        with:
          working-directory: network
          plan: plan.json
          stack: prod/network
          bucket: ${{ vars.DRIFTWATCH_BUCKET }}
          baseline: ${{ env.FROM_FORK == 'true' && 'target.json' || '' }}
          fail-on: critical
