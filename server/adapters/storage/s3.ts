import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { Readable } from 'node:stream';
import type { BucketLocationConstraint, S3 } from '@aws-sdk/client-s3';
import type { S3Config } from '../../platform/config.ts';
import { checkKey, checkSize, storageError } from './checks.ts';
import type { Storage, StoredFile } from './storage.ts';

const CONNECT_MS = 2000;
/** Of silence, not of the whole transfer. */
const IDLE_MS = 5000;
/** The one region that a request for a new bucket must not name. */
const UNNAMED_REGION = 'us-east-1';

export const isNamed = (error: unknown, ...names: string[]): boolean =>
  error instanceof Error && names.includes(error.name);

/** The SDK is slow to import, which a shop without S3 should not pay. */
export async function loadSdk({ endpoint, region, ...keys }: S3Config): Promise<S3> {
  // It warns of what its later versions will need, which is no news for an operator.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const sdk = await import('@aws-sdk/client-s3');
  const silent = (): void => undefined;
  return new sdk.S3({
    endpoint,
    region,
    credentials: { accessKeyId: keys.accessKeyId, secretAccessKey: keys.secretAccessKey },
    forcePathStyle: true,
    // Its "auto" mode would ask the cloud's metadata service.
    defaultsMode: 'standard',
    maxAttempts: 2,
    requestHandler: { connectionTimeout: CONNECT_MS, socketTimeout: IDLE_MS },
    // Many S3-compatible stores refuse the checksums that it adds by default.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    logger: { debug: silent, info: silent, warn: silent, error: silent },
  });
}

async function ensureBucket(s3: S3, { bucket: Bucket, region }: S3Config): Promise<void> {
  try {
    await s3.headBucket({ Bucket });
  } catch (error) {
    // A refusal has no reason in a HEAD reply. The call that follows gives one, or is allowed.
    if ((error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode === 403) {
      return;
    }
    if (!isNamed(error, 'NotFound')) throw error;
    const CreateBucketConfiguration =
      region !== UNNAMED_REGION
        ? { LocationConstraint: region as BucketLocationConstraint }
        : undefined;
    await s3.createBucket({ Bucket, CreateBucketConfiguration }).catch((refusal: unknown) => {
      // Another copy of the shop got there first.
      if (!isNamed(refusal, 'BucketAlreadyOwnedByYou', 'OperationAborted')) throw refusal;
    });
  }
}

/** Silence counts only while a chunk is wanted: a slow visitor is no fault of the store's. */
function patiently(body: IncomingMessage): Readable {
  function limitSilence(ms: number): void {
    // Once the body is complete, its socket may be serving another call.
    if (!body.complete) body.socket.setTimeout(ms);
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    limitSilence(IDLE_MS);
    for await (const chunk of body as AsyncIterable<Buffer>) {
      limitSilence(0);
      yield chunk;
      limitSilence(IDLE_MS);
    }
  }
  limitSilence(0);
  return Readable.from(chunks(), { objectMode: false }).once('close', () => body.destroy());
}

/** Connects at first use, so that a store that is down never holds up the start. */
export function s3Storage(config: S3Config): Storage {
  const Bucket = config.bucket;
  let sdk: Promise<S3> | undefined;
  let bucketReady: Promise<void> | undefined;

  async function call<Result>(action: string, send: (s3: S3) => Promise<Result>): Promise<Result> {
    try {
      const s3 = await (sdk ??= loadSdk(config));
      await (bucketReady ??= ensureBucket(s3, config));
      return await send(s3);
    } catch (error) {
      // The store may come back empty.
      bucketReady = undefined;
      throw storageError(`${action} in the bucket ${Bucket}`, error);
    }
  }

  async function putStream(Key: string, file: StoredFile): Promise<void> {
    // The SDK does not listen to its body, and would wait for the rest of a broken one.
    const broken = new AbortController();
    const Body = checkSize(file).on('error', (error) => broken.abort(error));
    await call('write a file', (s3) =>
      s3.putObject({ Bucket, Key, Body, ContentLength: file.size }, { abortSignal: broken.signal }),
    );
  }

  return {
    async put(key, content) {
      const Key = checkKey(key);
      if (!Buffer.isBuffer(content)) return putStream(Key, content);
      await call('write a file', (s3) => s3.putObject({ Bucket, Key, Body: content }));
    },
    async get(key) {
      const Key = checkKey(key);
      return call('read a file', async (s3) => {
        try {
          const { Body, ContentLength = 0 } = await s3.getObject({ Bucket, Key });
          return { body: patiently(Body as IncomingMessage), size: ContentLength };
        } catch (error) {
          if (isNamed(error, 'NoSuchKey')) return null;
          throw error;
        }
      });
    },
    async delete(key) {
      const Key = checkKey(key);
      await call('delete a file', (s3) => s3.deleteObject({ Bucket, Key }));
    },
    scratchFolder: () => Promise.resolve(tmpdir()),
    async *list(Prefix) {
      let ContinuationToken: string | undefined;
      do {
        const page = await call('list the files', (s3) =>
          s3.listObjectsV2({ Bucket, Prefix, ContinuationToken }),
        );
        for (const { Key } of page.Contents ?? []) if (Key && !Key.endsWith('/')) yield Key;
        ContinuationToken = page.NextContinuationToken;
      } while (ContinuationToken);
    },
  };
}
