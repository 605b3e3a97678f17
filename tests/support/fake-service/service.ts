import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createFaults, type Fault, type Hold, type Reply } from './faults.ts';

export interface Call<Endpoint extends string = string> {
  endpoint: Endpoint;
  /** The path's `:id`, if it has one. */
  id: string;
  query: Record<string, string>;
  headers: http.IncomingHttpHeaders;
  /** Parsed if it is JSON, else the text. */
  body: unknown;
}

/** Thrown by a handler to answer with an error. */
export class Refusal extends Error {
  readonly reply: Reply;

  constructor(status: number, body: unknown) {
    super(`${status} ${JSON.stringify(body)}`);
    this.reply = { status, body };
  }
}

interface Service<Endpoint extends string> {
  /** As in `GET /v2/orders/:id`. */
  routes: Record<Endpoint, string>;
  handle(call: Call<Endpoint>): Reply;
  /** The service's usual body for an error status. */
  errorBody(status: number): unknown;
}

interface Strain {
  /** Each call takes between this and twice this. */
  latencyMs: number;
  /** More calls than this in any second get a 429. */
  perSecond: number;
}

function send(response: http.ServerResponse, { status, body, headers }: Reply) {
  const isText = typeof body === 'string';
  const type = isText ? 'text/html; charset=utf-8' : 'application/json';
  response.writeHead(status, { 'content-type': type, ...headers });
  response.end(isText ? body : JSON.stringify(body));
}

async function readBody(request: http.IncomingMessage): Promise<unknown> {
  const body = await text(request);
  try {
    return request.headers['content-type']?.includes('json') ? JSON.parse(body) : body;
  } catch {
    return body;
  }
}

/** A loopback server with a request log and faults on demand. */
export async function startService<Endpoint extends string>(service: Service<Endpoint>) {
  const { take, ...faultControls } = createFaults<Endpoint>();
  const requests: Call<Endpoint>[] = [];
  const throttled: Call<Endpoint>[] = [];
  let strain: Strain | null = null;
  let accepted: number[] = [];
  const routes = Object.entries<string>(service.routes).map(([endpoint, route]) => ({
    endpoint: endpoint as Endpoint,
    pattern: new RegExp(`^${route.replace(':id', '([^/]+)')}$`),
  }));

  function run(call: Call<Endpoint>): Reply {
    try {
      return service.handle(call);
    } catch (error) {
      if (error instanceof Refusal) return error.reply;
      throw error;
    }
  }

  async function answer(call: Call<Endpoint>, response: http.ServerResponse, fault?: Fault | Hold) {
    if (fault === undefined) return send(response, run(call));
    if (typeof fault === 'number') return answer(call, response, { status: fault });
    switch (fault) {
      case 'hang':
        return;
      case 'stall':
        response.writeHead(run(call).status, { 'content-type': 'application/json' });
        return response.write('{');
      case 'drop-after':
        run(call);
        return response.destroy();
      case 'drop':
        return response.destroy();
      case 'html':
        return send(response, { status: 200, body: '<html><h1>Back soon</h1></html>' });
      case 'nonsense':
        return send(response, { status: 200, body: { goblins: [1, 2, 3] } });
    }
    if ('status' in fault)
      return send(response, { body: service.errorBody(fault.status), ...fault });
    if ('rewrite' in fault) {
      const reply = run(call);
      return send(response, { ...reply, body: fault.rewrite(structuredClone(reply.body)) });
    }
    if (fault.hold === 'before') await fault.wait();
    const reply = structuredClone(run(call));
    if (fault.hold === 'after') await fault.wait();
    return send(response, reply);
  }

  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
    const line = `${request.method} ${pathname}`;
    const route = routes.find(({ pattern }) => pattern.test(line));
    if (!route) return send(response, { status: 404, body: service.errorBody(404) });
    const body = await readBody(request).catch(() => undefined);
    if (body === undefined) return response.destroy();
    const call = {
      endpoint: route.endpoint,
      id: route.pattern.exec(line)?.[1] ?? '',
      query: Object.fromEntries(searchParams),
      headers: request.headers,
      body,
    };
    requests.push(call);
    if (strain) {
      const now = performance.now();
      accepted = accepted.filter((time) => time > now - 1000);
      if (accepted.length >= strain.perSecond) {
        throttled.push(call);
        return answer(call, response, 429);
      }
      accepted.push(now);
      // The call takes effect somewhere in the middle of its time.
      const { latencyMs } = strain;
      const half = () => sleep((latencyMs * (1 + Math.random())) / 2);
      await half();
      return answer(call, response, take(call.endpoint) ?? { hold: 'after', wait: half });
    }
    return answer(call, response, take(call.endpoint));
  });
  // Closing an idle connection just as a client reuses it would be a fault nobody asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    ...faultControls,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** The requests that `strain` refused. */
    throttled,
    strain: (limits: Strain | null) => void (strain = limits),
    calls: (endpoint: Endpoint) => requests.filter((call) => call.endpoint === endpoint),
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
