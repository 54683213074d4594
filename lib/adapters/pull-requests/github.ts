import { POSTING_ERRORS } from '../../report/errors/delivery.js';
import { github } from '../ci/github-job.js';
import type { Variables } from '../ci/job.js';
import { type ApiError, jsonApi } from './api.js';
import { CannotPost, PAGE_SIZE, type PullRequest } from './pull-request.js';

interface IssueComment {
  readonly id: number;
  readonly body?: string;
  /** Null for an account that was deleted. */
  readonly user: { readonly login: string } | null;
}

const WORKFLOW_AUTHOR = 'github-actions[bot]';

export function gitHubPullRequest(env: Variables, given: string | undefined): PullRequest {
  const [token, number] = [env.GITHUB_TOKEN || env.GH_TOKEN, given ?? github(env).pullRequest];
  if (!number) throw new CannotPost(POSTING_ERRORS.github.noRequest);
  if (!token) throw new CannotPost(POSTING_ERRORS.github.noToken);
  const api = jsonApi('GitHub', env.GITHUB_API_URL || 'https://api.github.com', token.trim());
  const issues = `/repos/${env.GITHUB_REPOSITORY}/issues`;
  return {
    mostCharacters: 65_536,
    permission: POSTING_ERRORS.github.permission,
    author: async () =>
      env.DRIFTWATCH_COMMENT_AUTHOR ||
      api<{ login: string }>('GET', '/user').then(
        ({ answer }) => answer.login,
        // The token of a workflow is no user's, and may not ask who it is.
        (error: ApiError) => (error.status === 403 && !error.isPassing ? WORKFLOW_AUTHOR : Promise.reject(error)),
      ),
    async *comments() {
      for (let page = 1; ; page++) {
        const path = `${issues}/${number}/comments?per_page=${PAGE_SIZE}&page=${page}`;
        const { answer, headers } = await api<IssueComment[]>('GET', path);
        yield* answer.map(({ id, user, body = '' }) => ({ id, author: user?.login, body }));
        if (answer.length < PAGE_SIZE && !headers.get('link')?.includes('rel="next"')) return;
      }
    },
    add: (body) => api('POST', `${issues}/${number}/comments`, { body }),
    edit: (id, body) => api('PATCH', `${issues}/comments/${id}`, { body }),
  };
}
