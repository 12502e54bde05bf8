// One clock for all of a peer's rooms, on the same absolute schedule as Glimwick's. A setInterval
// would lose a little on each tick, and fall short of 20 a second with time to spare.

import { createInterface } from 'node:readline';

const TICK_MS = 50;

/**
 * Ticks until standard input closes. The benchmark reads the port from standard output, and gets
 * an answer there to each line that it writes: the ticks since its last one.
 */
export function runClock(port: number, tick: () => void): void {
  const start = performance.now();
  let slot = 1;
  let log = { tickMs: [] as number[], overruns: 0 };

  const run = (): void => {
    const began = performance.now();
    tick();
    const ended = performance.now();
    const next = Math.max(slot + 1, Math.floor((ended - start) / TICK_MS));
    log.tickMs.push(ended - began);
    if (ended - began > TICK_MS || next > slot + 1) log.overruns++;
    slot = next;
    setTimeout(run, Math.max(start + slot * TICK_MS - ended, 0));
  };
  setTimeout(run, TICK_MS);

  createInterface({ input: process.stdin })
    .on('line', () => {
      console.log(JSON.stringify(log));
      log = { tickMs: [], overruns: 0 };
    })
    .on('close', () => process.exit());
  console.log(`http://127.0.0.1:${port}`);
}
