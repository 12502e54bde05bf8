// The server stops sending frames to a client that does not say how far it has read. Inputs say so
// in passing; a spectator, a hidden tab and a client that is being skipped need a message for it.

import type { Platform } from '../net/platform.ts';
import type { InputRing } from './inputs.ts';

/** How many steps the echo may trail by. The server allows 90. */
const ECHO_STEPS = 20;
/** How long after a frame, with no other and no input, it is echoed by itself. */
const QUIET_MS = 120;

export class Echo {
  readonly #platform: Platform;
  readonly #inputs: InputRing;
  #cancel = () => {};

  constructor(platform: Platform, inputs: InputRing) {
    this.#platform = platform;
    this.#inputs = inputs;
  }

  /** Notes a frame. Frames drive the echo, because a hidden tab's timers hardly run. */
  saw(step: number): void {
    const inputs = this.#inputs;
    inputs.seen = step;
    this.stop();
    if (step - inputs.echoed >= ECHO_STEPS) {
      inputs.flush();
      return;
    }
    // If this frame turns out to be the last, the server is waiting to hear of exactly this one.
    this.#cancel = this.#platform.after(QUIET_MS, () => {
      if (inputs.echoed !== step) inputs.flush();
    });
  }

  stop(): void {
    this.#cancel();
  }
}
