import type { ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Picture } from '../../../ui/picture.tsx';
import { Uploader } from '../ui/uploader.tsx';
import { FieldGroup } from './field-group.tsx';
import styles from './settings.module.css';

interface MediaChoiceProps {
  label: string;
  /** The picture that shows while there is no upload. Leave it out to choose a sound. */
  builtIn?: string;
  url: string | null;
  onChange: (url: string | null) => void;
}

function Preview({ label, builtIn, url }: MediaChoiceProps): ReactNode {
  if (!builtIn) {
    return url ? (
      <audio controls src={url} aria-label={label} />
    ) : (
      <p className="quiet">The built-in sound plays.</p>
    );
  }
  return (
    <div className={styles.pictures}>
      <div className={styles.picture}>
        <Picture url={url ?? builtIn} alt={url ? 'Your upload' : 'The built-in picture'} />
      </div>
    </div>
  );
}

/** One picture or sound of the site: the owner's upload, or the built-in one. */
export function MediaChoice(props: MediaChoiceProps): ReactNode {
  const { label, builtIn, url, onChange } = props;
  return (
    <FieldGroup label={label}>
      <Preview {...props} />
      <div className={styles.buttons}>
        <Uploader
          label={builtIn ? 'Upload a picture' : 'Upload a sound'}
          kind={builtIn ? 'pictures' : 'sounds'}
          onUploaded={(uploaded) => onChange(uploaded.url)}
        />
        {url && (
          <Button tone="stone" size="small" onClick={() => onChange(null)}>
            Use the built-in one
          </Button>
        )}
      </div>
    </FieldGroup>
  );
}
