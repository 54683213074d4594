import { HTTP_ERRORS } from '../../report/errors/delivery.js';

const TIMEOUT_MS = 20_000;
/** What GitHub's docs ask for where a rate limit names no time. */
const UNNAMED_WAIT_SECONDS = 60;

/** A request that GitHub or GitLab did not carry out. Its message never holds the token. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** 0 where no answer came. */
  readonly status: number;
  /** Set where the API is limiting the rate of requests. */
  readonly retryAfterSeconds?: number;

  constructor(message: string, status: number, retryAfterSeconds?: number) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  get isPassing(): boolean {
    return this.status === 0 || this.status >= 500 || this.retryAfterSeconds !== undefined;
  }
}

export type Api = <Answer>(
  method: string,
  path: string,
  body?: object,
) => Promise<{ answer: Answer; headers: Headers }>;

/** A JSON API that takes a bearer token. `name` is what errors call it. */
export const jsonApi =
  (name: string, root: string, token: string): Api =>
  async <Answer>(method: string, path: string, body?: object) => {
    try {
      const response = await fetch(root.replace(/\/$/, '') + path, {
        method,
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'user-agent': 'driftwatch' },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.ok) return { answer: (await response.json()) as Answer, headers: response.headers };
      const wait = waitAskedIn(response, await response.text());
      const problem =
        wait === undefined ? HTTP_ERRORS.answered(name, response.status) : HTTP_ERRORS.rateLimited(name, 'requests');
      throw new ApiError(problem, response.status, wait);
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError(HTTP_ERRORS.unreachable(name, error as Error), 0);
    }
  };

/** GitHub limits the rate with a 403 as well as with a 429, and may say so only in the body. */
function waitAskedIn({ status, headers }: Response, body: string): number | undefined {
  if (headers.has('retry-after')) return Number(headers.get('retry-after')) || 1;
  if (headers.get('x-ratelimit-remaining') === '0')
    return Math.max(1, Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000);
  return status === 429 || (status === 403 && /rate limit/i.test(body)) ? UNNAMED_WAIT_SECONDS : undefined;
}
