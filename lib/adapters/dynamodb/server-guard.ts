import { timingSafeEqual } from 'node:crypto';
import type { RequestListener, Server, ServerResponse } from 'node:http';
import { dirname } from 'node:path';
import { STORAGE_ERRORS } from '../../report/errors/storage.js';

/** LevelDB passes on the system's words for a failed write, and no error number. */
const OUT_OF_SPACE = /no space left|not enough space|quota exceeded|file too large/i;

export const causeOf = (error: unknown): NodeJS.ErrnoException =>
  ((error as Error).cause ?? error) as NodeJS.ErrnoException;

/** What to tell the user of an error of the disk. A full disk is named as that, whatever failed. */
export function diskErrorText(
  error: unknown,
  folder: string,
  otherwise: (folder: string, cause: string) => string,
): string {
  const { message } = causeOf(error);
  const full = OUT_OF_SPACE.exec(message)?.[0];
  return full ? STORAGE_ERRORS.diskFull(folder, full) : otherwise(folder, message);
}

/**
 * Gives dynalite two things that it lacks. Any user of the machine can reach loopback, so only a request whose path
 * is the token gets in. And where dynalite would crash on an error of the disk, requests fail with a message.
 * Returns a function to call once the server has closed.
 */
export function guardServer(server: Server, token: string, tableFolder: string | undefined): () => void {
  const [answer] = server.listeners('request') as [RequestListener];
  const waiting = new Set<ServerResponse>();
  let failure: string | undefined;
  /** dynalite may still be at work on a request that nobody waits for, even once it has closed. */
  let hasStrays = false;

  server.removeAllListeners('request').on('request', (request, response) => {
    if (!hasToken(request.url, token)) return refuse(response, 403, STORAGE_ERRORS.wrongToken);
    if (failure) return refuse(response, 400, failure);
    waiting.add(response);
    response.on('close', () => {
      waiting.delete(response);
      hasStrays ||= failure !== undefined || !response.writableFinished;
    });
    answer(request, response);
  });
  if (tableFolder === undefined) return () => {};

  // dynalite throws LevelDB's errors from a callback, where nothing else can catch them.
  const onCrash = (error: NodeJS.ErrnoException): void => {
    const isOfTheStore = error?.code?.startsWith?.('LEVEL_');
    // A write that was under way may still try to answer a request that has been refused.
    if (failure && error?.code === 'ERR_HTTP_HEADERS_SENT') return;
    if (hasStrays && error?.message === 'Database is closed') return;
    if (!isOfTheStore) {
      process.off('uncaughtException', onCrash);
      return void process.nextTick(() => {
        throw error;
      });
    }
    failure ??= diskErrorText(error, dirname(tableFolder), STORAGE_ERRORS.failed);
    for (const response of waiting) if (!response.headersSent) refuse(response, 400, failure);
  };
  process.on('uncaughtException', onCrash);
  return () => {
    if (!hasStrays) process.off('uncaughtException', onCrash);
  };
}

function hasToken(path = '', token: string): boolean {
  const given = Buffer.from(path.split('/')[1] ?? '');
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}

/** In DynamoDB's own form, so that the SDK throws an error of this name, and does not try again. */
function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'content-type': 'application/x-amz-json-1.0' });
  response.end(JSON.stringify({ __type: 'RequestError', message }));
}
