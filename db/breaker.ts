import { Socket } from 'node:net';

/** A frozen database closes no connection, so its queries would wait for ever. This cuts them off. */
export class Breaker {
  readonly #sockets = new Set<Socket>();
  #isTripped = false;

  #cut(socket: Socket): void {
    socket.destroy(
      Object.assign(new Error('The database is not answering'), { code: 'ETIMEDOUT' }),
    );
  }

  /** Fails every query at once, until `reset`. */
  trip(): void {
    this.#isTripped = true;
    for (const socket of this.#sockets) this.#cut(socket);
  }

  reset(): void {
    this.#isTripped = false;
  }

  openSocket = (): Socket => {
    const socket = new Socket().once('close', () => this.#sockets.delete(socket));
    this.#sockets.add(socket);
    // Once pg has begun to connect it, and listens for the error.
    if (this.#isTripped) process.nextTick(() => this.#cut(socket));
    return socket;
  };
}
