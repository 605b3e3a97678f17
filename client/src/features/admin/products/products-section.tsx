import type { ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import { NotFound } from '../../../ui/not-found.tsx';
import { CategoriesPage } from './categories-page.tsx';
import { EditProductPage, NewProductPage } from './editor-page.tsx';
import { ProductsPage } from './products-page.tsx';
import { BatchPage } from './batch-page.tsx';

export function ProductsSection(): ReactNode {
  return (
    <Routes>
      <Route index element={<ProductsPage />} />
      <Route path="new" element={<NewProductPage />} />
      <Route path="many" element={<BatchPage />} />
      <Route path="categories" element={<CategoriesPage />} />
      <Route path=":id" element={<EditProductPage />} />
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
