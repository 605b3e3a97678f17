import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { serveLive } from '../../server/main.ts';
import { announce } from '../../server/platform/changes.ts';
import { LIVE_LIMITS, type LiveLimits } from '../../server/platform/live/peer.ts';
import { signIn } from '../support/owner.ts';
import { type Shop, startShop } from '../support/shop.ts';
import { openSocket } from '../support/socket.ts';

let shop: Shop;
beforeAll(async () => {
  shop = await startShop({ env: { RATE_LIMITS: 'on', TRUST_PROXY: '1' }, background: false });
});
afterAll(() => shop.close());

/** The shop's sockets on a port of their own, with other limits. */
async function serveWith(limits: Partial<LiveLimits> = {}) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const closeSockets = serveLive(shop.deps, server, { ...LIVE_LIMITS, ...limits });
  onTestFinished(async () => {
    await closeSockets();
    server.close();
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    connections: promisify(server.getConnections.bind(server)),
  };
}

/** Beats come when the test says, so a slow machine cannot make a socket miss one. */
async function serveWithManualHeartbeat() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const heartbeatMs = 24 * 60 * 60_000;
  return { ...(await serveWith({ heartbeatMs })), beat: () => vi.advanceTimersByTime(heartbeatMs) };
}

test('a message may hold 1,024 bytes and no more', async () => {
  const socket = await openSocket(shop);
  socket.ws.send('{"ping":true}'.padEnd(1024));
  expect(await socket.next()).toEqual({ type: 'pong' });
  socket.ws.send('{"ping":true}'.padEnd(1025));
  expect(await socket.closed).toBe(1009);
});

test('a socket may send 100 messages between two heartbeats', async () => {
  const live = await serveWithManualHeartbeat();
  const socket = await openSocket(live);
  const chatter = async (count: number) => {
    for (let sent = 1; sent < count; sent += 1) socket.send({ unsubscribe: 'faq' });
    expect(await socket.drain()).toEqual([]);
  };
  await chatter(100);
  live.beat();
  await once(socket.ws, 'ping');
  // The answer to the heartbeat was the first.
  await chatter(99);
  socket.send({ ping: true });
  expect(await socket.closed).toBe(1008);
});

test('a socket that misses a heartbeat is dropped', async () => {
  const live = await serveWithManualHeartbeat();
  const [silent, awake] = [await openSocket(live, { autoPong: false }), await openSocket(live)];
  live.beat();
  await once(awake.ws, 'ping');
  await awake.drain();
  await silent.drain();
  live.beat();
  expect(await silent.closed).toBe(1006);
  await awake.subscribe('faq');
});

test("the heartbeat tells an idle owner's socket that its session has expired", async () => {
  const { cookie } = await signIn(shop);
  const live = await serveWithManualHeartbeat();
  const socket = await openSocket(live, { headers: { cookie } });
  await socket.subscribe('faq-admin');
  await shop.sql(`update sessions set expire = now() - interval '1 second'`);
  live.beat();
  expect(await socket.next()).toEqual({ topic: 'faq-admin', type: 'denied' });
});

test('sockets are limited for an address and in all, and a closed one makes room', async () => {
  const live = await serveWith({ sockets: 3, socketsPerAddress: 2 });
  const from = (address: string) => openSocket(live, { headers: { 'x-forwarded-for': address } });
  const first = await from('192.0.2.1');
  await from('192.0.2.1');
  await expect(from('192.0.2.1')).rejects.toThrow('429');
  await expect(from('192.0.2.9, 192.0.2.1')).rejects.toThrow('429');
  await from('192.0.2.2');
  await expect(from('192.0.2.3')).rejects.toThrow('503');

  first.ws.close();
  await expect.poll(live.connections).toBe(2);
  await (await from('192.0.2.1')).subscribe('faq');
});

test('a socket that stops reading is dropped, and holds nobody up', async () => {
  const live = await serveWith({ heartbeatMs: 3_600_000 });
  const [stalled, reader] = [await openSocket(live), await openSocket(live)];
  await stalled.subscribe('faq');
  await reader.subscribe('faq');
  stalled.ws.pause();
  // Far longer than a real answer, since the system's own buffers must fill first.
  const [{ id }] = await shop.sql(
    `insert into questions (question, answer) values ('Long?', repeat('x', 500000)) returning id`,
  );
  for (let pushes = 0; pushes < 100 && (await live.connections()) === 2; pushes += 1) {
    await announce(shop.deps.db, 'faq', id);
    expect((await reader.next()).type).toBe('upsert');
  }
  expect(await live.connections()).toBe(1);
  expect(await reader.drain()).toEqual([]);
});

test('shutting down says goodbye', async () => {
  const other = await startShop({ background: false });
  const socket = await openSocket(other);
  await other.close();
  expect(await socket.closed).toBe(1001);
});
