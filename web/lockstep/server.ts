// The real server on virtual time: server/internal/testkit/lockstep, asked for one tick at a time.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Time } from './time.ts';

/**
 * One running copy of the Go program. Each request line is answered by one line.
 * It ends when this process does, as its input then closes.
 */
export function startProgram() {
  const child = spawn('go', ['run', '-trimpath', '../../server/internal/testkit/lockstep'], {
    cwd: import.meta.dirname,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async ask(request: object) {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const line = await lines.next();
      if (line.done) throw new Error('lockstep has ended; its own message is above');
      return JSON.parse(line.value);
    },
  };
}

export type Program = ReturnType<typeof startProgram>;

interface Peer {
  received(data: Uint8Array): void;
  closed(code: number): void;
}

export class Server {
  /** The code of the one room. */
  code = '';
  /** Set it to change the rate with the next tick. */
  broadcastEvery = 0;

  readonly #program: Program;
  readonly #time: Time;
  readonly #peers: Peer[] = [];
  #arrived: object[] = [];
  #stalledUntil = 0;

  constructor(program: Program, time: Time) {
    this.#program = program;
    this.#time = time;
  }

  /** Replaces whatever the program was running by a new loop with one room. */
  async start(start: object): Promise<void> {
    await this.#tick(start);
  }

  /** Keeps the loop from ticking, as a long collection or a busy machine would. */
  stall(ms: number): void {
    this.#stalledUntil = this.#time.now + ms;
  }

  /** Opens a connection, and returns the server's end of it. */
  accept(peer: Peer, pingMs: number) {
    const conn = this.#peers.push(peer) - 1;
    return {
      received: (data: Uint8Array) =>
        this.#arrived.push({ conn, pingMs, data: Buffer.from(data).toString('base64') }),
      closed: () => this.#arrived.push({ conn, closed: true }),
    };
  }

  async #tick(start?: object): Promise<void> {
    const time = this.#time;
    if (time.now < this.#stalledUntil) {
      time.at(this.#stalledUntil, () => this.#tick());
      return;
    }
    const arrived = this.#arrived;
    this.#arrived = [];
    const nowMs = time.now;
    const reply = await this.#program.ask({ start, nowMs, arrived, broadcastEvery: this.broadcastEvery });
    this.code = reply.code;
    for (const { conn, data, closeCode } of reply.sent ?? []) {
      this.#peers[conn].received(Buffer.from(data, 'base64'));
      if (closeCode) this.#peers[conn].closed(closeCode);
    }
    time.at(reply.nextMs, () => this.#tick());
  }
}
