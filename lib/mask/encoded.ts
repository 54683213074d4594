/** Shorter base64 is left to the rules for words: its size would say too much about a password. */
const SHORTEST_BLOB = 96;
const GZIP_IN_BASE64 = 'H4sI';

/** A search for what does not belong, since matching megabytes of what does can overflow the stack. */
function isBase64(text: string): boolean {
  const end = text.indexOf('=');
  const isPadding = end < 0 || /^={1,2}\n?$/.test(text.slice(end, end + 4));
  return text.length >= 16 && isPadding && !/[^A-Za-z\d+/=\n]/.test(text) && !/\n.{0,59}\n./.test(text);
}

/** The script or the document that a value holds in base64. One line is not enough: that may be `user:password`. */
export function scriptIn(text: string): string | undefined {
  if (!isBase64(text)) return undefined;
  const decoded = Buffer.from(text, 'base64').toString();
  const isBinary = /[^\P{Cc}\t\r\n]|\ufffd/u.test(decoded);
  return !isBinary && decoded.trim().includes('\n') ? decoded : undefined;
}

/** `base64(… 4.5 MB)`, for a value that is encoded and not understood. */
export function sizeOfBlob(text: string): string | undefined {
  const isGzip = text.startsWith(GZIP_IN_BASE64);
  // A long path or hash has only these letters too.
  const looksEncoded = text.length >= SHORTEST_BLOB && !/^(?:\/?[a-z]+\/|[\da-f]{1,128}$)/.test(text.slice(0, 200));
  if (!(isGzip || looksEncoded) || !isBase64(text)) return undefined;
  return `${isGzip ? 'base64gzip' : 'base64'}(… ${formatSize(Buffer.byteLength(text, 'base64'))})`;
}

function formatSize(bytes: number): string {
  if (bytes < 10_000) return `${bytes} bytes`;
  return bytes < 1_000_000 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}
