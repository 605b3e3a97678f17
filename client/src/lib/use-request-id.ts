import { useRef } from 'react';
import { randomUuid } from './uuid.ts';

/** Gives the same id for as long as it is given the same content, so that a repeat is stored once. */
export function useRequestId(): (content: unknown) => string {
  const last = useRef<{ content: unknown; id: string }>(null);
  return (content) => {
    if (!last.current || last.current.content !== content) {
      last.current = { content, id: randomUuid() };
    }
    return last.current.id;
  };
}
