import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { UPLOAD_RULES } from '../../../../../server/contract/limits.ts';
import type { Upload } from '../../../../../server/contract/media.ts';
import { messageFor } from '../../../lib/api.ts';
import { upload } from '../../../lib/upload.ts';
import { FileButton } from './file-button.tsx';
import styles from './uploader.module.css';

// Naming the types makes an iPhone hand over a JPEG instead of its HEIC.
const ACCEPT = {
  pictures: 'image/jpeg,image/png,image/webp,image/gif,image/avif,image/tiff',
  sounds: '.mp3,.m4a,.ogg,.wav',
};

/** Lets a form wait for the files that are on their way. */
export const UPLOADS_KEY = ['uploads'];

interface UploaderProps {
  label: string;
  kind?: keyof typeof UPLOAD_RULES;
  multiple?: boolean;
  /** Called for each file, in the order picked. */
  onUploaded: (uploaded: Upload, file: File) => unknown;
}

interface Transfer {
  file: File;
  progress: number;
  failure?: string;
}

/** Sends files one after another, showing how far each is and why any failed. */
export function Uploader({
  label,
  kind = 'pictures',
  multiple,
  onUploaded,
}: UploaderProps): ReactNode {
  const [transfers, setTransfers] = useState<Transfer[]>([]);

  async function send(file: File): Promise<void> {
    const show = (change: Partial<Transfer>): void =>
      setTransfers((all) => all.map((one) => (one.file === file ? { ...one, ...change } : one)));
    const { maxBytes, tooLarge } = UPLOAD_RULES[kind];
    if (file.size > maxBytes) {
      show({ failure: tooLarge });
      return;
    }
    try {
      const uploaded = await upload(`POST /admin/media/${kind}`, file, (progress) =>
        show({ progress }),
      );
      await onUploaded(uploaded, file);
      setTransfers((all) => all.filter((one) => one.file !== file));
    } catch (error) {
      show({ failure: messageFor(error, 'The upload failed. Try again.') });
    }
  }

  async function sendAll(files: File[]): Promise<void> {
    const waiting = files.map((file) => ({ file, progress: 0 }));
    setTransfers((all) => [...all.filter(({ failure }) => !failure), ...waiting]);
    for (const file of files) await send(file);
  }

  const sending = useMutation({ mutationKey: UPLOADS_KEY, mutationFn: sendAll });

  return (
    <div className={styles.uploader}>
      <FileButton
        label={label}
        accept={ACCEPT[kind]}
        multiple={multiple}
        onPick={(files) => sending.mutate(files)}
      />
      {transfers.map(({ file, progress, failure }, index) =>
        failure ? (
          <p key={index} className={styles.failure} role="alert">{`${file.name}: ${failure}`}</p>
        ) : (
          <label key={index} className={styles.transfer}>
            <span>{file.name}</span>
            <progress value={progress < 1 ? progress : undefined} />
          </label>
        ),
      )}
    </div>
  );
}
