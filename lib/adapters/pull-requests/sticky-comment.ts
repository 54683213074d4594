import { setTimeout } from 'node:timers/promises';
import { POSTING_ERRORS } from '../../report/errors/delivery.js';
import { hash } from '../../util/hash.js';
import type { Variables } from '../ci/job.js';
import { ApiError } from './api.js';
import { gitHubPullRequest } from './github.js';
import { gitLabMergeRequest } from './gitlab.js';
import { CannotPost, type Comment, type PullRequest } from './pull-request.js';

const MOST_TRIES = 4;
const FIRST_WAIT_SECONDS = 0.5;
/** In all. More would hold up the job for a comment that the next push writes again. */
const LONGEST_WAIT_SECONDS = 90;

/** The pull request that this job runs for. */
export function pullRequestOf(env: Variables, number: string | undefined): PullRequest {
  if (env.CI_API_V4_URL) return gitLabMergeRequest(env, number);
  if (env.GITHUB_REPOSITORY) return gitHubPullRequest(env, number);
  throw new CannotPost(POSTING_ERRORS.noHost);
}

/** Keeps one comment for each stack up to date. `render` is given the number of characters that it may use. */
export async function keepComment(
  pullRequest: PullRequest,
  stack: string,
  render: (mostCharacters: number) => string,
): Promise<void> {
  // A hash, since a name may hold `-->`.
  const marker = `<!-- driftwatch review ${hash(stack, 16, 'hex')} -->`;
  const body = `${marker}\n${render(pullRequest.mostCharacters - marker.length - 1)}`;
  let waited = 0;
  for (let tries = 1; ; tries++) {
    try {
      // Each try looks again: a request that seemed to fail may have added the comment.
      const existing = await findOwn(pullRequest, marker);
      if (!existing) await pullRequest.add(body);
      else if (existing.body.trim() !== body.trim()) await pullRequest.edit(existing.id, body);
      return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const wait = error.retryAfterSeconds ?? FIRST_WAIT_SECONDS * 2 ** (tries - 1);
      const isRefused = !error.isPassing && [401, 403, 404].includes(error.status);
      if (isRefused) throw new CannotPost(`${error.message}. ${pullRequest.permission}`);
      waited += wait;
      if (!error.isPassing || tries === MOST_TRIES || waited > LONGEST_WAIT_SECONDS)
        throw new CannotPost(error.message);
      await setTimeout(wait * 1000);
    }
  }
}

/** By its author too: anyone can write the marker, and a reply that quotes the comment holds it. */
async function findOwn(pullRequest: PullRequest, marker: string): Promise<Comment | undefined> {
  const self = await pullRequest.author();
  for await (const comment of pullRequest.comments())
    if (comment.author === self && comment.body.startsWith(marker)) return comment;
  return undefined;
}
