import { type RequestProblem, requestProblemText } from '../report/errors/requests.js';

/** A request that cannot be carried out as it was made. The message says what to do instead. */
export class RequestError extends Error {
  override readonly name = 'RequestError';
  problem?: RequestProblem;
}

export const requestError = (problem: RequestProblem): RequestError =>
  Object.assign(new RequestError(requestProblemText(problem)), { problem });
