// Acknowledges frames. The server stops sending them to a client that does not echo how far it has read. Inputs carry the
// echo; a spectator, a hidden tab and a client that is being skipped send none, and so need a message for it.

import type { Platform } from '../net/platform.ts';
import type { InputRing } from './inputs.ts';

/** How many steps the echo may trail by. The server allows 90. */
const ECHO_STEPS = 20;
/** If no other frame or input follows a frame for this long, a message is sent only to echo it. */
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
    // If the server has paused the stream, it resumes only when this very frame is echoed.
    this.#cancel = this.#platform.after(QUIET_MS, () => {
      if (inputs.echoed !== step) inputs.flush();
    });
  }

  stop(): void {
    this.#cancel();
  }
}
