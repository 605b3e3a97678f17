import type { ErrorReply } from '../../../server/contract/errors.ts';
import { toApiError } from './api.ts';

/** How long an upload may make no progress. Its total time has no limit. */
const STALL_MS = 60_000;

/**
 * Posts one file to `/api` + `path`, as the form field `file`. `onProgress` gets 0 to 1.
 * Not `fetch`, which cannot report progress.
 */
export function upload<Reply>(
  path: string,
  file: File,
  onProgress: (fraction: number) => void,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    let stall: number | undefined;
    const keepWaiting = (): void => {
      clearTimeout(stall);
      stall = window.setTimeout(() => request.abort(), STALL_MS);
    };
    request.upload.onprogress = ({ loaded, total }) => {
      keepWaiting();
      if (total > 0) onProgress(loaded / total);
    };
    request.onloadend = () => {
      clearTimeout(stall);
      // The status is 0 when the network failed, and the reply null when it is not JSON.
      const { status } = request;
      const reply: unknown = request.response;
      if (status >= 200 && status < 300 && reply) resolve(reply as Reply);
      else reject(toApiError(status, (reply as ErrorReply | null) ?? {}));
    };

    const form = new FormData();
    form.set('file', file);
    request.open('POST', `/api${path}`);
    request.responseType = 'json';
    request.send(form);
    keepWaiting();
  });
}
