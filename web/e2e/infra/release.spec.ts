import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { test as base, expect, keepLogOnFailure } from '../fixtures.ts';
import { Server } from '../rig/server.ts';
import { hostInviteAndPlay } from './journey.ts';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  // The make that runs the tests would hand its own flags and variables down.
  const env = { ...process.env, MAKEFLAGS: '' };
  return (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();
}

/** Tests whose server is the binary that `make` returns, having been given a folder to work in. */
function servedBy(make: (scratch: string) => Promise<string>) {
  return base.extend({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    server: async ({}, use, info) => {
      const scratch = mkdtempSync(join(tmpdir(), 'glimwick-release-'));
      try {
        const server = await Server.start([], await make(scratch));
        await use(server);
        await server.stop();
        keepLogOnFailure(info, server.log);
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    },
  });
}

async function unpackRelease(scratch: string): Promise<string> {
  const [system, arch] = (await run(ROOT, 'go', 'env', 'GOOS', 'GOARCH')).split('\n');
  const name = `glimwick-v1.2.3-${system}-${arch}`;
  const dist = join(scratch, 'dist');
  // The packages are those that this test is running from, so make must leave them be.
  const variables = [`PLATFORMS=${system}/${arch}`, `DIST=${dist}`, 'VERSION=v1.2.3'];
  await run(ROOT, 'make', '-o', 'node_modules/.package-lock.json', 'dist', ...variables);

  const archive = join(dist, `${name}.tar.gz`);
  const sum = createHash('sha256').update(readFileSync(archive)).digest('hex');
  expect(readFileSync(join(dist, 'SHA256SUMS'), 'utf8')).toContain(`${sum}  ${name}.tar.gz\n`);
  await run(scratch, 'tar', 'xzf', archive);
  const notices = readFileSync(join(scratch, name, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const credit of ['github.com/labstack/echo/v4 v4', 'pixi.js 8', 'SIL OPEN FONT LICENSE']) {
    expect(notices).toContain(credit);
  }
  const binary = join(scratch, name, 'glimwick');
  expect(await run(scratch, binary, 'version')).toContain('glimwick v1.2.3 ');
  expect(await run(scratch, 'go', 'version', '-m', binary)).toContain('CGO_ENABLED=0');
  return binary;
}

async function installFromClone(scratch: string): Promise<string> {
  const clone = join(scratch, 'clone');
  await run(scratch, 'git', 'clone', '--quiet', ROOT, clone);
  await run(clone, 'make', 'install', `PREFIX=${scratch}`);
  rmSync(clone, { recursive: true });
  return join(scratch, 'bin', 'glimwick');
}

servedBy(unpackRelease)(
  'the binary from make dist serves a game from an empty folder',
  async ({ newPlayer, server }) => {
    await hostInviteAndPlay(newPlayer, server.url);
  },
);

servedBy(installFromClone)(
  'so does the one from make install in a fresh clone',
  async ({ newPlayer, server }) => {
    await hostInviteAndPlay(newPlayer, server.url);
  },
);
