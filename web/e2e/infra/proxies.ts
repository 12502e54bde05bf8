// Real nginx and Caddy on loopback, each run from its shipped example with only names, ports and paths changed.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { connect } from 'node:tls';
import { expect } from '@playwright/test';
import type { Server } from '../rig/server.ts';

export interface RunningProxy {
  /** The game's home page through the proxy. */
  url: string;
  stop(): Promise<void>;
}

/** Pairs of a text that must be in an example, and what takes its place. */
type Edits = (readonly [string, string])[];

const example = (name: string) =>
  readFileSync(new URL(`../../../server/deploy/${name}`, import.meta.url), 'utf8');

/** The flags of the command in an example's opening comment, but for the address, which the rig picks. */
export function flagsOf(name: string): Record<string, string> {
  const command = /glimwick serve (.*)/.exec(example(name))?.[1] ?? '';
  const flags = [...command.matchAll(/--(\S+) (\S+)/g)].map(([, flag, value]) => [flag, value]);
  return Object.fromEntries(flags.filter(([flag]) => flag !== 'addr'));
}

function edited(name: string, edits: Edits): string {
  return edits.reduce((text, [from, to]) => {
    expect(text, `${name} has changed`).toContain(from);
    return text.replaceAll(from, () => to);
  }, example(name));
}

/** Writes a certificate for localhost under the names that the example uses. */
export function makeCertificate(folder: string): void {
  const [cert, key] = [join(folder, 'fullchain.pem'), join(folder, 'privkey.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost'.split(' ');
  execFileSync('openssl', [...request, '-out', cert, '-keyout', key], { stdio: 'pipe' });
}

export async function startNginx(server: Server, mistakes: Edits = []): Promise<RunningProxy> {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'glimwick-nginx-')), await freePort()];
  makeCertificate(folder);
  const site = edited('nginx.conf', [
    ['listen 443', `listen 127.0.0.1:${port}`],
    ['/etc/ssl/example.com', folder],
    ['127.0.0.1:8080', new URL(server.url).host],
    ...mistakes,
  ]);
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${use};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${spools.join(' ')}\n${site}}`,
  );
  const stop = await run('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], folder, port);
  return { url: `https://localhost:${port}/play/`, stop };
}

export async function startCaddy(server: Server, changes: Edits = []): Promise<RunningProxy> {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'glimwick-caddy-')), await freePort()];
  const site = edited('Caddyfile', [
    ['example.com {', `localhost:${port} {\nbind 127.0.0.1`],
    ['127.0.0.1:8080', new URL(server.url).host],
    ...changes,
  ]);
  // It signs its own certificate, opens no other port, and leaves the machine's trust store alone.
  const contained = ['admin off', 'local_certs', 'skip_install_trust', 'auto_https disable_redirects'];
  writeFileSync(join(folder, 'Caddyfile'), `{\n${contained.join('\n')}\n}\n${site}`);
  const stop = await run('caddy', ['run', '--config', 'Caddyfile'], folder, port);
  return { url: `https://localhost:${port}/`, stop };
}

/** Neither proxy can be told to pick a port and say which. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Starts a proxy whose home is the folder, waits until it speaks TLS, and returns what stops it. */
async function run(
  program: string,
  args: string[],
  folder: string,
  port: number,
): Promise<RunningProxy['stop']> {
  const env = { HOME: folder, PATH: `${process.env.PATH}${delimiter}/usr/sbin` };
  const child = spawn(program, args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
  await once(child, 'spawn').catch((cause) => {
    throw new Error(`Cannot run ${program}. Install it, as .ci/run does.`, { cause });
  });
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  const stop = async () => {
    if (child.kill('SIGKILL')) await once(child, 'close');
    rmSync(folder, { recursive: true, force: true });
  };
  const handshake = async () => {
    const socket = connect({ host: '127.0.0.1', port, servername: 'localhost', rejectUnauthorized: false });
    await once(socket, 'secureConnect').finally(() => socket.destroy());
  };
  try {
    await expect(handshake).toPass({ timeout: 60_000 });
  } catch (cause) {
    await stop();
    throw new Error(`${program} did not start:\n${log}`, { cause });
  }
  return stop;
}
