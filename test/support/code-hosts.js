import { onTestFinished } from 'vitest';
import { json, serve } from './http.js';

export const TOKEN = 'test-token-for-comments';

/** What differs between the two, by their REST references. */
const HOSTS = {
  github: {
    self: 'github-actions[bot]',
    list: '/repos/acme/infra/issues/17/comments',
    one: /^\/repos\/acme\/infra\/issues\/comments\/(\d+)$/,
    edit: 'PATCH',
    most: 65_536,
    tooLong: 422,
    pageSize: 30,
    paging: (next) => (next ? { link: `<?page=${next}>; rel="next"` } : {}),
    // The token of a workflow may not ask who it is.
    user: () => json({ message: 'Resource not accessible by integration' }, 403),
    shown: ({ id, author, body }) => ({ id, body, user: author && { login: author } }),
    env: (url) => ({
      GITHUB_API_URL: url,
      GITHUB_REPOSITORY: 'acme/infra',
      GITHUB_REF: 'refs/pull/17/merge',
      GITHUB_TOKEN: TOKEN,
    }),
  },
  gitlab: {
    self: 'project_5_bot',
    list: '/projects/5/merge_requests/17/notes',
    one: /^\/projects\/5\/merge_requests\/17\/notes\/(\d+)$/,
    edit: 'PUT',
    most: 1_000_000,
    tooLong: 400,
    pageSize: 20,
    paging: (next) => ({ 'x-next-page': next ?? '' }),
    user: () => json({ username: 'project_5_bot' }),
    shown: ({ id, author, body }) => ({ id, body, author: { username: author } }),
    env: (url) => ({ CI_API_V4_URL: url, CI_PROJECT_ID: '5', CI_MERGE_REQUEST_IID: '17', GITLAB_TOKEN: TOKEN }),
  },
};

/** One pull request on a GitHub or a GitLab. Set `trouble` to a function whose answer, if any, takes the place of the host's. */
export async function startCodeHost(name) {
  const rules = HOSTS[name];
  const host = { comments: [], readOnly: false, trouble: undefined, self: rules.self };

  function answer({ method, url, headers, body }) {
    const { pathname, searchParams } = new URL(url, 'http://host');
    if (headers.authorization !== `Bearer ${TOKEN}`) return json({ message: 'Bad credentials' }, 401);
    if (pathname === '/user') return rules.user();
    if (method === 'GET' && pathname === rules.list) {
      const size = Math.min(100, Number(searchParams.get('per_page') ?? rules.pageSize));
      const page = Number(searchParams.get('page') ?? 1);
      // GitLab drops the notes that the token may not read after it has cut the page.
      const found = host.comments.slice((page - 1) * size, page * size).filter(({ internal }) => !internal);
      const next = page * size < host.comments.length ? page + 1 : undefined;
      return { ...json(found.map(rules.shown)), headers: rules.paging(next) };
    }
    const existing =
      method === rules.edit && host.comments.find(({ id }) => String(id) === rules.one.exec(pathname)?.[1]);
    if (!existing && !(method === 'POST' && pathname === rules.list)) return json({ message: 'Not Found' }, 404);
    if (host.readOnly) return json({ message: 'Forbidden' }, 403);
    const text = JSON.parse(body).body;
    if (text.length > rules.most) return json({ message: 'Body is too long' }, rules.tooLong);
    if (existing) return json(rules.shown(Object.assign(existing, { body: text })));
    return json(rules.shown(host.add(rules.self, text)), 201);
  }

  const { url, close } = await serve((request) => host.trouble?.(request, () => answer(request)) ?? answer(request));
  onTestFinished(close);
  return Object.assign(host, {
    env: rules.env(url),
    add(author, body) {
      host.comments.push({ id: host.comments.length + 1, author, body });
      return host.comments.at(-1);
    },
  });
}
