import { json, serve } from './http.js';

export const WEBHOOK_PATH = '/services/T000/B000/webhook-secret';
export const BOT_TOKEN = 'test-bot-token';

/** The first of Slack's documented limits that a message breaks. */
function faultIn({ text, blocks = [] }, mostText) {
  if (!text && blocks.length === 0) return 'no_text';
  if (text.length > mostText) return 'msg_too_long';
  if (JSON.stringify(blocks).length > 13_000) return 'msg_blocks_too_long';
  const fits = (object) => object.text.length >= 1 && object.text.length <= 3000;
  const isValid = (block) => {
    if (block.type === 'section') return fits(block.text);
    if (block.type === 'context') return block.elements.length <= 10 && block.elements.every(fits);
    return (
      block.type === 'actions' &&
      block.elements.length <= 25 &&
      block.elements.every(({ value }) => value.length <= 2000)
    );
  };
  return blocks.length <= 50 && blocks.every(isValid) ? undefined : 'invalid_blocks';
}

/** A Slack with one webhook and one bot. Set `trouble` to a function whose answer, if any, takes the place of Slack's. */
export async function startSlack(listen = serve) {
  const slack = { messages: [], attempts: 0, trouble: undefined };

  function webhook(message) {
    if (faultIn(message, 40_000)) return { status: 400, body: 'invalid_payload' };
    slack.messages.push(message);
    return { body: 'ok' };
  }

  function api(method, { headers, body }) {
    const message = Object.fromEntries(new URLSearchParams(body.toString()));
    message.blocks = JSON.parse(message.blocks);
    const existing = slack.messages.find(({ ts }) => ts === message.ts);
    const isEdit = method === 'chat.update';
    const error =
      (headers.authorization !== `Bearer ${BOT_TOKEN}` && 'invalid_auth') ||
      (!(isEdit ? ['C123'] : ['C123', '#drift']).includes(message.channel) && 'channel_not_found') ||
      (isEdit && !existing && 'message_not_found') ||
      faultIn(message, isEdit ? 4000 : 40_000);
    if (error) return json({ ok: false, error });
    const ts = message.ts ?? `1700000000.${String(slack.attempts).padStart(5, '0')}0`;
    if (isEdit) Object.assign(existing, message, { edited: true });
    else slack.messages.push({ ...message, ts });
    return json({ ok: true, channel: 'C123', ts });
  }

  const answer = (request) => {
    if (request.url.startsWith('/api/')) return api(request.url.slice('/api/'.length), request);
    return request.url === WEBHOOK_PATH ? webhook(JSON.parse(request.body)) : { status: 404, body: 'no_service' };
  };
  const { url, close } = await listen(async (request) => {
    slack.attempts++;
    return (await slack.trouble?.(() => answer(request))) ?? answer(request);
  });
  return Object.assign(slack, { webhookUrl: url + WEBHOOK_PATH, apiUrl: `${url}/api/`, close });
}

export const textObjectsIn = ({ blocks }) =>
  blocks.flatMap((block) => (block.type === 'section' ? [block.text] : block.type === 'context' ? block.elements : []));
export const slackText = (message) =>
  textObjectsIn(message)
    .map(({ text }) => text)
    .join('\n');
