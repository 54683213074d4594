import { setTimeout } from 'node:timers/promises';
import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError } from '@slack/web-api';
import { IncomingWebhookHTTPError } from '@slack/webhook';
import { DELIVERY_ERRORS, HTTP_ERRORS } from '../../report/errors/delivery.js';
import { DeliveryError } from '../../service/ports.js';

export const TIMEOUT_MS = 10_000;

/** A longer wait is left to the queue, which costs nothing while it waits. */
const LONGEST_WAIT_SECONDS = 5;
const MOST_WAITS = 3;
const PASSING =
  /^(?:rate_?limited|internal_error|fatal_error|service_unavailable|request_timeout|accesslimited|org_login_required)$/;

const rateLimited = (retryAfterSeconds: number): DeliveryError =>
  new DeliveryError(HTTP_ERRORS.rateLimited('Slack', 'messages'), { retryAfterSeconds: retryAfterSeconds || 1 });

/** A proxy's sign-in page has the status 200 too. Only Slack's own acknowledgement is a delivery. */
export const notFromSlack = (): DeliveryError => new DeliveryError(DELIVERY_ERRORS.notFromSlack);

const SLACK_CODE = /^\w{1,60}$/;

/** Slack's webhook client drops the headers of an answer, so a 429 is caught on its way there. */
export const fetchHeedingRateLimits: typeof fetch = async (input, init) => {
  const response = await fetch(input, init);
  if (response.status !== 429) return response;
  await response.body?.cancel();
  throw rateLimited(Number(response.headers.get('retry-after')));
};

/** Only a status and Slack's own code are passed on: anything else might quote the URL or the token. */
function toDeliveryError(error: unknown): DeliveryError {
  const cause = (error as { original?: unknown }).original ?? error;
  if (cause instanceof DeliveryError) return cause;
  if (error instanceof WebAPIRateLimitedError) return rateLimited(error.retryAfter);
  if (error instanceof WebAPIPlatformError) {
    // The client gives an answer that is not JSON as the error's code.
    if (!SLACK_CODE.test(error.data.error ?? '')) return notFromSlack();
    return new DeliveryError(DELIVERY_ERRORS.slackRefused(error.data.error), {
      lasting: !PASSING.test(error.data.error),
    });
  }
  if (error instanceof IncomingWebhookHTTPError || error instanceof WebAPIHTTPError) {
    const code = SLACK_CODE.exec(String(error.body ?? ''))?.[0];
    return new DeliveryError(HTTP_ERRORS.answered('Slack', error.statusCode, code), {
      lasting: error.statusCode < 500 && error.statusCode !== 408,
    });
  }
  return new DeliveryError(HTTP_ERRORS.unreachable('Slack', cause as Error));
}

/** Sends again only after a 429, which is known not to have posted. */
export async function withSlackRetries<Result>(send: () => Promise<Result>): Promise<Result> {
  for (let waits = 0; ; waits++) {
    try {
      return await send();
    } catch (error) {
      const failure = toDeliveryError(error);
      const wait = failure.retryAfterSeconds;
      if (wait === undefined || wait > LONGEST_WAIT_SECONDS || waits === MOST_WAITS) throw failure;
      await setTimeout(wait * 1000);
    }
  }
}
