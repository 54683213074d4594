# Plans each night, and applies each push to main. No step of driftwatch's can stop a release.
name: terraform

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 5 * * *"

permissions:
  contents: read
  id-token: write

concurrency: terraform-prod-network

jobs:
  network:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
        working-directory: prod/network
    env:
      STACK: prod/network
      DRIFTWATCH_BUCKET: ${{ vars.DRIFTWATCH_BUCKET }}
    steps:
      - uses: actions/checkout@v7
      - uses: aws-actions/configure-aws-credentials@v6
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: eu-west-1
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      # `npm pack` in a clone of driftwatch makes this file.
      - name: Install driftwatch
        continue-on-error: true
        timeout-minutes: 5
        working-directory: .
        run: npm install --global --ignore-scripts ./tools/driftwatch.tgz
      - run: terraform init -input=false
      - id: plan
        run: terraform plan -input=false -out=tfplan 2>&1 | tee plan.txt
      - name: Report the plan
        if: ${{ !cancelled() && steps.plan.outcome != 'skipped' }}
        continue-on-error: true
        timeout-minutes: 5
        env:
          PLAN: ${{ steps.plan.outcome == 'success' && 'tfplan' || 'plan.txt' }}
        run: driftwatch push "$PLAN" --stack "$STACK"
      - id: apply
        if: ${{ success() && github.event_name == 'push' }}
        run: terraform apply -input=false tfplan 2>&1 | tee apply.txt
      - name: Report the apply
        if: ${{ !cancelled() && steps.apply.outcome != 'skipped' }}
        continue-on-error: true
        timeout-minutes: 5
        run: driftwatch push apply.txt --stack "$STACK"
