// One player's way to the server. Like TCP it loses and reorders nothing, so trouble shows as delay.

import { decode, encode } from '../../shared/protocol/codec.ts';
import { CLIENT_MESSAGES, decodeServer } from '../../shared/protocol/protocol.ts';
import type { Socket, SocketListener } from '../src/net/platform.ts';
import type { Server } from './server.ts';
import type { Time } from './time.ts';

const ABNORMAL_CLOSE = 1006;

export interface Quality {
  roundTrip: number;
  /** Each message, either way, takes up to this many milliseconds more or less. */
  jitter: number;
}

export class Network {
  /** Every message so far, and the number of sockets that have been opened. */
  readonly sent = [];
  readonly received = [];
  sockets = 0;
  /** Changes what the client sends, to show that a test can fail. */
  tamper = (message) => message;
  quality: Quality;

  readonly #time: Time;
  readonly #server: Server;
  readonly #random: () => number;
  #stalledUntil = 0;
  #current: { dead: boolean; listener: SocketListener; hangUp(): void };

  constructor(time: Time, server: Server, quality: Quality, random: () => number) {
    this.#time = time;
    this.#server = server;
    this.quality = quality;
    this.#random = random;
  }

  /** Holds up what is sent either way for a while. */
  stall(ms: number): void {
    this.#stalledUntil = this.#time.now + ms;
  }

  /** Makes the present socket carry nothing more, and tells neither end. */
  goSilent(): void {
    this.#current.dead = true;
  }

  /** Breaks the present socket, and tells both ends. */
  drop(): void {
    this.goSilent();
    this.#current.hangUp();
    this.#current.listener.closed(ABNORMAL_CLOSE);
  }

  connect(listener: SocketListener): Socket {
    this.sockets++;
    const current = { dead: false, listener, hangUp: () => far.closed() };
    this.#current = current;
    const up = this.#lane(current);
    const down = this.#lane(current);
    const received = (data: Uint8Array) => {
      this.received.push(...decodeServer(data));
      listener.received(data);
    };
    const far = this.#server.accept(
      { received: (data) => down(() => received(data)), closed: (code) => down(() => listener.closed(code)) },
      this.quality.roundTrip,
    );
    up(() => down(() => listener.opened()));
    return {
      send: (data) => {
        const [message] = decode(CLIENT_MESSAGES, data);
        this.sent.push(message);
        up(() => far.received(encode(CLIENT_MESSAGES, this.tamper(message))));
      },
      close: () => up(() => far.closed()),
    };
  }

  #lane(socket: { dead: boolean }): (deliver: () => void) => void {
    let last = 0;
    return (deliver) => {
      const { roundTrip, jitter } = this.quality;
      const transit = roundTrip / 2 + jitter * (2 * this.#random() - 1);
      last = Math.max(last, Math.max(this.#time.now, this.#stalledUntil) + transit);
      this.#time.at(last, () => socket.dead || deliver());
    };
  }
}
