# Each week, opens or updates one pull request with the safe patches for all stacks.
# In the repository's settings, let GitHub Actions create pull requests.
name: driftwatch fix

on:
  schedule:
    - cron: "43 5 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  id-token: write
  pull-requests: write

concurrency: driftwatch-fix

jobs:
  fix:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      BRANCH: driftwatch/fixes
    steps:
      - uses: actions/checkout@v7
      # The role needs to plan the stacks.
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
      # With a deployment, add --history: it then also patches what is known to have come back after an apply.
      - name: Write the safe patches, and plan them
        run: driftwatch check --write --json > "$RUNNER_TEMP/check.json"
      # A stack that cannot be planned fails the job, but holds back only the patches that it can read.
      - name: Open the pull request
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          jq -r '.causes[] | select(any(.patches[]; .written))
            | "- \(.source.file):\(.source.line), in \(.stacks | join(", ")): \(.why)"' \
            "$RUNNER_TEMP/check.json" > "$RUNNER_TEMP/body.md"
          if [ ! -s "$RUNNER_TEMP/body.md" ]; then exit 0; fi

          title="End the diffs that keep coming back"
          git switch -c "$BRANCH"
          jq -r '.causes[].patches[] | select(.written) | .files[]' "$RUNNER_TEMP/check.json" | git add --pathspec-from-file=-
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "$title"
          git push --force origin "$BRANCH"
          if [ "$(gh pr list --head "$BRANCH" --json number --jq length)" = 0 ]; then
            gh pr create --head "$BRANCH" --title "$title" --body-file "$RUNNER_TEMP/body.md"
          else
            gh pr edit "$BRANCH" --body-file "$RUNNER_TEMP/body.md"
          fi
