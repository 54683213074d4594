/** Why a channel did not take a message. Nothing that is passed in may hold a URL or a token. */
export const DELIVERY_ERRORS = {
  unreadableSecret: (id: string): string => `The secret ${id} cannot be read`,
  snsRefused: ({ name, message }: Pick<Error, 'name' | 'message'>): string =>
    `SNS did not take the message: ${name}: ${message}`,
  notAWebhook: 'The Slack webhook is not a URL: store the URL alone, as plain text',
  notFromSlack: "The answer was not Slack's. Check the URL, and any proxy on the way",
  slackRefused: (code: string): string => `Slack refused the message: ${code}`,
} as const;

/** The same for Slack, GitHub and GitLab. */
export const HTTP_ERRORS = {
  answered: (service: string, status: number, code = ''): string => `${service} answered ${status} ${code}`.trim(),
  rateLimited: (service: string, of: 'messages' | 'requests'): string => `${service} is limiting the rate of ${of}`,
  /** The error's message may quote a URL or a header, so only its code is passed on. */
  unreachable: (service: string, { name, cause }: Error): string =>
    `${service} could not be reached (${(cause as NodeJS.ErrnoException | undefined)?.code ?? name})`,
} as const;

/** Each completes "The comment was not posted: …". */
export const POSTING_ERRORS = {
  noHost: 'neither GITHUB_REPOSITORY nor CI_API_V4_URL is set, so this is not GitHub or GitLab',
  github: {
    noRequest: 'this run is not for a pull request. Name one with --pull-request',
    noToken: 'GITHUB_TOKEN is not set',
    permission: 'The token needs `pull-requests: write`, which one for a fork never has',
  },
  gitlab: {
    noRequest: 'this pipeline is not for a merge request. Name one with --pull-request',
    noToken: "GITLAB_TOKEN is not set, and the job's own token cannot write notes",
    permission: 'The token needs the `api` scope, and at least the Reporter role in the project',
  },
} as const;
