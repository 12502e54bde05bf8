// Batching: which inputs end a message. The server reads only when it ticks, so a message ends with
// the last step of a tick, and one that left sooner would only wait there. At 20 ticks a second that
// is one message for each tick. At higher rates, a change goes with the very next tick, and inputs that
// repeat the last one wait: the server's extrapolation is exact for them.

import { Buttons, type Input, NEUTRAL } from '../../../shared/motion/motion.ts';
import { INPUTS_PER_MESSAGE } from '../../../shared/protocol/protocol.ts';

/** The most inputs that a message waits for. Being above the average, it saves up for changes. */
const LONGEST = INPUTS_PER_MESSAGE + 1;
/** Each step earns one credit and each message costs INPUTS_PER_MESSAGE, so there are 20 messages a second at most. */
const MOST_CREDIT = 6 * INPUTS_PER_MESSAGE;
/** A stick or a mouse turns on every step. Turns leave this much credit for the buttons. */
const RESERVE = 2 * INPUTS_PER_MESSAGE;

export class Batching {
  /** The steps in a tick, and a step on which one ended. */
  #period = 3;
  #tickStep = 0;
  #frameStep = 0;
  #frameGap = 0;

  #previous: Input = NEUTRAL;
  /** What the inputs since the last message are: how many, and whether a button or the heading changed. */
  #waiting = 0;
  #pressed = false;
  #turned = false;
  #credit = MOST_CREDIT;

  /** Learns when the server ticks from the step of a frame. */
  sawFrame(step: number): void {
    const gap = step - this.#frameStep;
    // A late tick makes an odd gap, but not the same one twice. A tick is 1 to 3 steps, and not each need send a frame.
    if (gap === this.#frameGap) this.#period = [3, 2].find((period) => gap % period === 0) ?? 1;
    if (gap === this.#frameGap || this.#frameStep === 0) this.#tickStep = step;
    this.#frameStep = step;
    this.#frameGap = gap;
  }

  /** Takes each input in turn, and reports whether a message should end with it. */
  ends(step: number, input: Input): boolean {
    this.#pressed ||= input.buttons !== this.#previous.buttons;
    this.#turned ||= input.heading !== this.#previous.heading;
    // The server does not extrapolate a throw, a dash or a flare, which a held button repeats.
    this.#turned ||= (input.buttons & (Buttons.Throw | Buttons.Dash | Buttons.Flare)) !== 0;
    this.#previous = input;
    this.#waiting++;
    this.#credit = Math.min(this.#credit + 1, MOST_CREDIT);
    if ((step - this.#tickStep) % this.#period !== 0) return false;

    const left = this.#credit - INPUTS_PER_MESSAGE;
    const full = this.#waiting + this.#period > LONGEST;
    if (!(full || (this.#pressed && left >= 0) || (this.#turned && left >= RESERVE))) return false;
    this.#credit = Math.max(left, 0);
    this.#waiting = 0;
    this.#pressed = this.#turned = false;
    return true;
  }
}
