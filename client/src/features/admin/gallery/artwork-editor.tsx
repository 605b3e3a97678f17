import type { ReactNode } from 'react';
import type { OwnedArtwork, OwnedGallery } from '../../../../../server/contract/gallery.ts';
import { artworkPath } from '../../../../../server/rules/paths.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Field, Select, TextArea } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { DraftForm } from '../ui/draft-form.tsx';
import { OfficePage } from '../ui/office-page.tsx';
import { Uploader } from '../ui/uploader.tsx';
import styles from './artwork-editor.module.css';
import { DeleteArtwork } from './delete-artwork.tsx';
import { ProductLinks } from './product-links.tsx';
import { useArtworkDraft } from './use-artwork-draft.ts';

const TAGS_IN_HINT = 15;

function tagsHint({ artworks }: OwnedGallery): string {
  const used = [...new Set(artworks.flatMap(({ tags }) => tags))].slice(0, TAGS_IN_HINT);
  return `With commas between.${used.length > 0 ? ` In use: ${used.sort().join(', ')}.` : ''}`;
}

interface ArtworkEditorProps {
  artwork: OwnedArtwork;
  gallery: OwnedGallery;
}

export function ArtworkEditor({ artwork, gallery }: ArtworkEditorProps): ReactNode {
  const draft = useArtworkDraft(artwork);
  const { picture, productIds } = draft.values;
  const actions = (
    <>
      {artwork.status === 'live' && (
        <ButtonLink tone="stone" size="small" to={artworkPath(artwork)}>
          View
        </ButtonLink>
      )}
      <DeleteArtwork artwork={artwork} />
    </>
  );
  return (
    <OfficePage
      title={artwork.title}
      back={{ to: '/admin/gallery', label: 'All the art' }}
      actions={actions}
    >
      <DraftForm draft={draft}>
        <Panel>
          <img className={styles.picture} src={picture.url} alt={artwork.picture.alt} />
          <Uploader
            label="Replace the picture"
            onUploaded={(uploaded) =>
              draft.update((values) => ({
                ...values,
                mediaId: uploaded.mediaId,
                picture: uploaded,
              }))
            }
          />
          <Field label="Title" {...draft.field('title')} />
          <TextArea label="Description" {...draft.field('description')} />
          <TextArea
            label="Alt text"
            hint="What the picture shows, for people who cannot see it."
            rows={2}
            {...draft.field('alt')}
          />
          <Field
            label="Tags"
            hint={tagsHint(gallery)}
            autoCapitalize="none"
            {...draft.field('tags')}
          />
        </Panel>
        <Panel title="Who sees it">
          <Select label="Status" {...draft.field('status')}>
            <option value="draft">Draft: only you</option>
            <option value="live">Live: everyone</option>
          </Select>
          <Checkbox label="Featured on Home" {...draft.checkbox('featured')} />
          <Checkbox label="Mature: keep it out of link previews" {...draft.checkbox('mature')} />
        </Panel>
        <Panel title="Made into">
          <ProductLinks
            products={gallery.products}
            ids={productIds}
            error={draft.errorAt('productIds')}
            onChange={(ids) => draft.set('productIds', ids)}
          />
        </Panel>
      </DraftForm>
    </OfficePage>
  );
}
