import { useQuery } from '@tanstack/react-query';
import { type ReactNode, Suspense } from 'react';
import { NavLink, Route, Routes } from 'react-router-dom';
import { onDemand } from '../../lib/on-demand.ts';
import { userQuery } from '../../lib/user.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { NotFound } from '../../ui/not-found.tsx';
import { Scene } from '../../ui/scene.tsx';
import { Spinner } from '../../ui/spinner.tsx';
import styles from './admin-app.module.css';
import { QuestionsPage } from './questions/questions-page.tsx';

const Overview = onDemand(async () => (await import('./overview/overview-page.tsx')).OverviewPage);
const Orders = onDemand(async () => (await import('./orders/orders-section.tsx')).OrdersSection);
const Products = onDemand(
  async () => (await import('./products/products-section.tsx')).ProductsSection,
);
const Import = onDemand(async () => (await import('./import/import-page.tsx')).ImportPage);
const Gallery = onDemand(
  async () => (await import('./gallery/gallery-section.tsx')).GallerySection,
);
const Reports = onDemand(async () => (await import('./reports/reports-page.tsx')).ReportsPage);
const Settings = onDemand(
  async () => (await import('./settings/settings-section.tsx')).SettingsSection,
);

/** The parts of the back office. Each screen routes what is below its own path. */
const SECTIONS = [
  { path: '', label: 'Overview', Screen: Overview },
  { path: 'orders', label: 'Orders', Screen: Orders },
  { path: 'products', label: 'Products', Screen: Products },
  { path: 'import', label: 'Import', Screen: Import },
  { path: 'gallery', label: 'Gallery', Screen: Gallery },
  { path: 'questions', label: 'Questions', Screen: QuestionsPage },
  { path: 'reports', label: 'Reports', Screen: Reports },
  { path: 'settings', label: 'Settings', Screen: Settings },
];

function BackOffice(): ReactNode {
  return (
    <div className={styles.office}>
      <nav className={styles.nav} aria-label="Back office">
        {SECTIONS.map(({ path, label }) => (
          <NavLink key={path} to={path ? `/admin/${path}` : '/admin'} end={!path}>
            {label}
          </NavLink>
        ))}
      </nav>
      <Suspense fallback={<Spinner />}>
        <Routes>
          {SECTIONS.map(({ path, Screen }) => (
            <Route
              key={path}
              index={!path}
              path={path ? `${path}/*` : undefined}
              element={<Screen />}
            />
          ))}
          <Route path="*" element={<NotFound />} />
        </Routes>
      </Suspense>
    </div>
  );
}

/** Everything under /admin. The server guards the data, so this check only improves the message. */
export function AdminApp(): ReactNode {
  return (
    <Loaded query={useQuery(userQuery)}>
      {(user) =>
        user ? (
          <BackOffice />
        ) : (
          <Scene art="lost" title="Staff only" heading="h1">
            You ain't supposed to be here... unless you know what the heart is for.
          </Scene>
        )
      }
    </Loaded>
  );
}
