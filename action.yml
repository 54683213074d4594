name: driftwatch
description: Drop a Terraform or OpenTofu plan with driftwatch, or on a pull request show only what that pull request changes.
branding:
  icon: repeat
  color: orange

inputs:
  plan:
    description: The saved plan, or what `terraform show -json` or `terraform plan` printed.
    required: true
  stack:
    description: The stack that it is of, such as prod/network.
    required: true
  apply-log:
    description: The log of the plan's apply, which is dropped with it.
  bucket:
    description: The drop bucket. Without one nothing is dropped, and a review needs `baseline`.
  who:
    description: With `true`, ask CloudTrail who made each change by hand. The job's role needs `cloudtrail:LookupEvents`.
  baseline:
    description: A plan of the target branch, to review against in place of the history.
  base-ref:
    description: The target branch, whose code is compared and whose settings hold. It is fetched if need be. Empty turns that off.
    default: ${{ github.base_ref || github.event.repository.default_branch }}
  fail-on:
    description: Fail a pull request on a change of its own that is of this severity or worse, or on `any`, `real`, `noise` or `returning`.
  working-directory:
    description: The root module. The paths above are relative to it.
    default: .
  package:
    description: The file that `npm pack` makes in a clone of driftwatch, as a path in your repository.
    default: tools/driftwatch.tgz
  token:
    description: "For the comment. It needs `pull-requests: write`."
    default: ${{ github.token }}

# Watching must never block a release, so a step may fail only where `fail-on` asks for a gate.
# Inputs reach the shell as variables, so that none can become a command.
runs:
  using: composite
  steps:
    # `push` and `review` are bundled whole, so nothing is installed. A copy of the action may hold its own build.
    - name: Unpack driftwatch
      id: unpack
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: |
        root=$GITHUB_ACTION_PATH
        if ! test -e "$root/dist/cli/driftwatch.cjs"; then
          root=$(mktemp -d "$RUNNER_TEMP/driftwatch.XXXXXX") && tar -xz --strip-components=1 -C "$root" < "$PACKAGE" ||
            echo '::warning title=driftwatch::Its package could not be unpacked. Run "npm ci && npm pack" in a clone of driftwatch, and commit the file as tools/driftwatch.tgz.'
        fi
        echo "cli=$root/dist/cli/driftwatch.cjs" >> "$GITHUB_OUTPUT"

    - name: Drop the plan
      # A pull request's plan counts for nothing unless it was applied, so its role need not be allowed to drop.
      if: inputs.bucket != '' && (inputs.apply-log != '' || !(github.event.pull_request || github.event.issue.pull_request))
      shell: bash
      env:
        CLI: ${{ steps.unpack.outputs.cli }}
        DIRECTORY: ${{ inputs.working-directory }}
        PLAN: ${{ inputs.plan }}
        STACK: ${{ inputs.stack }}
        APPLY_LOG: ${{ inputs.apply-log }}
        DRIFTWATCH_BUCKET: ${{ inputs.bucket }}
        WHO: ${{ inputs.who }}
      run: |
        test "$WHO" = true || WHO=
        cd "$DIRECTORY" && node "$CLI" push --stack "$STACK" ${WHO:+--who} -- "$PLAN" ${APPLY_LOG:+"$APPLY_LOG"} ||
          echo '::warning title=driftwatch::The plan was not dropped. The log of this step says why.'

    - name: Review the plan
      if: github.event.pull_request || github.event.issue.pull_request
      shell: bash
      env:
        CLI: ${{ steps.unpack.outputs.cli }}
        DIRECTORY: ${{ inputs.working-directory }}
        PLAN: ${{ inputs.plan }}
        STACK: ${{ inputs.stack }}
        BASELINE: ${{ inputs.baseline }}
        BASE: ${{ inputs.base-ref }}
        BUCKET: ${{ inputs.bucket }}
        FAIL_ON: ${{ inputs.fail-on }}
        GITHUB_TOKEN: ${{ inputs.token }}
      # A gate that could not look fails too.
      run: |
        if test -n "$BASE" && ! git -C "$DIRECTORY" rev-parse --quiet --verify "refs/remotes/origin/$BASE" > /dev/null; then
          git -C "$DIRECTORY" fetch --no-tags --depth=1 origin "+refs/heads/$BASE:refs/remotes/origin/$BASE" || true
        fi
        cd "$DIRECTORY" && node "$CLI" review --post --stack "$STACK" ${BASE:+--base-ref "origin/$BASE"} \
          ${BASELINE:+--baseline "$BASELINE"} ${BUCKET:+--bucket "$BUCKET"} ${FAIL_ON:+--fail-on "$FAIL_ON"} -- "$PLAN" && exit
        status=$?
        test -z "$FAIL_ON" || exit "$status"
        echo '::warning title=driftwatch::The plan was not reviewed. The log of this step says why.'
