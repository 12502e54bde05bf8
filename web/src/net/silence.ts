// Detects a connection that has died without closing. The server sends frames in every phase, so silence means that.

import type { Platform } from './platform.ts';

const SILENT_MS = 10_000;
const CHECK_MS = 1000;
/**
 * Time alone proves nothing: a page that was frozen wakes to overdue timers before it reads what
 * has arrived meanwhile. So the silence must also last through this many checks.
 */
const SILENT_CHECKS = 3;

export interface SilenceWatch {
  heard(): void;
  stop(): void;
}

/** Calls `alarm` once, if nothing is heard for too long. */
export function watchSilence(platform: Platform, alarm: () => void): SilenceWatch {
  let heardAt = platform.now();
  let checks = 0;
  let cancel = platform.after(CHECK_MS, check);

  function check(): void {
    checks++;
    if (checks >= SILENT_CHECKS && platform.now() - heardAt >= SILENT_MS) alarm();
    else cancel = platform.after(CHECK_MS, check);
  }

  return {
    heard() {
      heardAt = platform.now();
      checks = 0;
    },
    stop: () => cancel(),
  };
}
