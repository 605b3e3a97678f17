import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Request, Response } from 'express';
import multer from 'multer';
import type { UploadRules } from '../contract/routes/route.ts';
import type { Deps } from './deps.ts';
import { ShopError } from './errors.ts';

export interface UploadedFile {
  /** Safe as the last part of a key in the file store. */
  name: string;
  /** Where it is until the request ends. Uploads that wait their turn must not wait in memory. */
  path: string;
}

/** Room for boundaries, headers and a few short text fields. */
const ENVELOPE_BYTES = 32 * 1024;
const TEXT_LIMITS = { fields: 10, fieldSize: 2048, fieldNestingDepth: 0, parts: 11 };
const MAX_STEM_BYTES = 200;
/** Controls, and the marks that can make "gnp.exe" read as "exe.png". */
const INVISIBLE = /[\p{Cc}\p{Surrogate}\p{Bidi_Control}]/gu;

export function safeFileName(given: string): string {
  const base = given.split(/[/\\]/).at(-1) ?? '';
  const name = base.replace(INVISIBLE, '').trim();
  const extension = /\.[a-z\d]{1,10}$/i.exec(name)?.[0] ?? '';
  const stem = name.slice(0, name.length - extension.length).replace(/^[\s.]+/, '');
  // Stops before a character that would not fit whole.
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_STEM_BYTES));
  return (stem.slice(0, read) || 'file') + extension;
}

/**
 * Reads a multipart request of one file to `target`, and its text fields into `req.body`.
 * Unless the disk fails, it fails only with a 4xx `ShopError`.
 */
function receiveFile(
  req: Request,
  res: Response,
  rules: UploadRules,
  target: string,
): Promise<UploadedFile> {
  const { maxBytes } = rules;
  const tooLarge = new ShopError('TOO_LARGE', rules.tooLarge);
  const maxBodyBytes = maxBytes + ENVELOPE_BYTES;
  if (Number(req.get('content-length')) > maxBodyBytes) return Promise.reject(tooLarge);

  const read = multer({
    limits: { ...TEXT_LIMITS, files: 1, fileSize: maxBytes },
    defParamCharset: 'utf8',
    storage: multer.diskStorage({
      destination: (_req, _file, use) => use(null, path.dirname(target)),
      filename: (_req, _file, use) => use(null, path.basename(target)),
    }),
  }).single('file');

  return new Promise((resolve, reject) => {
    void read(req, res, (error?: unknown) => {
      if (error instanceof multer.MulterError && error.code === 'LIMIT_FILE_SIZE') {
        reject(tooLarge);
      } else if (error instanceof Error && 'syscall' in error) {
        reject(error);
      } else if (error || !req.file) {
        const reason = error instanceof Error ? ` (${error.message})` : '';
        reject(new ShopError('BAD_INPUT', `Send one file in the form field "file"${reason}`));
      } else {
        resolve({ name: safeFileName(req.file.originalname), path: target });
      }
    });
    // Multer reports a fault only when the body ends, and one of unknown length may never end.
    let received = 0;
    req.on('data', (chunk: Buffer) => {
      received += chunk.length;
      if (received > maxBodyBytes) reject(tooLarge);
    });
  });
}

export async function withUpload<Result>(
  { deps, req, res }: { deps: Deps; req: Request; res: Response },
  rules: UploadRules,
  use: (file: UploadedFile) => Result,
): Promise<Awaited<Result>> {
  // A store that is failing says so in its own words, when the file is put there.
  const folder = await deps.storage.scratchFolder().catch(() => tmpdir());
  const target = path.join(folder, `upload-${randomUUID()}`);
  try {
    return await use(await receiveFile(req, res, rules, target));
  } finally {
    await rm(target, { force: true });
  }
}
