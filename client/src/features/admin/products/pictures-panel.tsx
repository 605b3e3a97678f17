import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Picture } from '../../../ui/picture.tsx';
import { MoveButtons } from '../ui/move-buttons.tsx';
import { Uploader } from '../ui/uploader.tsx';
import styles from './products.module.css';
import type { EditorPart } from './use-product-draft.ts';

export function PicturesPanel({ draft, product }: EditorPart): ReactNode {
  const { pictures } = draft.values;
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
        const twins = pictures.slice(0, index).filter((other) => other.url === url).length;
        return (
          <div key={`${url} ${twins}`} className={styles.picture}>
            <Picture url={preview.url} srcSet={preview.srcSet} alt="" sizes="112px" />
            <Field
              label={`Alt text for ${name}`}
              readOnly={readOnly}
              {...draft.field(`pictures.${index}.alt`)}
            />
            {!readOnly && (
              <div className={styles.spread}>
                <MoveButtons
                  name={name}
                  list={pictures}
                  index={index}
                  onReorder={(list) => draft.set('pictures', list)}
                />
                <IconButton
                  icon="close"
                  label={`Remove ${name}`}
                  onClick={() => draft.set('pictures', pictures.toSpliced(index, 1))}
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
            draft.update((values) => ({
              ...values,
              pictures: [...values.pictures, { url, alt: '' }],
            }))
          }
        />
      )}
    </Panel>
  );
}
