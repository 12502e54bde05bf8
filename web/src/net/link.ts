// The link to a room: one socket at a time, a hello on each, and the same seat after a drop.

import { batch, signal } from '@preact/signals-core';
import {
  CLOSE_CODE_BASE,
  type ClientMessage,
  decodeServer,
  encodeClient,
  FEATURES,
  type Goodbye,
  type Hello,
  MAX_HOPS,
  RESUME_SECONDS,
  Reason,
  type ServerMessage,
  VERSION,
  type Welcome,
} from '../../../shared/protocol/protocol.ts';
import { type Message, msg, t } from '../i18n/index.ts';
import { partsOf } from '../i18n/parts.ts';
import type { Platform, Socket } from './platform.ts';
import { type SilenceWatch, watchSilence } from './silence.ts';

export type Status =
  | { is: 'connecting' }
  | { is: 'open' }
  | { is: 'reconnecting'; attempt: number }
  /** The socket never opened, or reconnecting has timed out. */
  | { is: 'unreachable' }
  /** Refused, or sent away for good. */
  | { is: 'ended'; goodbye: Goodbye };

/** Why a link has ended for good: the server's goodbye, or none at all. */
export type Ending = Goodbye | 'unreachable';

export function endingOf(status: Status): Ending | null {
  if (status.is === 'ended') return status.goodbye;
  return status.is === 'unreachable' ? status.is : null;
}

export type Greeting = Omit<Hello, 'type' | 'version' | 'features'>;

const RESUMABLE: readonly Reason[] = [
  Reason.Slow,
  Reason.Silent,
  Reason.Stopping,
  Reason.Elsewhere,
  Reason.Unavailable,
];
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** The timeout for connecting straight to a node. A firewall may drop the attempt without an answer. */
const DIRECT_TIMEOUT_MS = 2000;

/** A goodbye that the page makes up, where the server's is missing. */
function goodbyeOf(reason: Reason, message: Message): Goodbye {
  const parts = partsOf(message);
  return { type: 'Goodbye', reason, text: t(message), parts, node: '', direct: '', everywhere: false };
}

export class Link {
  readonly status = signal<Status>({ is: 'connecting' });
  /** True while the link is open, but nothing has come for longer than any server would take. */
  readonly stalled = signal(false);
  /** Bytes of payload over all sockets so far. */
  readonly bytes = { received: 0, sent: 0 };
  /** When the newest hello was sent. */
  helloAt = 0;

  readonly #platform: Platform;
  readonly #url: string;
  readonly #greeting: Greeting;
  readonly #deliver: (messages: ServerMessage[]) => void;
  #current: { socket: Socket; silence: SilenceWatch } | null = null;
  #seat: Welcome | null = null;
  #leaving = false;
  #droppedAt = 0;
  #cancelRetry = () => {};
  /** How many redirects this attempt has followed. */
  #hops = 0;
  /** Nodes whose own address has failed, and which are reached through a relay. */
  readonly #relayed = new Set<string>();

  /** `deliver` gets the contents of one WebSocket message at a time. */
  constructor(
    platform: Platform,
    url: string,
    greeting: Greeting,
    deliver: (messages: ServerMessage[]) => void,
  ) {
    this.#platform = platform;
    this.#url = url;
    this.#greeting = greeting;
    this.#deliver = deliver;
    this.#connect();
  }

  /** Whether the room has welcomed the present socket. */
  get open(): boolean {
    return this.#current !== null && this.status.peek().is === 'open';
  }

  /** Sends a message if the link is open, and otherwise drops it. */
  send(message: ClientMessage): void {
    if (this.open) this.#write(message);
  }

  /**
   * Gives up the seat. The link lives on until the server has said goodbye, so a wish that is lost with a
   * socket is made again on the next.
   */
  leave(): void {
    this.#leaving = true;
    this.send({ type: 'Command', verb: 'leave', target: 0, text: '' });
  }

  /** Disconnects without changing the status. The server keeps the seat for a while. */
  close(): void {
    this.#cancelRetry();
    const current = this.#current;
    this.#current = null;
    this.stalled.value = false;
    current?.silence.stop();
    current?.socket.close();
  }

  /** `instead` is what to do if the socket does not open. */
  #connect(url = this.#url, instead?: () => void): void {
    // An abandoned socket may still fire events, which must not affect the current one.
    const isCurrent = () => this.#current?.socket === socket;
    let opened = false;
    const socket = this.#platform.connect(url, {
      opened: () => {
        opened = true;
        if (isCurrent()) this.#sayHello();
      },
      received: (data) => isCurrent() && this.#receive(data),
      closed: (code) => isCurrent() && (instead && !opened ? instead() : this.#closed(code)),
    });
    const silence = watchSilence(this.#platform, {
      stalled: () => {
        this.stalled.value = this.open;
      },
      dead: () => this.#retry(),
    });
    this.#current = { socket, silence };
    if (instead) this.#cancelRetry = this.#platform.after(DIRECT_TIMEOUT_MS, () => opened || instead());
  }

  /** Goes to the node of a cluster that has the room: straight there if it can, and else through any other. */
  #follow({ node, direct }: Goodbye): void {
    const relay = () => {
      this.close();
      this.#connect(`${this.#url}${this.#url.includes('?') ? '&' : '?'}node=${encodeURIComponent(node)}`);
    };
    if (!direct || this.#relayed.has(node)) {
      relay();
      return;
    }
    this.close();
    this.#connect(direct, () => {
      this.#relayed.add(node);
      relay();
    });
  }

  #sayHello(): void {
    const { code, token } = this.#seat ?? this.#greeting;
    this.helloAt = this.#platform.now();
    try {
      this.#write({
        ...this.#greeting,
        type: 'Hello',
        version: VERSION,
        features: [...FEATURES],
        code,
        token,
        // Only on entering: by the time of a reconnection, another tab may have changed the name.
        rename: !this.#seat && !!this.#greeting.rename,
      });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#end(goodbyeOf(Reason.Malformed, msg('The name, code or password is too long.')));
    }
  }

  #write(message: ClientMessage): void {
    const data = encodeClient(message);
    this.bytes.sent += data.length;
    this.#current?.socket.send(data);
  }

  #receive(data: Uint8Array): void {
    this.bytes.received += data.length;
    this.#current?.silence.heard();
    let messages: ServerMessage[];
    try {
      messages = decodeServer(data);
    } catch (error) {
      this.#end(
        goodbyeOf(
          Reason.Malformed,
          msg('The server sent something that this page cannot read ({error}).', { error: String(error) }),
        ),
      );
      return;
    }
    // One batch, so that the page never sees a welcome without its roster.
    batch(() => {
      this.stalled.value = false;
      const welcome = messages.find((message) => message.type === 'Welcome');
      if (welcome) {
        this.#seat = welcome;
        this.status.value = { is: 'open' };
        if (this.#leaving) this.leave();
      }
      if (!this.#leaving) this.#deliver(messages);
      const goodbye = messages.find((message) => message.type === 'Goodbye');
      if (goodbye?.reason === Reason.Elsewhere && this.#hops < MAX_HOPS) {
        this.#hops++;
        this.#follow(goodbye);
      } else if (goodbye) this.#dismissed(goodbye);
    });
  }

  /** The close code repeats the goodbye's reason, in case the goodbye itself was lost. */
  #closed(code: number): void {
    const reason = Object.values(Reason).find((known) => CLOSE_CODE_BASE + known === code);
    if (reason === undefined) this.#retry();
    else this.#dismissed(goodbyeOf(reason, msg('The server closed the connection.')));
  }

  #dismissed(goodbye: Goodbye): void {
    if (this.#seat && RESUMABLE.includes(goodbye.reason)) this.#retry();
    else this.#end(goodbye);
  }

  #end(goodbye: Goodbye): void {
    this.close();
    this.status.value = { is: 'ended', goodbye };
  }

  #retry(): void {
    this.close();
    this.#hops = 0;
    const now = this.#platform.now();
    const status = this.status.peek();
    const failed = status.is === 'reconnecting' ? status.attempt : 0;
    if (failed === 0) this.#droppedAt = now;
    if (!this.#seat || now - this.#droppedAt >= RESUME_SECONDS * 1000) {
      this.status.value = { is: 'unreachable' };
      return;
    }
    // Half of the wait is random, so that a server's players do not all reconnect at once.
    const longest = Math.min(FIRST_RETRY_MS * 2 ** failed, LONGEST_RETRY_MS);
    const wait = (longest * (1 + this.#platform.random())) / 2;
    this.#cancelRetry = this.#platform.after(wait, () => this.#connect());
    this.status.value = { is: 'reconnecting', attempt: failed + 1 };
  }
}
