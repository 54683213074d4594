import { encodingOf } from '../../util/text.js';
import { Refusal } from '../refusal.js';
import { type Bytes, peek } from './peek.js';

const SNIFF_BYTES = 512;

export const isZip = (head: Buffer): boolean => head.toString('latin1', 0, 4) === 'PK\x03\x04';

/** The text of a file as UTF-8. A byte order mark stays, and is dropped with the other wrappings of a line. */
export async function asUtf8(source: Bytes): Promise<Bytes> {
  const peeked = await peek(source, SNIFF_BYTES);
  const head = peeked.head.subarray(0, SNIFF_BYTES);
  if (isZip(head)) throw new Refusal({ reason: 'binary', holdsPlan: head.includes('tfplan') });
  const encoding = encodingOf(head);
  if (encoding !== 'utf-8') return transcode(peeked.all, encoding);
  if (head.filter((byte) => byte < 0x07).length > head.length / 50)
    throw new Refusal({ reason: 'not-a-plan', but: 'binary-data' });
  return peeked.all;
}

async function* transcode(source: Bytes, encoding: string): Bytes {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of source) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
