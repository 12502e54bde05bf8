import { expect, test } from 'vitest';
import { reachOf } from './reach.ts';

test.each([
  ['computer', 'localhost game.localhost 127.0.0.1 127.0.1.1 0.0.0.0 [::1]'],
  ['network', '192.168.1.20 10.0.0.5 172.31.0.2 100.101.102.103 169.254.3.4 [fd00::7] den den.local'],
  ['anywhere', 'example.com 10.example.com local.example.com 172.32.0.1 100.128.0.1 [2001:db8::1]'],
])('links that reach: %s', (reach, hosts) => {
  for (const host of hosts.split(' ')) expect(reachOf(`http://${host}:8080/r/CDFHJK`), host).toBe(reach);
});
