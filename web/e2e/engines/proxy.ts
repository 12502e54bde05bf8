// The HTTP proxy of one browser. It gives a test what WebDriver cannot: a script that runs before the page's own,
// the messages on the page's socket, and a link that can be cut. It forwards to the game's server, and nowhere else.

import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Receiver } from 'ws';
import { decodeServer, type ServerMessage } from '../../../shared/protocol/protocol.ts';
import { capFrameRate } from '../rig/frame-rate.ts';
import { watchPage } from './watch-page.ts';

/** The script is a file, as the pages' content security policy allows none inline. It is posted to with problems. */
const SCRIPT_PATH = '/test-script.js';
const FRAME_RATE = 10;

export class BrowserProxy {
  /** What has gone wrong in the browser's pages. */
  readonly problems: string[] = [];
  readonly listeners: ((message: ServerMessage) => void)[] = [];
  /** Runs in each page before the page's own scripts. */
  script = `(${watchPage})('${SCRIPT_PATH}'); (${capFrameRate})(${FRAME_RATE});`;
  readonly #site: URL;
  readonly #server = createServer();
  readonly #sockets = new Set<Duplex>();
  #cut = false;

  private constructor(site: URL) {
    this.#site = site;
    this.#server.on('request', (asked, answer) => this.#request(asked, answer));
    this.#server.on('upgrade', (asked, socket) => this.#upgrade(asked, socket));
    // A browser asks for a tunnel before it opens a WebSocket. What comes through that is HTTP again.
    this.#server.on('connect', ({ url }, socket) => {
      socket.on('error', () => {});
      if (url !== site.host) return socket.destroy();
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      this.#server.emit('connection', socket);
    });
  }

  static async start(siteUrl: string): Promise<BrowserProxy> {
    const proxy = new BrowserProxy(new URL(siteUrl));
    await once(proxy.#server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get host(): string {
    return `127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Drops the page's socket, and refuses new ones for as long as `meanwhile` runs. */
  async cut(meanwhile: () => Promise<void>): Promise<void> {
    this.#cut = true;
    for (const socket of this.#sockets) socket.destroy();
    await meanwhile();
    this.#cut = false;
  }

  close(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#server.close().closeAllConnections();
  }

  #forward({ url = '', method }: IncomingMessage, headers: IncomingMessage['headers']) {
    const { pathname, search } = new URL(url, this.#site);
    return request(this.#site, { path: pathname + search, method, headers, agent: false });
  }

  async #request(asked: IncomingMessage, answer: ServerResponse): Promise<unknown> {
    if (asked.headers.host !== this.#site.host) return answer.writeHead(403).end();
    if (asked.url?.endsWith(SCRIPT_PATH)) {
      if (asked.method === 'POST') this.problems.push(await text(asked));
      return answer.writeHead(200, { 'Content-Type': 'text/javascript' }).end(this.script);
    }
    const page = asked.headers.accept?.startsWith('text/html');
    const onward = this.#forward(asked, { ...asked.headers, ...(page && { 'accept-encoding': 'identity' }) });
    onward.on('error', () => answer.destroy());
    onward.on('response', async (reply) => {
      reply.on('error', () => answer.destroy());
      const { statusCode = 502, headers } = reply;
      if (!page) return reply.pipe(answer.writeHead(statusCode, headers));
      const html = (await text(reply)).replace('<head>', `<head><script src="${SCRIPT_PATH}"></script>`);
      delete headers['content-length'];
      answer.writeHead(statusCode, headers).end(html);
    });
    return asked.pipe(onward);
  }

  /** Bytes pass unchanged both ways, so the server reads the frames that the browser made. */
  #upgrade(asked: IncomingMessage, browser: Duplex): void {
    browser.on('error', () => {});
    if (this.#cut || asked.headers.host !== this.#site.host) {
      browser.destroy();
      return;
    }
    this.#sockets.add(browser);
    const onward = this.#forward(asked, asked.headers).end();
    onward.on('error', () => browser.destroy());
    onward.on('response', () => browser.destroy());
    onward.on('upgrade', ({ headers }, server, first) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      browser.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
      server.unshift(first);
      server.setNoDelay().pipe(browser).pipe(server);
      server.on('error', () => browser.destroy());
      browser.on('close', () => server.destroy());

      const frames = new Receiver().on('message', (data: Buffer) => {
        for (const message of decodeServer(data)) for (const listener of this.listeners) listener(message);
      });
      // The receiver ends itself at a close frame.
      server.on('data', (bytes) => frames.writable && frames.write(Buffer.from(bytes)));
    });
  }
}
