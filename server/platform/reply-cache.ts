import type { Request, RequestHandler } from 'express';
import type { Deps } from './deps.ts';
import { type PreparedReply, prepareJson } from './prepared-reply.ts';

/** For each route. Whoever invents URLs can fill no more. */
const MAX_KEPT_BYTES = 4 * 1024 * 1024;
const OVERHEAD_BYTES = 1024;

interface Shelf {
  sources: object[];
  bytes: number;
  replies: Map<string, PreparedReply>;
}

type Readers<Sources> = { [Index in keyof Sources]: (deps: Deps) => Promise<Sources[Index]> };

/**
 * Makes the reply for a URL once, and sends it again for as long as the readers give the very
 * same objects. So `make` may depend on nothing but those and the URL.
 */
export function keptReplies<Sources extends object[]>(
  deps: Deps,
  readers: Readers<[...Sources]>,
  make: (req: Request, sources: Sources) => PreparedReply | Promise<PreparedReply>,
): RequestHandler {
  let current: Shelf | undefined;

  function shelfFor(sources: Sources): Shelf {
    const isGood =
      current &&
      current.bytes < MAX_KEPT_BYTES &&
      current.sources.every((source, index) => source === sources[index]);
    if (!current || !isGood) current = { sources, bytes: 0, replies: new Map() };
    return current;
  }

  return async (req, res) => {
    const reading: Promise<object>[] = readers.map((read) => read(deps));
    const sources = (await Promise.all(reading)) as Sources;
    const shelf = shelfFor(sources);
    let reply = shelf.replies.get(req.url);
    if (!reply) {
      reply = await make(req, sources);
      shelf.replies.set(req.url, reply);
      shelf.bytes += req.url.length + reply.bytes + OVERHEAD_BYTES;
    }
    await reply.send(req, res);
  };
}

export function keptJson<Sources extends object[]>(
  deps: Deps,
  readers: Readers<[...Sources]>,
  read: (req: Request, sources: Sources) => unknown,
): RequestHandler {
  return keptReplies<Sources>(deps, readers, async (req, sources) =>
    prepareJson(await read(req, sources)),
  );
}
