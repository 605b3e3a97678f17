import type { ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import { NotFound } from '../../../ui/not-found.tsx';
import { ExportsPage } from './exports-page.tsx';
import { OrderPage } from './order-page.tsx';
import { OrdersPage } from './orders-page.tsx';
import { PickListPage } from './pick-list.tsx';
import { SlipsPage } from './slips.tsx';

export function OrdersSection(): ReactNode {
  return (
    <Routes>
      <Route index element={<OrdersPage />} />
      <Route path="pick-list" element={<PickListPage />} />
      <Route path="slips" element={<SlipsPage />} />
      <Route path="exports" element={<ExportsPage />} />
      <Route path=":number" element={<OrderPage />} />
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
