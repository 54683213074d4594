export interface Comment {
  readonly id: number;
  readonly author: string | undefined;
  readonly body: string;
}

/** The most that both GitHub and GitLab give on one page. */
export const PAGE_SIZE = 100;

/** The comments of one pull request, or of one merge request. Each method throws an `ApiError` if it fails. */
export interface PullRequest {
  /** The longest comment that it takes, in characters. */
  readonly mostCharacters: number;
  /** What the token must be allowed, for a message about one that is not. */
  readonly permission: string;
  /** The name that this token's comments appear under. */
  author(): Promise<string>;
  /** Oldest first. A page is asked for only when it is needed. */
  comments(): AsyncIterable<Comment>;
  add(body: string): Promise<unknown>;
  edit(id: number, body: string): Promise<unknown>;
}

/** The job does not say which pull request it is for, or has no token. The message says what is missing. */
export class CannotPost extends Error {
  override readonly name = 'CannotPost';
}
