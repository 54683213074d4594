/** Of finding a deployment and asking it. */
export const DEPLOYMENT_ERRORS = {
  /** With no cause, the CloudFormation stack is there, and is not ours. */
  unusable: (stackName: string, cause = 'it has no DriftWatch construct'): string =>
    `The deployment ${stackName} cannot be used: ${cause}. Name the CloudFormation stack with --deployment, check AWS_PROFILE and AWS_REGION, or use --state DIR for a local scan.`,
  otherVersion:
    'The deployment is of another version than this CLI. Deploy this version, or use the CLI of the deployed one.',
  noAnswer:
    'The deployment did not answer in time. Check that it is of a release that has `review`, and that this role has `grantReview` for the stack; if plans are queuing, give a longer --wait.',
  emptySecret: (id: string): string => `The secret ${id} holds no text`,
} as const;
