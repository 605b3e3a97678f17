import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import type { LiveMessage } from '../../contract/live.ts';

/** For one copy of the shop. */
export const LIVE_LIMITS = {
  sockets: 10_000,
  /** Generous, since a convention's wifi puts many fans behind one address. */
  socketsPerAddress: 1000,
  messageBytes: 1024,
  /** From one socket, between two heartbeats. */
  messagesPerBeat: 100,
  /** Waiting to be sent to one socket. */
  backlogBytes: 1024 * 1024,
  heartbeatMs: 30_000,
};

export type LiveLimits = typeof LIVE_LIMITS;

export const CLOSE_CODES = { goingAway: 1001, overLimit: 1008, tryAgain: 1013 };
const AS_TEXT = { binary: false };

/** One open socket. */
export interface Peer {
  handshake: IncomingMessage;
  send(frame: Buffer): void;
  close(code: number, reason: string): void;
  onMessage(listener: (text: string) => void): void;
  onClose(listener: () => void): void;
}

/** As bytes, so that every subscriber is sent the same copy. */
export function encode(message: LiveMessage): Buffer {
  return Buffer.from(JSON.stringify(message));
}

/** Hangs up on a socket that falls silent, says too much, or does not read what it is sent. */
export function watchPeer(socket: WebSocket, handshake: IncomingMessage, limits: LiveLimits): Peer {
  let answeredPing = true;
  let received = 0;

  const heartbeat = setInterval(() => {
    if (answeredPing) socket.ping();
    else socket.terminate();
    answeredPing = false;
    received = 0;
  }, limits.heartbeatMs);

  function count(): void {
    received += 1;
    if (received > limits.messagesPerBeat) socket.close(CLOSE_CODES.overLimit, 'Too many messages');
  }

  for (const event of ['message', 'ping', 'pong']) socket.on(event, count);
  socket.on('pong', () => (answeredPing = true));
  socket.on('close', () => clearInterval(heartbeat));
  // The library has already closed the socket, with a code that names the fault.
  socket.on('error', () => undefined);

  return {
    handshake,
    send(frame) {
      if (socket.bufferedAmount > limits.backlogBytes) socket.terminate();
      else socket.send(frame, AS_TEXT);
    },
    close: (code, reason) => socket.close(code, reason),
    onMessage(listener) {
      socket.on('message', (data: Buffer) => {
        if (socket.readyState === socket.OPEN) listener(data.toString());
      });
    },
    onClose: (listener) => void socket.on('close', listener),
  };
}
