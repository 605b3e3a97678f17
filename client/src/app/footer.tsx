import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { ALL_PRODUCTS_SLUG } from '../../../server/contract/limits.ts';
import { useSite } from '../lib/site.ts';
import styles from './footer.module.css';

export function Footer(): ReactNode {
  const { title, artistName } = useSite();
  return (
    <footer className={styles.footer}>
      <div className={styles.inner}>
        <div>
          <p className={styles.title}>{title}</p>
          <p>{`All art © ${artistName}. Steal it and the mimic finds out where you live.`}</p>
          <p>Prices in US dollars. Ships to US addresses only.</p>
        </div>
        <nav className={styles.links} aria-label="Footer">
          <Link to={`/shop/${ALL_PRODUCTS_SLUG}`}>All the loot</Link>
          <Link to="/orders">Your orders</Link>
          <Link to="/policies">Shipping and refunds</Link>
        </nav>
      </div>
    </footer>
  );
}
