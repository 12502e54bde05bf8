// Detects a connection that has stalled or died without closing. The server sends frames in every phase, so
// silence means that.

import type { Platform } from './platform.ts';

/** Frames are at most 500 ms apart: at the lowest tick rate, with the largest --broadcast-every. */
const STALLED_MS = 1500;
const DEAD_MS = 10_000;
const CHECK_MS = 250;
/**
 * Time alone proves nothing: a page that was frozen wakes to overdue timers before it reads what
 * has arrived meanwhile. So the silence must also last through this many checks.
 */
const STALLED_CHECKS = 4;
const DEAD_CHECKS = 12;

export interface SilenceWatch {
  heard(): void;
  stop(): void;
}

/** Calls `stalled` at each check during a short silence, and `dead` once after a long one. */
export function watchSilence(platform: Platform, on: { stalled(): void; dead(): void }): SilenceWatch {
  let heardAt = platform.now();
  let checks = 0;
  let cancel = platform.after(CHECK_MS, check);

  function check(): void {
    checks++;
    const silence = platform.now() - heardAt;
    if (checks >= DEAD_CHECKS && silence >= DEAD_MS) {
      on.dead();
      return;
    }
    cancel = platform.after(CHECK_MS, check);
    if (checks >= STALLED_CHECKS && silence >= STALLED_MS) on.stalled();
  }

  return {
    heard() {
      heardAt = platform.now();
      checks = 0;
    },
    stop: () => cancel(),
  };
}
