// One player's way to the server. Like TCP it delivers everything in order, so trouble shows as delay.

import { decode, encode } from '../../shared/protocol/codec.ts';
import { CLIENT_MESSAGES, decodeServer } from '../../shared/protocol/protocol.ts';
import type { Socket, SocketListener } from '../src/net/platform.ts';
import { Lane, type Quality } from './lane.ts';
import type { Server } from './server.ts';
import type { Time } from './time.ts';

const ABNORMAL_CLOSE = 1006;

export class Network {
  /** Every message so far, and the number of sockets that have been opened. */
  readonly sent = [];
  readonly received = [];
  sockets = 0;
  /** Changes what the client sends, to show that a test can fail. */
  tamper = (message) => message;
  /** Called as a message reaches the server, and as a broadcast reaches the client, with the time at which it left. */
  onUp = (_message, _leftAt: number) => {};
  onDown = (_messages, _leftAt: number) => {};
  quality: Quality;
  stalledUntil = 0;

  readonly #time: Time;
  readonly #server: Server;
  readonly #random: () => number;
  #current: { dead: boolean; listener: SocketListener; hangUp(): void };

  constructor(time: Time, server: Server, quality: Quality, random: () => number) {
    this.#time = time;
    this.#server = server;
    this.quality = quality;
    this.#random = random;
  }

  /** Holds up what is sent either way for a while. */
  stall(ms: number): void {
    this.stalledUntil = this.#time.now + ms;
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
    const received = (data: Uint8Array, leftAt: number) => {
      const messages = decodeServer(data);
      this.received.push(...messages);
      this.onDown(messages, leftAt);
      listener.received(data);
    };
    const far = this.#server.accept(
      {
        received: (data) => down((leftAt) => received(data, leftAt)),
        closed: (code) => down(() => listener.closed(code)),
      },
      this.quality.roundTrip,
    );
    up(() => down(() => listener.opened()));
    return {
      send: (data) => {
        const [message] = decode(CLIENT_MESSAGES, data);
        this.sent.push(message);
        up((leftAt) => {
          this.onUp(message, leftAt);
          far.received(encode(CLIENT_MESSAGES, this.tamper(message)));
        });
      },
      close: () => up(() => far.closed()),
    };
  }

  #lane(socket: { dead: boolean }): (deliver: (leftAt: number) => void) => void {
    const lane = new Lane(this.#time, this, this.#random);
    return (deliver) => {
      const leftAt = this.#time.now;
      lane.send(() => socket.dead || deliver(leftAt));
    };
  }
}
