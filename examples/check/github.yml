# A whole watch in one job: plans every stack each night, and tells Slack what is new.
# The history lies in the Actions cache, which any workflow of the repository can read. So for a public repository, or
# with a deployment, put --push in place of --state, and leave the cache out.
name: driftwatch check

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read
  id-token: write

concurrency: driftwatch-check

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      # The role needs to plan the stacks, and no more.
      - uses: aws-actions/configure-aws-credentials@v6
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: eu-west-1
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      # `npm pack` in a clone of driftwatch makes this file.
      - name: Install driftwatch
        run: npm install --global --ignore-scripts ./tools/driftwatch.tgz
      - uses: actions/cache/restore@v4
        with:
          path: .driftwatch
          key: driftwatch-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: driftwatch-
      - name: Plan every stack
        env:
          DRIFTWATCH_SLACK_WEBHOOK_URL: ${{ secrets.SLACK_WEBHOOK_URL }}
        run: driftwatch check --state .driftwatch --format markdown >> "$GITHUB_STEP_SUMMARY"
      # A stack that cannot be planned fails the job. What was told of the others must still be kept.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: .driftwatch
          key: driftwatch-${{ github.run_id }}-${{ github.run_attempt }}
