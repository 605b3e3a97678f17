import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Picture } from '../../../ui/picture.tsx';
import { MoveButtons } from '../ui/move-buttons.tsx';
import { Uploader } from '../ui/uploader.tsx';
import styles from './products.module.css';
import type { EditorPart } from './use-product-editor.ts';

export function PicturesPanel({ form, product }: EditorPart): ReactNode {
  const { pictures } = form.values;
  const readOnly = product?.source === 'square';
  return (
    <Panel title="Pictures">
      <p className="quiet">
        {readOnly
          ? 'Set in Square.'
          : 'The first is the cover. Up to 25 MB each. Alt text tells someone who cannot see a picture what it shows.'}
      </p>
      {pictures.map(({ url }, index) => {
        const name = `picture ${index + 1}`;
        const preview = product?.previews[url] ?? { url, srcSet: undefined };
        const earlierCopies = pictures.slice(0, index).filter((other) => other.url === url).length;
        return (
          <div key={`${url} ${earlierCopies}`} className={styles.picture}>
            <Picture url={preview.url} srcSet={preview.srcSet} alt="" sizes="112px" />
            <Field
              label={`Alt text for ${name}`}
              readOnly={readOnly}
              {...form.field(`pictures.${index}.alt`)}
            />
            {!readOnly && (
              <div className={styles.spread}>
                <MoveButtons
                  name={name}
                  list={pictures}
                  index={index}
                  onReorder={(list) => form.set('pictures', list)}
                />
                <IconButton
                  icon="close"
                  label={`Remove ${name}`}
                  onClick={() => form.set('pictures', pictures.toSpliced(index, 1))}
                />
              </div>
            )}
          </div>
        );
      })}
      {!readOnly && (
        <Uploader
          label="Add pictures"
          multiple
          onUploaded={({ url }) =>
            form.update((values) => ({ pictures: [...values.pictures, { url, alt: '' }] }))
          }
        />
      )}
    </Panel>
  );
}
