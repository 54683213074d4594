import { POSTING_ERRORS } from '../../report/errors/delivery.js';
import type { Variables } from '../ci/job.js';
import { jsonApi } from './api.js';
import { CannotPost, PAGE_SIZE, type PullRequest } from './pull-request.js';

interface Note {
  readonly id: number;
  readonly body: string;
  readonly author?: { readonly username: string };
}

export function gitLabMergeRequest(env: Variables, given: string | undefined): PullRequest {
  const [token, number] = [env.GITLAB_TOKEN, given ?? env.CI_MERGE_REQUEST_IID];
  if (!number) throw new CannotPost(POSTING_ERRORS.gitlab.noRequest);
  if (!token) throw new CannotPost(POSTING_ERRORS.gitlab.noToken);
  const api = jsonApi('GitLab', env.CI_API_V4_URL ?? '', token.trim());
  // A fork's pipeline runs in the fork, and its merge request lives in the parent.
  const project = encodeURIComponent(env.CI_MERGE_REQUEST_PROJECT_ID ?? env.CI_PROJECT_ID ?? '');
  const notes = `/projects/${project}/merge_requests/${number}/notes`;
  return {
    mostCharacters: 1_000_000,
    permission: POSTING_ERRORS.gitlab.permission,
    author: async () => (await api<{ username: string }>('GET', '/user')).answer.username,
    async *comments() {
      // GitLab cuts a page first, and then drops the notes that the token may not read. A short page need not be the last.
      for (let page = 1; page > 0; ) {
        const path: string = `${notes}?sort=asc&per_page=${PAGE_SIZE}&page=${page}`;
        const { answer, headers } = await api<Note[]>('GET', path);
        yield* answer.map(({ id, author, body }) => ({ id, author: author?.username, body }));
        page = Number(headers.get('x-next-page') ?? (answer.length > 0 ? page + 1 : 0));
      }
    },
    add: (body) => api('POST', notes, { body }),
    edit: (id, body) => api('PUT', `${notes}/${id}`, { body }),
  };
}
