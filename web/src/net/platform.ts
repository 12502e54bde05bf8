// The clock, timers and socket that the netcode uses. Tests inject their own.

import { checkAccess } from './private-server.ts';

export interface Socket {
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface SocketListener {
  opened(): void;
  received(data: Uint8Array): void;
  closed(code: number): void;
}

export interface Platform {
  /** Monotonic milliseconds, so that nothing changes when the system clock does. */
  now(): number;
  /** Calls `run` once, no sooner than asked. The result cancels it. */
  after(ms: number, run: () => void): () => void;
  random(): number;
  /** The listener is never called before this returns. */
  connect(url: string, listener: SocketListener): Socket;
}

export const browser: Platform = {
  now: () => performance.now(),
  random: Math.random,
  after(ms, run) {
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  },
  connect(url, listener) {
    const socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => listener.opened();
    socket.onmessage = (event) => listener.received(new Uint8Array(event.data));
    socket.onerror = checkAccess;
    socket.onclose = (event) => listener.closed(event.code);
    return socket;
  },
};
