// Holds back what the server sends to a page, so that a screen which lasts only seconds stays until the test has seen it.

import type { Page } from '@playwright/test';
import { decodeServer, type ServerMessage } from '../../../shared/protocol/protocol.ts';

type Matcher = (message: ServerMessage) => boolean;

export class Gate {
  readonly #waiting: { messages: ServerMessage[]; deliver: () => void }[] = [];
  #stopsAt: Matcher = () => false;

  /** Make it before the page is opened. */
  static async on(page: Page): Promise<Gate> {
    const gate = new Gate();
    await page.routeWebSocket(/\/ws(\?cookie=later)?$/, (socket) => {
      const server = socket.connectToServer();
      server.onMessage((data) => gate.#add(decodeServer(data as Buffer), () => socket.send(data)));
      server.onClose((code, reason) => gate.#add([], () => socket.close({ code, reason })));
    });
    return gate;
  }

  /** Lets messages through, in order, up to the first that matches. That one and all after it wait. */
  stopAt(matcher: Matcher): void {
    this.#stopsAt = matcher;
    this.#deliver();
  }

  open(): void {
    this.stopAt(() => false);
  }

  #add(messages: ServerMessage[], deliver: () => void): void {
    this.#waiting.push({ messages, deliver });
    this.#deliver();
  }

  #deliver(): void {
    while (this.#waiting[0] && !this.#waiting[0].messages.some(this.#stopsAt))
      this.#waiting.shift()?.deliver();
  }
}

/** Holds back a page's requests for some files, until the returned function is called. */
export async function holdRequests(page: Page, url: string | RegExp): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(url, (route) => released.then(() => route.continue()));
  return release;
}
