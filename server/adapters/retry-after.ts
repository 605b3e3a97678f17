/** The header holds either seconds or a date. Null unless it asks for a wait. */
export function retryAfterMs(header: string | null | undefined): number | null {
  if (!header) return null;
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : null;
}
