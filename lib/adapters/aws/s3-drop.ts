import { GetObjectCommand, PutObjectCommand, paginateListObjectsV2, type S3Client } from '@aws-sdk/client-s3';
import type { S3Event } from 'aws-lambda';
import type { Bytes } from '../../plan/bytes/peek.js';
import type { PlanSource } from '../../plan/read.js';
import { Refusal } from '../../plan/refusal.js';
import type { Upload } from '../../service/ingest/analyze.js';
import type { ReportStore } from '../../service/ports.js';
import { PLANS_PREFIX, REPORTS_PREFIX } from '../../wiring/names.js';

const GONE = new Set(['NoSuchKey', 'NoSuchVersion', 'PreconditionFailed']);
const UNAVAILABLE = new Set(['NoSuchKey', 'AccessDenied', 'KeyTooLongError']);

/** The uploads in the body of an S3 notification. The test event that S3 sends at set-up has none. */
export function uploadsIn(body: string, client: S3Client, prefix = PLANS_PREFIX): Upload[] {
  const { Records = [] } = JSON.parse(body) as Partial<S3Event>;
  return Records.flatMap(({ eventName, eventTime, s3: { bucket, object } }): Upload[] => {
    const key = decodeURIComponent(object.key.replaceAll('+', ' '));
    // The console makes an empty object for a folder.
    if (!eventName.startsWith('ObjectCreated') || !key.startsWith(prefix) || key.endsWith('/')) return [];
    const versionId = object.versionId === 'null' ? undefined : object.versionId;
    // In a bucket without versions, the ETag keeps this event from reading a later upload to the same key.
    const exactly = versionId
      ? { VersionId: versionId }
      : { IfMatch: object.eTag && `"${object.eTag.replaceAll('"', '')}"` };
    const open: Upload['open'] = async () => {
      try {
        const { Body, ContentLength, Metadata } = await client.send(
          new GetObjectCommand({ Bucket: bucket.name, Key: key, ...exactly }),
        );
        return { bytes: Body as Bytes, size: ContentLength, metadata: decodeMetadata(Metadata) };
      } catch (error) {
        throw GONE.has((error as Error).name) ? new Refusal({ reason: 'missing' }) : error;
      }
    };
    return [
      {
        path: key.slice(prefix.length),
        version: versionId ?? object.sequencer ?? eventTime,
        uploaded: Date.parse(eventTime),
        open,
        openBeside: (name) => openOptional(client, bucket.name, key.slice(0, key.lastIndexOf('/') + 1) + name),
      },
    ];
  });
}

/** A plan can be diagnosed without such a file, so one that cannot be had is the same as none. */
async function openOptional(client: S3Client, bucket: string, key: string): Promise<PlanSource | undefined> {
  try {
    const { Body, ContentLength } = await client.send(new GetObjectCommand({ Bucket: bucket, Key: key }));
    return { bytes: Body as Bytes, size: ContentLength };
  } catch (error) {
    if (UNAVAILABLE.has((error as Error).name)) return undefined;
    throw error;
  }
}

/** Headers are ASCII, so S3 and `push` write other text as RFC 2047 words. */
const decodeMetadata = (metadata: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries(
    Object.entries(metadata).map(([name, value]) => [
      name,
      value.replace(/=\?UTF-8\?([BQ])\?([^?\s]*)\?=\s*/gi, (_, form, word) => bytesOf(form, word).toString()),
    ]),
  );

function bytesOf(form: string, word: string): Buffer {
  if (form.toUpperCase() === 'B') return Buffer.from(word, 'base64');
  const byte = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return Buffer.from(word.replaceAll('_', ' ').replace(/=([\da-f]{2})/gi, byte), 'latin1');
}

export const encodeMetadata = (value: string): string =>
  /^[ -~]*$/.test(value) ? value : `=?UTF-8?B?${Buffer.from(value).toString('base64')}?=`;

/** The partitions that have a console of their own, by how their regions' names begin. */
const CONSOLE_HOSTS = [
  ['us-gov-', 'console.amazonaws-us-gov.com'],
  ['cn-', 'console.amazonaws.cn'],
  ['eusc-', 'console.amazonaws-eusc.eu'],
] as const;

const consoleHost = (region: string): string =>
  CONSOLE_HOSTS.find(([start]) => region.startsWith(start))?.[1] ?? 'console.aws.amazon.com';

export const s3ReportStore = (client: S3Client, bucket: string): ReportStore => ({
  async save(name: string, html: string): Promise<string> {
    const key = REPORTS_PREFIX + name;
    await client.send(
      new PutObjectCommand({ Bucket: bucket, Key: key, Body: html, ContentType: 'text/html; charset=utf-8' }),
    );
    // A link into the console, so that the reader's own permissions decide.
    const region = await client.config.region();
    return `https://${consoleHost(region)}/s3/object/${bucket}?${new URLSearchParams({ region, prefix: key })}`;
  },
  async savedBefore(time: number): Promise<string[]> {
    const names: string[] = [];
    for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket: bucket, Prefix: REPORTS_PREFIX }))
      for (const { Key = '', LastModified } of Contents)
        if (Number(LastModified) < time) names.push(Key.slice(REPORTS_PREFIX.length));
    return names;
  },
});
