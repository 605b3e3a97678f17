import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Showcase as Shown } from '../../../../../server/contract/gallery.ts';
import { ALL_PRODUCTS_SLUG } from '../../../../../server/contract/limits.ts';
import { ArtGrid } from '../../content/index.ts';
import { ProductCard } from '../catalog/product-card.tsx';
import styles from './showcase.module.css';

interface ShelfProps {
  title: string;
  to: string;
  more: string;
  children: ReactNode;
}

function Shelf({ title, to, more, children }: ShelfProps): ReactNode {
  return (
    <section className={styles.shelf} aria-label={title}>
      <div className={styles.top}>
        <h2>{title}</h2>
        <Link to={to}>{more}</Link>
      </div>
      {children}
    </section>
  );
}

export function Showcase({ featured, newest }: Shown): ReactNode {
  return (
    <>
      {featured.length > 0 && (
        <Shelf title="Featured art" to="/gallery" more="See all the art">
          <ArtGrid artworks={featured} />
        </Shelf>
      )}
      {newest.length > 0 && (
        <Shelf title="Fresh loot" to={`/shop/${ALL_PRODUCTS_SLUG}`} more="See all the loot">
          <ul className={styles.products}>
            {newest.map((item) => (
              <ProductCard
                key={item.id}
                item={item}
                categorySlug={item.categories[0] ?? ALL_PRODUCTS_SLUG}
                eager={false}
              />
            ))}
          </ul>
        </Shelf>
      )}
    </>
  );
}
