import { Refusal } from '../plan/refusal.js';
import { type RequestProblem, requestProblemText, type UploadProblem, uploadProblemText } from '../report/problems.js';

/** A request that cannot be carried out as it was made. The message says what to do instead. */
export class RequestError extends Error {
  override readonly name = 'RequestError';
  problem?: RequestProblem;
}

export const requestError = (problem: RequestProblem): RequestError =>
  Object.assign(new RequestError(requestProblemText(problem)), { problem });

export const uploadRefusal = (problem: UploadProblem): Refusal =>
  new Refusal(problem.reason, uploadProblemText(problem));
