import { ShopError } from '../../../platform/errors.ts';

export function badField(path: string, message: string): ShopError {
  return new ShopError('BAD_INPUT', message, { fields: { [path]: message } });
}

export function ownedBySquare(path: string): ShopError {
  return badField(path, 'Square owns this. Change it there, and the shop will follow.');
}

function describeClash(path: string, current: unknown): string {
  if (path.endsWith('.stock') && typeof current === 'string' && current) {
    return `Stock went to ${current} while you were editing. Check your count and save again.`;
  }
  const isShort = typeof current === 'string' && current.length > 0 && current.length <= 60;
  const to = isShort ? ` to "${current}"` : '';
  return `This was changed${to} while you were editing. Save again to replace that with yours.`;
}

export function changedMeanwhile(clashes: Map<string, unknown>): ShopError {
  const fields = [...clashes].map(([path, now]) => [path, describeClash(path, now)] as const);
  return new ShopError(
    'CONFLICT',
    'This product was changed while you were editing. Save again to replace that with yours.',
    { fields: Object.fromEntries(fields) },
  );
}
