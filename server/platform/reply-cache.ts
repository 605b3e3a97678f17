import type { BaseCall } from './api/handlers.ts';
import { type Deps, perShop } from './deps.ts';
import { PreparedReply, prepareJson } from './prepared-reply.ts';

/** For each route, so that made-up URLs cannot fill the memory. */
const MAX_CACHED_BYTES = 4 * 1024 * 1024;
const OVERHEAD_BYTES = 1024;

interface Cache<Content> {
  sources: object[];
  bytes: number;
  replies: Map<string, PreparedReply<Content>>;
}

type Readers<Sources> = { [Index in keyof Sources]: (deps: Deps) => Promise<Sources[Index]> };
type Caller = Pick<BaseCall, 'deps' | 'req'>;

/**
 * Makes the reply for a URL once, and gives it again for as long as the readers give the very
 * same objects. So `make` may depend on nothing but those and the URL.
 */
export function cachedReply<Sources extends object[], Input extends Caller, Content>(
  readers: Readers<[...Sources]>,
  make: (call: Input, sources: Sources) => Promise<PreparedReply<Content>>,
): (call: Input) => Promise<PreparedReply<Content>> {
  const slotOf = perShop((): { cache?: Cache<Content> } => ({}));

  function cacheFor(deps: Deps, sources: Sources): Cache<Content> {
    const slot = slotOf(deps);
    const { cache } = slot;
    const isCurrent = cache?.sources.every((source, index) => source === sources[index]);
    if (cache && isCurrent && cache.bytes < MAX_CACHED_BYTES) return cache;
    return (slot.cache = { sources, bytes: 0, replies: new Map() });
  }

  return async (call) => {
    const { deps, req } = call;
    const reading: Promise<object>[] = readers.map((read) => read(deps));
    const sources = (await Promise.all(reading)) as Sources;
    const cache = cacheFor(deps, sources);
    let reply = cache.replies.get(req.url);
    if (!reply) {
      reply = await make(call, sources);
      cache.replies.set(req.url, reply);
      cache.bytes += req.url.length + reply.plain.length + OVERHEAD_BYTES;
    }
    return reply;
  };
}

export function cachedJson<Sources extends object[], Input extends Caller, Content>(
  readers: Readers<[...Sources]>,
  read: (call: Input, sources: Sources) => Content | Promise<Content>,
): (call: Input) => Promise<PreparedReply<Content>> {
  return cachedReply<Sources, Input, Content>(readers, async (call, sources) =>
    prepareJson(await read(call, sources)),
  );
}
