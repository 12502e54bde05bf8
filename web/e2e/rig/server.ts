// The real binary, on a loopback port that the system picks, with a data folder that lasts as long as it does.

import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BINARY = fileURLToPath(new URL('../../../bin/glimwick', import.meta.url));

/** The part of /api/admin/rooms/CODE that tests read. */
export interface RoomDetails {
  phase: string;
  players: PlayerDetails[];
}

export interface PlayerDetails {
  name: string;
  x: number;
  y: number;
  bot: boolean;
  host: boolean;
  connected: boolean;
}

export class Server {
  /** The home page, ending in a slash. */
  url = '';
  /** All that it has printed. */
  log = '';
  readonly adminToken = randomUUID();
  readonly dataDir = mkdtempSync(join(tmpdir(), 'glimwick-'));
  readonly #process: ChildProcess;

  private constructor(args: readonly string[], binary: string) {
    const own = ['--addr', '127.0.0.1:0', '--data-dir', this.dataDir, '--admin-token', this.adminToken];
    // A developer's own settings must not reach it.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith('GLIMWICK_')),
    );
    this.#process = spawn(binary, ['serve', ...own, ...args], { cwd: this.dataDir, env });
  }

  /** `args` are more flags for `glimwick serve`. */
  static async start(args: readonly string[] = [], binary = BINARY): Promise<Server> {
    const server = new Server(args, binary);
    const child = server.#process;
    child.stderr?.on('data', (text) => {
      server.log += text;
    });
    server.url = await new Promise((resolve, reject) => {
      child.on('error', (cause) => reject(new Error(`Cannot run ${binary}. Run \`make build\`.`, { cause })));
      child.on('close', (code) => reject(new Error(`The server exited with ${code}:\n${server.log}`)));
      child.stdout?.on('data', (text) => {
        server.log += text;
        const url = /Local\s+(http\S+)\s/.exec(server.log)?.[1];
        if (url) resolve(url);
      });
    });
    return server;
  }

  /** Calls the JSON API with the admin token. `path` is what follows /api/. */
  async api<T>(path: string, method = 'GET', body?: unknown): Promise<T> {
    const response = await fetch(`${this.url}api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${this.adminToken}`, 'Content-Type': 'application/json' },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} /api/${path} answered ${response.status}: ${text}`);
    return text && JSON.parse(text);
  }

  /** Opens a lobby, and returns its code. The first to join is its host. */
  async createRoom(settings: Record<string, unknown> = {}): Promise<string> {
    return (await this.api<{ code: string }>('rooms', 'POST', settings)).code;
  }

  room(code: string): Promise<RoomDetails> {
    return this.api(`admin/rooms/${code}`);
  }

  /** Stops it as Ctrl+C does. It is safe to call twice. */
  async stop(): Promise<void> {
    if (this.#process.kill('SIGINT')) await once(this.#process, 'close');
    rmSync(this.dataDir, { recursive: true, force: true });
  }
}
