import {
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type {
  OwnerCategory,
  ProductDetail,
  ProductList,
  ProductsQuery,
} from '../../../../../server/contract/products.ts';
import { api, orNull } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { queryClient } from '../../../lib/query-client.ts';
import { type FilteredList, useFilteredList } from '../ui/use-filtered-list.ts';

export const PRODUCTS_PAGE = '/admin/products';
export const CATALOG_KEY = ['admin', 'products'];

export function useProducts(filter: Omit<ProductsQuery, 'cursor'>): FilteredList<ProductList> {
  return useFilteredList(CATALOG_KEY, '/admin/products', filter);
}

export function useProduct(id: string): UseQueryResult<ProductDetail | null> {
  return useQuery({
    queryKey: [...CATALOG_KEY, 'one', id],
    queryFn: () => orNull(api<ProductDetail>(`/admin/products/${id}`)),
    // An editor must never start from an old copy.
    gcTime: 0,
  });
}

export function rememberProduct(product: ProductDetail): void {
  queryClient.setQueryData([...CATALOG_KEY, 'one', product.id], product);
}

export function useOwnerCategories(): UseQueryResult<OwnerCategory[]> {
  return useQuery({
    queryKey: [...CATALOG_KEY, 'categories'],
    queryFn: async () =>
      (await api<{ categories: OwnerCategory[] }>('/admin/categories')).categories,
    gcTime: 0,
  });
}

export function refreshCatalog(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: CATALOG_KEY });
}

/** Stays pending until the lists show the change. */
export function useCatalogChange<Input, Reply>(
  send: (input: Input) => Promise<Reply>,
): UseMutationResult<Reply, Error, Input> {
  return useMutation({
    mutationFn: send,
    onSuccess: refreshCatalog,
    onError: (error) => notify.failure(error, 'That did not work. Try again.'),
  });
}
