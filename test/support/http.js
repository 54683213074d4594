import { once } from 'node:events';
import { createServer, request as send } from 'node:http';

/** Serves `answer({ method, url, headers, body })`, which gives `{ status, headers, body }`, on loopback. */
export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const {
      status = 200,
      headers: sent = {},
      body = '',
    } = await answer({ method, url, headers, body: await bodyOf(request) });
    response.writeHead(status, sent).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => void server.close().closeAllConnections() };
}

/** Like `serve`, but each server takes the last one's place at one URL, for a client that outlives a test. */
export function atOneUrl() {
  let [listener, current] = [];
  return async (answer) => {
    current = answer;
    listener ??= serve((request) => current?.(request) ?? { status: 503 });
    const close = () => {
      if (current === answer) current = undefined;
    };
    return { url: (await listener).url, close };
  };
}

const bodyOf = async (message) => Buffer.concat(await message.toArray());

export async function forward(endpoint, { method, url, headers, body }) {
  const { host: _host, connection: _connection, expect: _expect, 'transfer-encoding': _coding, ...passed } = headers;
  const [response] = await once(send(endpoint + url, { method, headers: passed }).end(body), 'response');
  const { 'transfer-encoding': _chunked, connection: _closed, ...returned } = response.headers;
  return { status: response.statusCode, headers: returned, body: await bodyOf(response) };
}

export const json = (value, status = 200) => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});
