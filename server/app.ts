import express, { type Express } from 'express';
import { MAX_JSON_BYTES } from './contract/limits.ts';
import { accountRoutes, authRoutes, ownerOnly } from './features/auth/index.ts';
import {
  catalogRoutes,
  categoryAdminRoutes,
  importAdminRoutes,
  productAdminRoutes,
} from './features/catalog/index.ts';
import {
  aboutAdminRoutes,
  aboutRoutes,
  faqAdminRoutes,
  faqRoutes,
  galleryAdminRoutes,
  galleryRoutes,
  reportAdminRoutes,
  reportRoutes,
  searchRoutes,
} from './features/content/index.ts';
import { mediaAdminRoutes, mediaRoutes } from './features/media/index.ts';
import {
  checkoutRoutes,
  demoPayRoutes,
  fulfilmentAdminRoutes,
  orderAdminRoutes,
  orderRoutes,
  refundAdminRoutes,
  webhookRoutes,
} from './features/orders/index.ts';
import { overviewRoutes } from './features/overview/index.ts';
import { cartRoutes, shippingRoutes } from './features/selling/index.ts';
import { settingsAdminRoutes, siteRoutes } from './features/settings/index.ts';
import { pageRoutes } from './pages/routes.ts';
import { jsonBody } from './platform/bodies.ts';
import type { Deps } from './platform/deps.ts';
import { errorHandler } from './platform/error-handler.ts';
import { ShopError } from './platform/errors.ts';
import { healthRoutes } from './platform/health.ts';
import { refuseForeignWrites } from './platform/origin.ts';
import { securityHeaders } from './platform/security-headers.ts';

export function createApp(deps: Deps): Express {
  const app = express();
  app.set('trust proxy', deps.config.trustProxy);

  app.use(securityHeaders(deps.config.publicUrl));
  app.use(catalogRoutes(deps));
  app.use(refuseForeignWrites(deps.config.publicUrl));
  app.use('/api/admin', ownerOnly(deps));
  // Before the JSON parser, because the signature is over the raw bytes.
  app.use(webhookRoutes(deps));
  app.use(jsonBody(MAX_JSON_BYTES));

  app.use(cartRoutes(deps));
  app.use(shippingRoutes(deps));
  app.use(checkoutRoutes(deps));
  app.use(orderRoutes(deps));
  if (deps.payments.mode === 'demo') app.use(demoPayRoutes(deps));
  app.use(authRoutes(deps));
  app.use(aboutRoutes(deps));
  app.use(faqRoutes(deps));
  app.use(galleryRoutes(deps));
  app.use(reportRoutes(deps));
  app.use(searchRoutes(deps));
  app.use(siteRoutes(deps));
  app.use(mediaRoutes(deps));
  app.use(healthRoutes(deps));

  app.use(orderAdminRoutes(deps));
  app.use(fulfilmentAdminRoutes(deps));
  app.use(refundAdminRoutes(deps));
  app.use(aboutAdminRoutes(deps));
  app.use(faqAdminRoutes(deps));
  app.use(galleryAdminRoutes(deps));
  app.use(reportAdminRoutes(deps));
  app.use(mediaAdminRoutes(deps));
  app.use(productAdminRoutes(deps));
  app.use(categoryAdminRoutes(deps));
  app.use(importAdminRoutes(deps));
  app.use(settingsAdminRoutes(deps));
  app.use(accountRoutes(deps));
  app.use(overviewRoutes(deps));

  app.use(pageRoutes(deps));

  app.use(() => {
    throw new ShopError('NOT_FOUND', "Doesn't exist");
  });
  app.use(errorHandler(deps.log));
  return app;
}
