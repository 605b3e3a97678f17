import type { Request, Response } from 'express';
import multer from 'multer';
import type { UploadRules } from '../contract/routes/route.ts';
import { ShopError } from './errors.ts';

export interface UploadedFile {
  /** Safe as the last part of a key in the file store. */
  name: string;
  content: Buffer;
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
 * Reads a multipart request of one file into memory, and its text fields into `req.body`.
 * Fails only with a 4xx `ShopError`.
 */
export function receiveFile(
  req: Request,
  res: Response,
  rules: UploadRules,
): Promise<UploadedFile> {
  const { maxBytes } = rules;
  const tooLarge = new ShopError('TOO_LARGE', rules.tooLarge);
  const maxBodyBytes = maxBytes + ENVELOPE_BYTES;
  if (Number(req.get('content-length')) > maxBodyBytes) return Promise.reject(tooLarge);

  const read = multer({
    limits: { ...TEXT_LIMITS, files: 1, fileSize: maxBytes },
    defParamCharset: 'utf8',
  }).single('file');

  return new Promise((resolve, reject) => {
    void read(req, res, (error?: unknown) => {
      if (error instanceof multer.MulterError && error.code === 'LIMIT_FILE_SIZE') {
        reject(tooLarge);
      } else if (error || !req.file) {
        const reason = error instanceof Error ? ` (${error.message})` : '';
        reject(new ShopError('BAD_INPUT', `Send one file in the form field "file"${reason}`));
      } else {
        resolve({ name: safeFileName(req.file.originalname), content: req.file.buffer });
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
