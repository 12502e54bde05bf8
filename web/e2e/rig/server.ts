// The real binary, on a loopback port that the system picks, with a data folder that lasts as long as it does.

import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Site } from './site.ts';

const BINARY = fileURLToPath(new URL('../../../bin/glimwick', import.meta.url));

export class Server extends Site {
  /** All that it has printed. */
  log = '';
  readonly dataDir = mkdtempSync(join(tmpdir(), 'glimwick-'));
  /** Flags that are added here count from the next restart. */
  readonly args: string[];
  readonly #binary: string;
  #process: ChildProcess | undefined;

  private constructor(args: readonly string[], binary: string) {
    super('', randomUUID());
    this.args = [...args];
    this.#binary = binary;
  }

  /** `args` are more flags for `glimwick serve`. */
  static async start(args: readonly string[] = [], binary = BINARY): Promise<Server> {
    const server = new Server(args, binary);
    await server.#launch('127.0.0.1:0');
    return server;
  }

  /** Ends the process with a signal, and starts another on the same port and data folder. */
  async restart(signal: 'SIGTERM' | 'SIGKILL', meanwhile?: () => Promise<void>): Promise<void> {
    await this.#end(signal);
    await meanwhile?.();
    await this.#launch(new URL(this.url).host);
  }

  /** Freezes the process, whose port still takes connections, for as long as `meanwhile` runs. */
  async freeze(meanwhile: () => Promise<void>): Promise<void> {
    this.#process?.kill('SIGSTOP');
    await meanwhile().finally(() => this.#process?.kill('SIGCONT'));
  }

  async #launch(addr: string): Promise<void> {
    const binary = this.#binary;
    const own = ['--addr', addr, '--data-dir', this.dataDir, '--admin-token', this.adminToken];
    // A developer's own settings must not reach it.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith('GLIMWICK_')),
    );
    const child = spawn(binary, ['serve', ...own, ...this.args], { cwd: this.dataDir, env });
    this.#process = child;
    const earlier = this.log.length;
    child.stderr?.on('data', (text) => {
      this.log += text;
    });
    this.url = await new Promise((resolve, reject) => {
      child.on('error', (cause) => reject(new Error(`Cannot run ${binary}. Run \`make build\`.`, { cause })));
      child.on('close', (code) => reject(new Error(`The server exited with ${code}:\n${this.log}`)));
      child.stdout?.on('data', (text) => {
        this.log += text;
        const url = /Local\s+(http\S+)\s/.exec(this.log.slice(earlier))?.[1];
        if (url) resolve(url);
      });
    });
  }

  async #end(signal: NodeJS.Signals): Promise<void> {
    if (this.#process?.kill(signal)) await once(this.#process, 'close');
  }

  /** Stops it as Ctrl+C does. It is safe to call twice. */
  async stop(): Promise<void> {
    await this.#end('SIGINT');
    rmSync(this.dataDir, { recursive: true, force: true });
  }
}
